"""The data card of an export: what is in it, how good it is, what is not in it, and whom to credit."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import regex
from django.utils import timezone

from annotator.models import Export, Upload
from annotator.services import corpus, dashboard, knowledge
from edl_core import text
from edl_core.curation.vote import PASSIVE


@dataclass
class Counts:
    seen: int = 0
    written: Counter[str] = field(default_factory=Counter)
    parts: Counter[str] = field(default_factory=Counter)
    sources: Counter[str] = field(default_factory=Counter)
    types: Counter[str] = field(default_factory=Counter)
    origins: Counter[str] = field(default_factory=Counter)
    links: Counter[str] = field(default_factory=Counter)

    def add(self, document: text.Document, sources: Counter[str], part: str, is_written: bool) -> None:
        self.seen += 1
        if is_written:
            sentences = sum(count for source, count in sources.items() if source not in corpus.LEFT_OUT)
            self.written.update(document=1, sentence=sentences, name=len(document.mentions))
            self.parts[part] += 1
            self.sources.update(sources)
            self.types.update(mention.type for mention in document.mentions)
            self.origins.update(mention.origin for mention in document.mentions)
            links = (m.kb_id and ("NIL" if text.is_nil(m.kb_id) else "in the KB") for m in document.mentions)
            self.links.update(link or "undecided" for link in links)


def _plain(given: object) -> str:
    """Users' text stays text wherever the Markdown is shown."""
    return regex.sub(r"[\\`*_<>\[\]|&]", r"\\\g<0>", " ".join(str(given).split()))


def _table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    cells = [[f"{cell:,}" if isinstance(cell, int) else _plain(cell) for cell in row] for row in (heading, *rows)]
    lines = [f"| {' | '.join(row)} |" for row in cells]
    return ["", lines[0], "|---" * len(heading) + "|", *lines[1:]] if cells[1:] else []


def _percent(share: float | None) -> str:
    return "undefined" if share is None else f"{share:.1%}"


def card(export: Export, counts: Counts, summary: dict[str, Any], is_silver: bool) -> str:
    project, names = export.project, counts.written["name"]
    lines = [
        f"# {_plain(project.name)}",
        "",
        f"{_plain(export.title)}. {project.language}, {timezone.now():%Y-%m-%d}: {export.summary}.",
    ]
    lines += ["", corpus.RULE] if is_silver else []
    lines += ["", "## Contents", *_table(("Part", "Documents"), (own for own in counts.parts.items() if own[0]))]
    lines += _table(
        ("Sentences", "Count"), (own for own in counts.sources.most_common() if own[0] not in corpus.LEFT_OUT)
    )
    lines += _table(("Type", "Names"), counts.types.most_common()) + _table(
        ("Link", "Names"), counts.links.most_common()
    )
    accepted, changed = counts.origins[PASSIVE], counts.origins["corrected"]
    lines += ["", f"Suggestions that were accepted as they were: {accepted:,} names ({accepted / max(names, 1):.0%})."]
    lines += [f"Suggestions that were corrected: {changed:,}.", "", "## Agreement", ""]
    lines += [
        "Between the project's annotators, on the sentences that both did. Shared suggestions raise it; blind "
        "documents have none."
    ]
    pairs = [(pair, blind) for blind in (False, True) for pair in dashboard.agreements(summary, blind)]
    rows = (
        (" and ".join(p["people"]), "yes" if blind else "no", p["documents"], _percent(p["all"]), _percent(p["links"]))
        for p, blind in pairs
    )
    lines += _table(("Annotators", "Blind", "Documents", "Span F1", "Links"), rows) or [
        "It is undefined: fewer than two people have worked here."
    ]
    gold = project.documents.filter(is_gold=True).count() * is_silver
    left_out = {
        "Documents in the gold set": gold,
        "Documents with nothing to export": project.documents.count() - counts.seen - gold,
    }
    left_out |= {f"Sentences {reason}": counts.sources[reason] for reason in corpus.LEFT_OUT}
    notes = [*(f"{what}: {count:,}." for what, count in left_out.items() if count > 0), *export.notes]
    lines += ["", "## Left out", "", *(f"- {_plain(note)}" for note in notes or ["Nothing."])]
    credits = [f"Knowledge base: {knowledge.kb_for(project).credit or project.kb}"]
    for upload in project.uploads.filter(is_imported=True).exclude(kind__in=[Upload.Kind.KB, Upload.Kind.ARCHIVE]):
        if upload.size or upload.credit:
            credits.append(
                f"{'Lexicon' if upload.size else 'Text'}: {upload.name}{upload.credit and f' ({upload.credit})'}"
            )
    credits += ["The sample's text and lexicon are model-written"] * project.is_sample
    return "\n".join(
        [*lines, "", "## Credits", "", *(f"- {_plain(credit)}" for credit in credits), "- Romanization: uroman\n"]
    )
