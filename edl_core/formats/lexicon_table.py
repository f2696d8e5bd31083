"""A lexicon or a gazetteer as a table: a word, and then one gloss a column. It may have a heading and types."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from edl_core.formats import table
from edl_core.formats.entry import MAX_CELL_CHARACTERS, NO_TYPE, Entry
from edl_core.formats.limits import excerpt
from edl_core.formats.source import Source
from edl_core.text import DEFAULT_TYPES, map_type

_WORD_HEADINGS = {"word", "words", "headword", "term", "source", "lemma", "entry", "foreign", "phrase", "name"}
_GLOSS_HEADINGS = {"gloss", "glosses", "english", "translation", "meaning", "definition", "target", "en", "eng"}
_TYPE_HEADINGS = {"type", "entitytype", "tag"}
_GAZETTEER_HEADINGS = {"name", "entitytype"}

_ROWS_READ_FIRST = 20_000
"""The columns are found from these."""
_SAMPLE_ROWS = 200
"""About this many of those, evenly spaced, are tested for what a column holds."""
_ROWS_SEARCHED_FOR_HEADING = 10
_COLUMNS_SEARCHED_FOR_TYPES = range(1, 5)
_MOST = 0.6
"""A column holds types, or English, if more than this share of its cells do."""
_FEW = _MOST / 2
_MIN_ENGLISH_ZIPF = 3
"""A word is English if it is commoner there than this Zipf frequency, which is once in a million words."""
_ENGLISH_PRIOR_ROWS = 3
"""Counted as if they were in the sample and not English, so that a tiny table is never refused for its order."""


class _Columns(NamedTuple):
    headings: list[str]
    """As `table.heading_name` gives them. Empty if the table has no heading."""
    word: int
    type: int | None
    """Only a gazetteer has one."""

    def has_glosses(self, column: int) -> bool:
        if column == self.type:
            return False
        if column < len(self.headings):
            return self.headings[column] in _GLOSS_HEADINGS
        return column > self.word


def read(source: Source) -> Iterator[Entry]:
    rows = _tidy_rows(source)
    headings, first_rows = _split_off_heading(list(islice(rows, _ROWS_READ_FIRST)), source)
    if not first_rows:
        return
    columns = _headed_columns(first_rows, headings) if headings else _unheaded_columns(first_rows, source)

    for number, cells in chain(first_rows, rows):
        word = table.cell_at(cells, columns.word)
        glosses = [cell for column, cell in enumerate(cells) if cell and columns.has_glosses(column)]
        entity_type = _type_in(cells, columns)
        if not word or not (glosses or entity_type):
            source.refuse(f"“{excerpt(table.first_filled(cells))}” needs a word, a tab and a gloss.", number)
        elif max(map(len, [word, *glosses])) > MAX_CELL_CHARACTERS:
            source.refuse(f"has a word or gloss over the limit of {MAX_CELL_CHARACTERS} characters.", number)
        elif glosses:
            for gloss in glosses:
                yield Entry(word, gloss, entity_type)
        else:
            yield Entry(word, gloss="", type=entity_type)


def _tidy_rows(source: Source) -> Iterator[table.Row]:
    for number, cells in table.read(source):
        yield number, [" ".join(table.unguarded(cell).split()) for cell in cells]


def _type_in(cells: list[str], columns: _Columns) -> str:
    if columns.type is None:
        return ""
    cell = table.cell_at(cells, columns.type)
    if standard_type := map_type(cell, DEFAULT_TYPES):
        return standard_type
    if cell.upper() in NO_TYPE:
        return ""
    return "_".join(cell.split())


def _split_off_heading(rows: list[table.Row], source: Source) -> tuple[list[str], list[table.Row]]:
    """The columns' headings, if there are any, and the rows below the heading or the title."""
    for position, (number, cells) in enumerate(rows[:_ROWS_SEARCHED_FOR_HEADING]):
        if _is_heading(cells):
            source.note("was taken for the heading.", number)
            return [table.heading_name(cell) for cell in cells], rows[position + 1 :]
    if len(rows) > 1:
        first_number, first_cells = rows[0]
        _, second_cells = rows[1]
        if _count_filled(first_cells) == 1 and _count_filled(second_cells) > 1:
            source.note("has no gloss, and was taken for a title.", first_number)
            return [], rows[1:]
    return [], rows


def _count_filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _is_heading(cells: list[str]) -> bool:
    """A word's heading with a gloss's or a type's, or a capitalised "English" beside any other name."""
    names = {table.heading_name(cell) for cell in cells} - {""}
    if names <= _GLOSS_HEADINGS:
        return False
    if names & _WORD_HEADINGS and names & (_GLOSS_HEADINGS | _TYPE_HEADINGS):
        return True
    return "English" in cells and all(cell.istitle() and cell.isascii() for cell in cells if cell)


def _headed_columns(rows: list[table.Row], headings: list[str]) -> _Columns:
    word_column = _first_column_among(headings, _WORD_HEADINGS)
    if word_column is None:  # it is headed by the name of its language, for one
        word_column = _first_column_among(headings, set(headings) - _GLOSS_HEADINGS - {""})
    assert word_column is not None  # `_is_heading` asks for such a column

    # In a table of words and glosses, a column called "type" or "tag" may well hold parts of speech.
    is_gazetteer = _GAZETTEER_HEADINGS.intersection(headings) or _GLOSS_HEADINGS.isdisjoint(headings)
    type_column = _first_column_among(headings, _TYPE_HEADINGS) if is_gazetteer else None
    if type_column is None:
        type_column = _column_of_types(rows)
    return _Columns(headings=headings, word=word_column, type=type_column)


def _first_column_among(headings: list[str], wanted: set[str]) -> int | None:
    for column, heading in enumerate(headings):
        if heading in wanted:
            return column
    return None


def _unheaded_columns(rows: list[table.Row], source: Source) -> _Columns:
    word_column = min(cells.index(table.first_filled(cells)) for _, cells in rows)
    next_column = word_column + 1
    type_column = _column_of_types(rows)
    english_first = _share(rows, word_column, _is_english, prior_rows=_ENGLISH_PRIOR_ROWS)
    english_next = _share(rows, next_column, _is_english, prior_rows=_ENGLISH_PRIOR_ROWS)
    if english_first > _MOST and english_next < _FEW and type_column != next_column:
        first_line, _ = rows[0]
        message = "seems to have English first. Swap its columns, or add a heading row: English, then Word."
        raise source.error(message, first_line)
    return _Columns(headings=[], word=word_column, type=type_column)


def _column_of_types(rows: list[table.Row]) -> int | None:
    for column in _COLUMNS_SEARCHED_FOR_TYPES:
        if _share(rows, column, _is_type) > _MOST:
            return column
    return None


def _is_type(cell: str) -> bool:
    return cell in DEFAULT_TYPES or cell == "NONE"


def _is_english(cell: str) -> bool:
    from wordfreq import zipf_frequency  # it is slow to import

    return cell.isascii() and zipf_frequency(cell, "en") > _MIN_ENGLISH_ZIPF


def _share(rows: Sequence[table.Row], column: int, test: Callable[[str], bool], prior_rows: int = 0) -> float:
    """The share of a column's cells that pass the test, in a sample of the rows."""
    step = len(rows) // _SAMPLE_ROWS + 1
    sample = [cells[column] for _, cells in rows[::step] if column < len(cells)]
    return sum(map(test, sample)) / max(len(sample) + prior_rows, 1)
