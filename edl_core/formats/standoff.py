"""What the formats that keep names apart from the text share: TAC tables, LAF and brat."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import regex

from edl_core.formats.source import Source
from edl_core.formats.written import Written
from edl_core.text import Document, Mention, Span, Token, segmented
from edl_core.text.bio import token_range
from edl_core.text.stretches import Stretches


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
    sentences = [Token(sentence.start, sentence.end) for sentence in document.sentences]
    marked: dict[Span, Mark] = {}
    for mention, mark in zip(placed, marks, strict=True):
        _, says, source, line = mark
        if not _agrees(text, mention, ""):
            source.refuse(f"the span is not within the {len(text):,} characters of “{document.id}”.", line)
        elif sentences and not token_range(sentences, *mention.span):
            source.note(f"“{says[:60]}” is in markup or a quoted post, which is not annotated.", line)
        else:
            if not _agrees(text, mention, says):
                source.note(f"says “{says[:60]}”, but its offsets give “{document.surface(mention)[:60]}”.", line)
            earlier = marked.get(mention.span)
            if earlier and earlier.source is source:  # in another file, a table rightly repeats a LAF's names
                source.note(f"is on the same span as line {earlier.line}. Only the last name on a span is kept.", line)
            marked[mention.span] = mark
            kept[mention.span] = mention
    return replace(document, mentions=tuple(kept[span] for span in sorted(kept)), annotated=True, reviewed=None)


def is_complete(document: Document) -> bool:
    """Whether every sentence is reviewed or skipped."""
    if not document.annotated:
        return False
    if document.reviewed is None:
        return True
    settled = Stretches([*document.reviewed, *document.skipped])
    return all(settled.cover(sentence.start, sentence.end) for sentence in segmented(document).sentences)


def only_complete(documents: Iterable[Document], written: Written) -> Iterator[Document]:
    """These formats cannot say "nobody looked", so they carry only documents with nothing unreviewed."""
    for document in documents:
        if is_complete(document):
            yield document
        else:
            written.losses["Documents left out because they have unreviewed sentences"] += 1


def skipped_notes(document: Document, written_id: str) -> list[str]:
    return [f"Skipped, not annotated: {written_id} [{start}, {end}]" for start, end in document.skipped]
