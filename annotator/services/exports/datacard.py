"""The data card of an export: what is in it, how good it is, what is not in it, and whom to credit."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations

import regex
from django.template.defaultfilters import pluralize
from django.utils import timezone

from annotator.models import Export, Project, Upload
from annotator.services import corpus
from annotator.services.exports import export_sources
from annotator.services.exports.export_sources import Portion
from annotator.services.kb import knowledge_bases
from annotator.services.layers.loading import AnnotatedDocument
from edl_core.curation.agreement import ALL, LINKS, agreement, compare
from edl_core.curation.vote import PASSIVE
from edl_core.formats import Written
from edl_core.formats.written import count_notes
from edl_core.scoring import Counts

MAX_NOTES = 10_000
_NOTHING = Counts(0, 0, 0)


@dataclass
class _Shared:
    """What two people have both done."""

    documents: int = 0
    spans: Counts = _NOTHING
    links: Counts = _NOTHING


@dataclass
class Account:
    """Kept while the files are written, so that every figure is of the same reading of the project as they are."""

    written: Written = field(default_factory=Written)
    documents_by_part: dict[str, int] = field(default_factory=dict)
    sentences_kept: Counter[str] = field(default_factory=Counter)
    """By where they came from."""
    sentences_left_out: Counter[str] = field(default_factory=Counter)
    documents_left_out: Counter[str] = field(default_factory=Counter)
    pairs: defaultdict[tuple[bool, str], _Shared] = field(default_factory=lambda: defaultdict(_Shared))
    """By whether the documents are blind, and the two names."""

    def keep(self, portion: Portion) -> None:
        self.sentences_kept += portion.kept
        self.sentences_left_out += portion.left_out
        self._compare_annotators(portion.worked)

    def leave_out(self, portion: Portion, reason: str) -> None:
        """A whole document. `reason` follows the word "documents", and is that of its good sentences too."""
        self.documents_left_out[reason] += 1
        self.sentences_left_out += portion.left_out
        self.sentences_left_out[f"done, but in documents {reason}"] += portion.kept.total()
        self._compare_annotators(portion.worked)

    def _compare_annotators(self, worked: AnnotatedDocument | None) -> None:
        if worked is None:
            return
        by_name = sorted(worked.annotators, key=lambda work: work.layer.name)
        for one, other in combinations(by_name, 2):
            if compared := compare(one.document, other.document):
                shared = self.pairs[worked.row.is_blind, f"{one.layer.name} and {other.layer.name}"]
                shared.documents += 1
                shared.spans = _sum(shared.spans, compared[ALL])
                shared.links = _sum(shared.links, compared[LINKS])

    def summary(self) -> str:
        counts = {"document": self.written.documents, "sentence": self.written.sentences, "name": self.written.names}
        return ", ".join(f"{count:,} {noun}{pluralize(count)}" for noun, count in counts.items())

    def notes(self) -> list[str]:
        """What was left out or changed, and why."""
        notes = [
            f"No document falls in {part}, so it has no file. Export again when there are more."
            for part, count in self.documents_by_part.items()
            if not count
        ]
        notes += count_notes((f"Documents {reason}", count) for reason, count in self.documents_left_out.items())
        notes += count_notes((f"Sentences {reason}", count) for reason, count in self.sentences_left_out.most_common())
        notes += count_notes(self.written.losses.items())
        notes += self.written.skipped
        if len(notes) > MAX_NOTES:
            notes[MAX_NOTES:] = [f"And {len(notes) - MAX_NOTES:,} more skipped spans, which JSONL marks."]
        return notes


def _sum(one: Counts, other: Counts) -> Counts:
    return Counts(one.matched + other.matched, one.system + other.system, one.gold + other.gold)


def credits_of(project: Project) -> list[str]:
    credits = [f"Knowledge base: {knowledge_bases.kb_for(project).credit or project.kb}"]
    for upload in project.uploads.filter(is_imported=True).exclude(kind__in=[Upload.Kind.KB, Upload.Kind.ARCHIVE]):
        if upload.entry_count or upload.credit:
            credits.append(
                f"{'Lexicon' if upload.entry_count else 'Text'}: {upload.name}{upload.credit and f' ({upload.credit})'}"
            )
    if project.is_sample:
        credits.append("The sample's text and lexicon are model-written")
    return [*credits, "Romanization: uroman"]


def card(export: Export, account: Account, source: str, credits: list[str]) -> str:
    project = export.project
    lines = [
        f"# {_plain(project.name)}",
        "",
        f"{_plain(export.title)}. {project.language}, {timezone.now():%Y-%m-%d}: {export.summary}.",
    ]
    if source == export_sources.SILVER:
        lines += ["", corpus.RULE]
    lines += _contents(account)
    if source != export_sources.MODEL:
        lines += _suggestions(account.written)
        lines += _agreement(account)
    lines += _listing("Left out", export.notes or ["Nothing."])
    lines += _listing("Credits", credits)
    return "\n".join(lines) + "\n"


def _contents(account: Account) -> list[str]:
    in_project = account.sentences_kept.total() + account.sentences_left_out.total()
    return [
        "",
        "## Contents",
        "",
        f"It has {account.sentences_kept.total():,} of the project's {in_project:,} sentence{pluralize(in_project)}.",
        *_table(("Part", "Documents"), account.documents_by_part.items()),
        *_table(("Sentences", "Count"), account.sentences_kept.most_common()),
        *_table(("Type", "Names"), account.written.types.most_common()),
        *_table(("Link", "Names"), account.written.links.most_common()),
    ]


def _suggestions(written: Written) -> list[str]:
    accepted = written.origins[PASSIVE]
    share = accepted / max(written.names, 1)
    return [
        "",
        f"Suggestions that were accepted as they were: {accepted:,} name{pluralize(accepted)} ({share:.0%}).",
        f"Suggestions that were corrected: {written.origins['corrected']:,}.",
    ]


def _agreement(account: Account) -> list[str]:
    lines = ["", "## Agreement", ""]
    if not account.pairs:
        return [*lines, "It is undefined: no two people have done the same sentence here."]
    lines.append(
        "Between the annotators, on the sentences that both did. "
        "Shared suggestions raise it; blind documents have none."
    )
    rows = [
        (people, "yes" if is_blind else "no", shared.documents, _percent(shared.spans), _percent(shared.links))
        for (is_blind, people), shared in sorted(account.pairs.items())
    ]
    return lines + _table(("Annotators", "Blind", "Documents", "Span F1", "Links"), rows)


def _percent(counts: Counts) -> str:
    share = agreement(counts)
    return "undefined" if share is None else f"{share:.1%}"


def _listing(heading: str, items: Iterable[str]) -> list[str]:
    return ["", f"## {heading}", "", *(f"- {_plain(item)}" for item in items)]


def _plain(given: object) -> str:
    """Users' text stays text wherever the Markdown is shown."""
    return regex.sub(r"[\\`*_<>\[\]|&]", r"\\\g<0>", " ".join(str(given).split()))


def _table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    cells = [[f"{cell:,}" if isinstance(cell, int) else _plain(cell) for cell in row] for row in (heading, *rows)]
    lines = [f"| {' | '.join(row)} |" for row in cells]
    return ["", lines[0], "|---" * len(heading) + "|", *lines[1:]] if cells[1:] else []
