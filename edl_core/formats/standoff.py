"""What the formats that keep names apart from the text share: TAC tables, LAF and brat."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import regex

from edl_core.formats.limits import excerpt
from edl_core.formats.source import Source
from edl_core.formats.written import Written
from edl_core.text import Document, Mention, Span, Token, segmented
from edl_core.text.bio import token_range
from edl_core.text.stretches import Stretches

_CHARACTERS_SEARCHED_FOR_DOC_TAG = 200

_Counting = Callable[[int], int]
"""Turns an offset as another tool counted it into an offset in the text as it is."""


class Mark(NamedTuple):
    """A mention as a file gives it, not yet checked against the text."""

    mention: Mention
    stated_text: str
    """The text that the file says is there; empty if it does not say."""
    source: Source
    line: int


def attach(document: Document, marks: Sequence[Mark]) -> Document:
    """The document with these names, counted in the way under which most of them are found where they say."""
    sentence_bounds = [Token(sentence.start, sentence.end) for sentence in document.sentences]
    mentions_by_span = {mention.span: mention for mention in document.mentions}
    marks_by_span: dict[Span, Mark] = {}
    for mark in _best_counted(document.text, marks):
        mention, stated_text, source, line = mark
        if not _is_within(document.text, mention):
            source.refuse(f"the span is not within the {len(document.text):,} characters of “{document.id}”.", line)
            continue
        if sentence_bounds and not token_range(sentence_bounds, mention.start, mention.end):
            source.note(f"“{excerpt(stated_text)}” is in markup or a quoted post, which is not annotated.", line)
            continue
        if not _is_where_it_says(document.text, mark):
            actual_text = document.surface(mention)
            source.note(f"says “{excerpt(stated_text)}”, but its offsets give “{excerpt(actual_text)}”.", line)
        earlier = marks_by_span.get(mention.span)
        if earlier and earlier.source is source:  # in another file, a table rightly repeats a LAF's names
            source.note(f"is on the same span as line {earlier.line}. Only the last name on a span is kept.", line)
        marks_by_span[mention.span] = mark
        mentions_by_span[mention.span] = mention
    mentions = tuple(mentions_by_span[span] for span in sorted(mentions_by_span))
    return replace(document, mentions=mentions, annotated=True, reviewed=None)


def _is_within(text: str, mention: Mention) -> bool:
    return 0 <= mention.start < mention.end <= len(text)


def _is_where_it_says(text: str, mark: Mark) -> bool:
    """White space is not compared."""
    mention = mark.mention
    if not _is_within(text, mention):
        return False
    if not mark.stated_text:
        return True
    actual_text = text[mention.start : mention.end]
    return "".join(actual_text.split()) == "".join(mark.stated_text.split())


def _best_counted(text: str, marks: Sequence[Mark]) -> Sequence[Mark]:
    """The marks as they are, unless another way of counting puts more of them where they say."""

    def count_in_place(candidates: Sequence[Mark]) -> int:
        return sum(_is_where_it_says(text, mark) for mark in candidates)

    if count_in_place(marks) == len(marks):
        return marks
    candidates = [marks]
    for counting in _other_countings(text):
        candidates.append([_recounted(mark, counting) for mark in marks])
    return max(candidates, key=count_in_place)


def _recounted(mark: Mark, counting: _Counting) -> Mark:
    start = counting(mark.mention.start)
    last = counting(mark.mention.end - 1)
    return mark._replace(mention=replace(mark.mention, start=start, end=last + 1))


def _other_countings(text: str) -> list[_Counting]:
    """The ways in which another tool may have counted this text."""
    # Where each CRLF would be if no line had a CR, and where each line would start if every line had one.
    ends_without_cr = [crlf.start() - i for i, crlf in enumerate(regex.finditer(r"\r\n", text))]
    starts_with_cr = [lf.end() + i + 1 for i, lf in enumerate(regex.finditer(r"(?<!\r)\n", text))]
    doc_tag = regex.search(r"(?i)<doc\b", text[:_CHARACTERS_SEARCHED_FOR_DOC_TAG])
    declaration_length = doc_tag.start() if doc_tag else 0

    def before_cr_was_added(offset: int) -> int:
        return offset + bisect_left(ends_without_cr, offset)

    def before_cr_was_removed(offset: int) -> int:
        return offset - bisect_right(starts_with_cr, offset)

    def with_byte_order_mark(offset: int) -> int:
        return offset - 1

    def without_xml_declaration(offset: int) -> int:
        return offset + declaration_length

    return [before_cr_was_added, before_cr_was_removed, with_byte_order_mark, without_xml_declaration]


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
