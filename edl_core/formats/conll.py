"""CoNLL: a word and its tag on each line, and an empty line after each sentence."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TextIO

import regex

from edl_core.formats import table
from edl_core.formats.flat import Row, document_of, flattened
from edl_core.formats.limits import (
    DOCUMENT_TOO_LONG,
    MAX_DOCUMENT_CHARACTERS,
    MAX_ID_CHARACTERS,
    MAX_TYPE_CHARACTERS,
    excerpt,
)
from edl_core.formats.source import Source, split_lines
from edl_core.formats.written import Written
from edl_core.text import Document

SENTENCES_PER_DOCUMENT = 25
"""A file that marks no documents is cut into ones of about an article's length."""

MAX_COLUMNS = 16
"""A file with wider lines is not recognised as CoNLL."""

TAG = regex.compile(rf"(?i)O|[BIESLUM]-[^\s,;]{{1,{MAX_TYPE_CHARACTERS}}}")
_DOCUMENT_START = regex.compile(rf"(?m)^(?:-DOCSTART-|#\s*newdoc\b(?:\s+id\s*=\s*(?P<id>.{{1,{MAX_ID_CHARACTERS}}}))?)")
_METADATA = regex.compile(r"# \S+ = ")

# How the layout is found from the first lines:
_SEPARATORS = ("\t", None, ";", ",")
_SAMPLE_LINES = 2000
_COLUMNS_SEARCHED = 50
_MIN_TAGGED_SHARE = 0.6
"""A column has tags if more than this share of its cells are tags."""
_MIN_NUMBERED_SHARE = 0.9
"""The first column numbers the words if more than this share of its cells are numbers."""
_MIN_SHARE_OF_ONE_WIDTH = 0.6
_WORD_AND_TAG_WIDTH = 2
_MIN_WIDE_LINES = 3
"""One line with only a word and a tag is enough to recognise, but it takes this many wider ones."""


class Layout(NamedTuple):
    separator: str | None
    """None stands for any white space."""
    word_column: int
    tag_column: int

    def cells(self, line: str) -> list[str]:
        if self.separator and self.separator in line:
            return _cells(line, self.separator)
        return line.split()


def _cells(line: str, separator: str | None) -> list[str]:
    if separator is None:
        return line.split()
    # A quotation mark or two at the start of a line are a word, unless a spreadsheet has quoted them in turn.
    if '"' not in line or line.startswith(('"\t', '""\t')):
        return [cell.strip() for cell in line.split(separator)]
    _, cells = next(table.split([(1, line)], separator))
    return cells


def _sample(source: Source) -> list[str]:
    """The first lines that should have a word."""
    sample = []
    for line in split_lines(source.head):
        is_empty = not line.strip(" \t,;")
        if not is_empty and not line.startswith(("# ", "-DOC")):
            sample.append(line)
            if len(sample) == _SAMPLE_LINES:
                break
    return sample


def _layout(sample: list[str]) -> Layout | None:
    """Find the separator and the columns. None if no column has tags."""
    for separator in _SEPARATORS:
        rows = [_cells(line, separator)[:_COLUMNS_SEARCHED] for line in sample]
        tag_column = _last_tag_column(rows)
        if tag_column is not None:
            is_numbered = tag_column > 1 and _is_numbered(rows)
            return Layout(separator=separator, word_column=1 if is_numbered else 0, tag_column=tag_column)
    return None


def _last_tag_column(rows: list[list[str]]) -> int | None:
    tags_by_column = Counter[int]()
    for cells in rows:
        for column in range(1, len(cells)):
            if TAG.fullmatch(cells[column]):
                tags_by_column[column] += 1
    tag_columns = [column for column, count in tags_by_column.items() if count > _MIN_TAGGED_SHARE * len(rows)]
    return max(tag_columns, default=None)


def _is_numbered(rows: list[list[str]]) -> bool:
    numbered_rows = sum(cells[0].isdigit() for cells in rows if cells)
    return numbered_rows > _MIN_NUMBERED_SHARE * len(rows)


