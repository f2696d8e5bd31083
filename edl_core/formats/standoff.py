"""What the formats that keep names apart from the text share: TAC tables, LAF and brat."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import regex

from edl_core.formats.flat import counted
from edl_core.formats.source import Source
from edl_core.text import Document, Mention, segmented


class Mark(NamedTuple):
    """A mention as a file gives it, not yet checked against the text."""

    mention: Mention
    says: str
    """The text that the file says is there; empty if it does not say."""
    source: Source
    line: int


def _countings(text: str) -> list[Callable[[int], int]]:
    """The ways in which another tool may have counted this text, each giving our offset for theirs."""
    long_ends = [found.start() - i for i, found in enumerate(regex.finditer(r"\r\n", text))]
    short_ends = [found.end() + i + 1 for i, found in enumerate(regex.finditer(r"(?<!\r)\n", text))]
    opening = regex.search(r"(?i)<doc\b", text[:200])
    return [
        lambda offset: offset,
        lambda offset: offset + bisect_left(long_ends, offset),  # before CR was added to each line
        lambda offset: offset - bisect_right(short_ends, offset),  # before it was taken away
        lambda offset: offset - 1,  # with the byte-order mark
        lambda offset: offset + (opening.start() if opening else 0),  # without the XML declaration
    ]


def _agrees(text: str, mention: Mention, says: str) -> bool:
    found = text[mention.start : mention.end] if 0 <= mention.start < mention.end <= len(text) else None
    return found is not None and (not says or "".join(found.split()) == "".join(says.split()))


def attach(document: Document, marks: Sequence[Mark]) -> Document:
    """The document with these names, counted in the way under which most of them are found where they say."""
    text = document.text
    placed = [mark.mention for mark in marks]
    if not all(_agrees(text, mark.mention, mark.says) for mark in marks):
        moved = ([replace(m, start=at(m.start), end=at(m.end - 1) + 1) for m in placed] for at in _countings(text))
        placed = max(moved, key=lambda own: sum(map(_agrees, [text] * len(own), own, (mark.says for mark in marks))))
    kept = {mention.span: mention for mention in document.mentions}
    for mention, (_, says, source, line) in zip(placed, marks, strict=True):
        if not _agrees(text, mention, ""):
            source.refuse(f"the span is not within the {len(text):,} characters of “{document.id}”.", line)
        elif document.sentences and not any(mention.overlaps(s.start, s.end) for s in document.sentences):
            source.note(f"“{says[:60]}” is in markup or a quoted post, which is not annotated.", line)
        else:
            if not _agrees(text, mention, says):
                source.note(f"says “{says[:60]}”, but its offsets give “{document.surface(mention)[:60]}”.", line)
            kept[mention.span] = mention
    return replace(document, mentions=tuple(kept[span] for span in sorted(kept)), annotated=True, reviewed=None)


def is_complete(document: Document) -> bool:
    return document.annotated and (
        document.reviewed is None
        or all(
            document.is_reviewed(s.start, s.end) or any(a <= s.start and s.end <= b for a, b in document.skipped)
            for s in segmented(document).sentences
        )
    )


@dataclass
class Complete:
    """These formats cannot say "nobody looked", so they carry only documents with nothing unreviewed."""

    left_out: int = 0
    skipped: list[str] = field(default_factory=list)

    def only(self, documents: Iterable[Document]) -> Iterator[Document]:
        for document in documents:
            if is_complete(document):
                self.skipped += [f"Skipped, not annotated: {document.id} [{a}, {b}]" for a, b in document.skipped]
                yield document
            else:
                self.left_out += 1

    def notes(self, *more: tuple[str, int]) -> list[str]:
        counts = {"Documents left out because they have unreviewed sentences": self.left_out} | dict(more)
        return counted(counts) + self.skipped
