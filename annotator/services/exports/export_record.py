"""The counts of what an export holds and what it leaves out."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from annotator.services.exports.export_sources import Portion
from annotator.services.layers.loading import AnnotatedDocument
from annotator.services.wording import counted
from edl_core.curation.agreement import ALL, LINKS, compare
from edl_core.formats import Written
from edl_core.formats.written import count_notes
from edl_core.scoring import Counts

MAX_NOTES = 10_000
_NO_COUNTS = Counts(matched=0, system=0, gold=0)


class Pair(NamedTuple):
    """Two annotators. Their blind documents are counted apart from their others."""

    is_blind: bool
    people: str
    """Such as "asha and juma"."""


@dataclass
class SharedWork:
    """What two annotators have both done."""

    documents: int = 0
    spans: Counts = _NO_COUNTS
    links: Counts = _NO_COUNTS


@dataclass
class ExportRecord:
    """It is kept as the files are written, so that its figures and the files come from one reading of the project."""

    written: Written = field(default_factory=Written)
    documents_by_part: dict[str, int] = field(default_factory=dict)
    sentences_kept: Counter[str] = field(default_factory=Counter)
    """By where they came from."""
    sentences_left_out: Counter[str] = field(default_factory=Counter)
    """By the reason."""
    documents_left_out: Counter[str] = field(default_factory=Counter)
    """By the reason."""
    pairs: defaultdict[Pair, SharedWork] = field(default_factory=lambda: defaultdict(SharedWork))

    def keep(self, portion: Portion) -> None:
        self.sentences_kept += portion.kept
        self.sentences_left_out += portion.left_out
        self._compare_annotators(portion.annotated)

    def leave_out(self, portion: Portion, reason: str) -> None:
        """Leave out a whole document, its good sentences included. `reason` follows the word "documents"."""
        self.documents_left_out[reason] += 1
        self.sentences_left_out += portion.left_out
        self.sentences_left_out[f"done, but in documents {reason}"] += portion.kept.total()
        self._compare_annotators(portion.annotated)

    def _compare_annotators(self, annotated: AnnotatedDocument | None) -> None:
        if annotated is None:
            return
        annotators = sorted(annotated.annotators, key=lambda loaded: loaded.layer.name)
        for first, second in combinations(annotators, 2):
            comparison = compare(first.document, second.document)
            if not comparison:
                continue
            pair = Pair(is_blind=annotated.row.is_blind, people=f"{first.layer.name} and {second.layer.name}")
            shared = self.pairs[pair]
            shared.documents += 1
            shared.spans = _sum(shared.spans, comparison[ALL])
            shared.links = _sum(shared.links, comparison[LINKS])

    def summary(self) -> str:
        documents = counted(self.written.documents, "document")
        sentences = counted(self.written.sentences, "sentence")
        names = counted(self.written.names, "name")
        return f"{documents}, {sentences}, {names}"

    def notes(self) -> list[str]:
        """What was left out or changed, and why."""
        notes = []
        for part, count in self.documents_by_part.items():
            if not count:
                notes.append(f"No document falls in {part}, so it has no file. Export again when there are more.")
        notes += count_notes((f"Documents {reason}", count) for reason, count in self.documents_left_out.items())
        notes += count_notes((f"Sentences {reason}", count) for reason, count in self.sentences_left_out.most_common())
        notes += count_notes(self.written.losses.items())
        notes += self.written.skipped
        if len(notes) > MAX_NOTES:
            return [*notes[:MAX_NOTES], f"And {len(notes) - MAX_NOTES:,} more skipped spans, which JSONL marks."]
        return notes


def _sum(first: Counts, second: Counts) -> Counts:
    return Counts(
        matched=first.matched + second.matched, system=first.system + second.system, gold=first.gold + second.gold
    )
