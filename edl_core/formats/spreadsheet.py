"""Documents in a table, one a row."""

from collections.abc import Iterator
from itertools import chain, islice
from statistics import median
from typing import NamedTuple

from edl_core.errors import EdlError
from edl_core.formats import table
from edl_core.formats.limits import DOCUMENT_TOO_LONG, MAX_DOCUMENT_CHARACTERS, MAX_GENRE_CHARACTERS, MAX_ID_CHARACTERS
from edl_core.formats.source import Source
from edl_core.text import Document, language_code

_TEXT_HEADINGS = ("text", "content", "body", "article", "document", "sentence", "message", "tweet")
"""Of several in one table, the first here has the text."""
_FIELD_HEADINGS = {
    "id": ("id", "docid", "documentid", "indexid"),
    "translation": ("translation", "english"),
    "lang": ("lang", "language"),
    "genre": ("genre",),
}
_UNUSED_HEADINGS = ("title", "headline", "url", "date", "category", "label", "source")
_KNOWN_HEADINGS = {*_TEXT_HEADINGS, *chain(*_FIELD_HEADINGS.values()), *_UNUSED_HEADINGS}

_SAMPLE_ROWS = 50
_ROWS_SEARCHED_FOR_KNOWN_HEADING = 10
_ROWS_SEARCHED_FOR_SHORT_HEADING = 5
_TEXT_TO_HEADING_RATIO = 8
"""A row is short enough for a heading if a typical text is over this many times as long as its longest cell."""


class Columns(NamedTuple):
    names: list[str]
    """From the heading, or else "1", "2" and so on."""
    text: int
    """The position of the column that has the text."""
    first_line: int
    """Of the documents."""


def columns_of(source: Source, wanted: str = "") -> Columns:
    """`wanted` names the text's column, or numbers it from 1. Without it, a usual name or the longest cells decide."""
    rows = list(islice(table.read(source), _SAMPLE_ROWS))
    lengths = _typical_lengths(rows)
    names = [str(number) for number in range(1, len(lengths) + 1)]
    first_line = 1
    if heading := _known_heading(rows, wanted) or _short_heading(rows, lengths):
        line, cells = heading
        first_line = line + 1
        for position, cell in enumerate(cells):
            if cell:
                names[position] = cell
    text_column = _wanted_column(names, wanted, source) if wanted else _likely_text_column(names, lengths)
    return Columns(names=names, text=text_column, first_line=first_line)


def _typical_lengths(rows: list[table.Row]) -> list[float]:
    """Each column's median length in the later half of the rows, which is clear of titles and headings."""
    width = max((len(cells) for _, cells in rows), default=1)
    later_rows = rows[len(rows) // 2 :]
    medians = []
    for column in range(width):
        lengths = [len(cells[column]) for _, cells in later_rows if column < len(cells)]
        medians.append(median(lengths) if lengths else 0)
    return medians


def _known_heading(rows: list[table.Row], wanted: str) -> table.Row | None:
    for line, cells in rows[:_ROWS_SEARCHED_FOR_KNOWN_HEADING]:
        has_wanted_name = wanted != "" and wanted in cells
        if has_wanted_name or any(table.heading_name(cell) in _KNOWN_HEADINGS for cell in cells):
            return line, cells
    return None


def _short_heading(rows: list[table.Row], lengths: list[float]) -> table.Row | None:
    """A heading in unknown words: the first full row, if it is far shorter than the rows below it."""
    width = len(lengths)
    if width == 1:
        return None
    text_length = max(lengths)
    longest_column = lengths.index(text_length)
    for line, cells in rows[:_ROWS_SEARCHED_FOR_SHORT_HEADING]:
        if len(cells) == width and cells[longest_column]:
            is_short = max(map(len, cells)) * _TEXT_TO_HEADING_RATIO < text_length
            return (line, cells) if is_short else None
    return None


def _wanted_column(names: list[str], wanted: str, source: Source) -> int:
    for position, name in enumerate(names):
        if wanted.casefold() in (name.casefold(), str(position + 1)):
            return position
    raise source.error(f"has no column “{wanted}”. It has {', '.join(names)}.")


def _likely_text_column(names: list[str], lengths: list[float]) -> int:
    headings = [table.heading_name(name) for name in names]
    for text_heading in _TEXT_HEADINGS:
        if text_heading in headings:
            return headings.index(text_heading)
    return lengths.index(max(lengths))


def _columns_by_field(columns: Columns) -> dict[str, int]:
    """Where the text is, and each other field of a document that the table has."""
    headings = [table.heading_name(name) for name in columns.names]
    headings[columns.text] = ""
    by_field = {"text": columns.text}
    for field, field_headings in _FIELD_HEADINGS.items():
        for heading in field_headings:
            if heading in headings:
                by_field[field] = headings.index(heading)
    return by_field


def read(source: Source, column: str = "") -> Iterator[Document]:
    columns = columns_of(source, wanted=column)
    columns_by_field = _columns_by_field(columns)
    text_name = columns.names[columns.text]
    unused = [name for position, name in enumerate(columns.names) if position not in columns_by_field.values()]
    if unused:
        source.note(f"the text is from its column “{text_name}”; not used: {', '.join(unused)}.")

    width = len(columns.names)
    for number, (line, cells) in enumerate(_rows_below_heading(source, columns), start=1):
        fields = {field: table.cell_at(cells, position) for field, position in columns_by_field.items()}
        if any(cells[width:]):
            source.refuse(f"has more cells than the {width} columns. Quote a text that has the separator.", line)
        elif not fields["text"]:
            source.note(f"has no text in the column “{text_name}”, and was passed over.", line)
        elif len(fields["text"]) > MAX_DOCUMENT_CHARACTERS:
            source.refuse(DOCUMENT_TOO_LONG, line)
        else:
            try:
                document = _document(fields, default_id=f"{source.stem}-{number}")
            except EdlError as error:  # its language is not known
                source.refuse(str(error), line)
            else:
                yield document


def _rows_below_heading(source: Source, columns: Columns) -> Iterator[table.Row]:
    heading_line = columns.first_line - 1
    for line, cells in table.read(source):
        if line < heading_line:
            source.note("was taken for a title.", line)
        elif line > heading_line:
            yield line, cells


def _document(fields: dict[str, str], default_id: str) -> Document:
    language = fields.get("lang")
    return Document(
        id=fields.get("id", "")[:MAX_ID_CHARACTERS] or default_id,
        text=fields["text"],
        lang=language_code(language) if language else "",
        genre=fields.get("genre", "")[:MAX_GENRE_CHARACTERS],
        translation=fields.get("translation", ""),
    )
