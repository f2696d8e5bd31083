"""Asks of many spans whether they lie in a document's reviewed or skipped stretches, without comparing all pairs."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

from edl_core.text.types import Document, Sentence, Span


class Stretches:
    """Spans in any order, which may overlap. None stands for all of the text."""

    def __init__(self, spans: Iterable[Span] | None) -> None:
        self._is_everything = spans is None
        in_order = sorted(spans or ())
        self._starts = [start for start, _ in in_order]
        self._furthest_ends = list(accumulate((end for _, end in in_order), max))

    def cover(self, start: int, end: int) -> bool:
        """Whether one of them holds the whole span."""
        if self._is_everything:
            return True
        begun = bisect_right(self._starts, start)
        return begun > 0 and end <= self._furthest_ends[begun - 1]


def reviewed_sentences(document: Document) -> tuple[Sentence, ...]:
    """Those in which every name is marked. Bare text has none."""
    if not document.annotated:
        return ()
    reviewed = Stretches(document.reviewed)
    return tuple(sentence for sentence in document.sentences if reviewed.cover(sentence.start, sentence.end))