def looks_like(source: Source) -> bool:
    """Prose can have an "o" or an "e-mail" in one place of each line, but not lines of one short length."""
    sample = _sample(source)
    layout = _layout(sample)
    if layout is None:
        return False
    rows = [layout.cells(line) for line in sample]
    tags = {table.cell_at(cells, layout.tag_column).upper() for cells in rows}
    if "O" not in tags and not any(tag.startswith(("B-", "S-")) for tag in tags):
        return False
    usual_width, usual_rows = Counter(map(len, rows)).most_common(1)[0]
    if usual_width > MAX_COLUMNS or usual_rows < _MIN_SHARE_OF_ONE_WIDTH * len(rows):
        return False
    return usual_width == _WORD_AND_TAG_WIDTH or usual_rows >= _MIN_WIDE_LINES


def read(source: Source) -> Iterator[Document]:
    layout = _layout(_sample(source))
    if layout is None:
        source.refuse("has no column of tags. Each line needs a word and a tag, such as “Amina B-PER”.", line=1)
        return
    marks_documents = _DOCUMENT_START.search(source.head) is not None
    cut_at = None if marks_documents else SENTENCES_PER_DOCUMENT
    for position, (name, sentences) in enumerate(rows_by_document(source, layout, cut_at), start=1):
        yield document_of(name or f"{source.stem}-{position}", sentences, source)


def rows_by_document(
    source: Source, layout: Layout, cut_at: int | None = None
) -> Iterator[tuple[str, list[list[Row]]]]:
    """Each document's id, if it has one, and its sentences. A document also ends after `cut_at` sentences."""
    name = ""
    sentences: list[list[Row]] = []
    rows: list[Row] = []
    characters = 0
    is_past_heading = False
    for number, line in source.lines():
        cells = layout.cells(line)
        document_start = _DOCUMENT_START.match(line)
        if not document_start and any(cells):
            row = _tagged_row(number, line, cells, layout, source, is_past_heading)
            if row:
                rows.append(row)
                is_past_heading = True
                characters += len(row.word) + 1
                if characters > MAX_DOCUMENT_CHARACTERS:
                    raise source.error(f"{DOCUMENT_TOO_LONG} Add -DOCSTART- lines.", number)
            continue

        if rows:
            sentences.append(rows)
            rows = []
        if document_start or len(sentences) == cut_at:
            if sentences:
                yield name, sentences
            name = _id_in(document_start)
            sentences = []
            characters = 0
    if rows:
        sentences.append(rows)
    if sentences:
        yield name, sentences


def _id_in(document_start: regex.Match[str] | None) -> str:
    if document_start and document_start["id"]:
        return document_start["id"].strip()
    return ""


def _tagged_row(
    number: int, line: str, cells: list[str], layout: Layout, source: Source, is_past_heading: bool
) -> Row | None:
    """A line's word and tag. None for a comment, a heading, or a tag with no word."""
    has_tag = len(cells) > layout.tag_column and TAG.fullmatch(cells[layout.tag_column])
    if has_tag and not _METADATA.match(line):
        word = cells[layout.word_column]
        if word:
            return Row(number, word, cells[layout.tag_column].upper())
        source.note("a tag with no word was passed over.", number)
        return None
    if line.startswith("#"):
        return None
    if not is_past_heading and len(cells) > 1:
        source.note(f"“{excerpt(line)}” was taken for a heading.", number)
        return None
    word = table.cell_at(cells, layout.word_column) or table.first_filled(cells)
    source.note(f"“{excerpt(word)}” has no valid tag, and was read as O.", number)
    return Row(number, word, "O")


def write(documents: Iterable[Document], out: TextIO) -> Written:
    """Word, space, IOB2 tag. Nothing marks documents, so that a line stands for a line of CoNLL input."""
    written = Written()
    for document in documents:
        for sentence in flattened(document, written):
            out.write(sentence.lines(separator=" ") + "\n")
    return written
