"""Lexicons: tables with a word and then one gloss a column, and CC-CEDICT."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TextIO

import regex
from wordfreq import zipf_frequency

from edl_core.errors import InputError
from edl_core.formats import table
from edl_core.formats.source import Source

MAX_CELL_CHARACTERS = 300

_CEDICT = regex.compile(r"(\S{1,100}) (\S{1,100}) \[+[^]]*\]+ /(.*)/\s*")
_WORD_HEADINGS = {"word", "words", "headword", "term", "source", "lemma", "entry", "foreign", "phrase"}
_GLOSS_HEADINGS = {
    "gloss",
    "glosses",
    "english",
    "translation",
    "meaning",
    "definition",
    "target",
    "en",
    "eng",
}
_FORMULA_STARTS = ("=", "+", "-", "@")


class Entry(NamedTuple):
    word: str
    gloss: str


def read_lexicon(source: Source) -> Iterator[Entry]:
    if source.text.lstrip().startswith(('{"', "<?xml")):
        raise InputError("is not a table. A lexicon has a word, a tab and a gloss on each line.", source.name, 1)
    if any(_CEDICT.fullmatch(line) for _, line in islice(source.lines(), 100)):
        return _read_cedict(source)
    return _read_table(source)


def _read_cedict(source: Source) -> Iterator[Entry]:
    """CC-CEDICT: `traditional simplified [pinyin] /sense/sense/`. Classifier notes are not senses."""
    for number, line in source.lines():
        if entry := _CEDICT.fullmatch(line):
            senses = [regex.sub(r"\[[^]]*\]", "", sense)[:MAX_CELL_CHARACTERS] for sense in entry[3].split("/")]
            senses = [sense for sense in senses if sense and not sense.startswith("CL:")]
            yield from (Entry(word, sense) for word in dict.fromkeys([entry[1], entry[2]]) for sense in senses)
        elif line.strip() and not line.startswith("#"):
            source.refuse("is not a CC-CEDICT entry.", number)


def _read_table(source: Source) -> Iterator[Entry]:
    sample = [line for _, line in islice(source.lines(), 200)]
    counts = {mark: sum(mark in line for line in sample) for mark in "\t;,"}
    separator = next(mark for mark, count in counts.items() if count >= 0.8 * max(counts.values()))
    rows = [(number, list(map(_tidy, cells))) for number, cells in table.rows(source.text, separator) if any(cells)]
    heading = next((i for i, (_, cells) in enumerate(rows[:10]) if _is_heading(cells)), None)
    word_column, gloss_columns = 0, None
    if heading is not None:
        names = [_heading_name(cell) for cell in rows[heading][1]]
        gloss_columns = [i for i, name in enumerate(names) if name in _GLOSS_HEADINGS]
        others = [i for i, name in enumerate(names) if name and i not in gloss_columns]
        word_column = next((i for i in others if names[i] in _WORD_HEADINGS), others[0])
        source.note("was taken for the heading.", rows[heading][0])
        rows = rows[heading + 1 :]
    elif rows:
        word_column = min(next(i for i, cell in enumerate(cells) if cell) for _, cells in rows)
        if _english_share(rows, word_column) > 0.6 > 2 * _english_share(rows, word_column + 1):
            message = "seems to have English first. Swap its columns, or add a heading row: English, then Word."
            raise InputError(message, source.name, rows[0][0])
    for number, cells in rows:
        word = cells[word_column] if word_column < len(cells) else ""
        columns = gloss_columns or range(word_column + 1, len(cells))
        if heading is not None:
            columns = [*columns, *range(len(names), len(cells))]
        glosses = [cells[i] for i in columns if i < len(cells) and cells[i]]
        if not word or not glosses:
            source.refuse(f"“{next(filter(None, cells))[:60]}” needs a word, a tab and a gloss.", number)
        elif max(map(len, [word, *glosses])) > MAX_CELL_CHARACTERS:
            source.refuse(f"has a word or gloss over the limit of {MAX_CELL_CHARACTERS} characters.", number)
        else:
            yield from (Entry(word, gloss) for gloss in glosses)


def _tidy(cell: str) -> str:
    is_guarded = cell[:1] == "'" and cell[1:].startswith(_FORMULA_STARTS)
    return " ".join(cell[is_guarded:].split())


def _english_share(rows: Sequence[tuple[int, list[str]]], column: int) -> float:
    sample = [cells[column] for _, cells in rows[:: len(rows) // 200 + 1] if column < len(cells)]
    return sum(cell.isascii() and zipf_frequency(cell, "en") > 3 for cell in sample) / (len(sample) + 3)


def _heading_name(cell: str) -> str:
    return cell.casefold().rstrip(" _0123456789")


def _is_heading(cells: list[str]) -> bool:
    """Both a word's and a gloss's heading, or a capitalised "English" beside any other name."""
    names = {_heading_name(cell) for cell in cells if cell}
    beside_english = "English" in cells and all(cell.istitle() and cell.isascii() for cell in cells if cell)
    return bool(names & _GLOSS_HEADINGS and names - _GLOSS_HEADINGS and (names & _WORD_HEADINGS or beside_english))


def write_table(rows: Iterable[Sequence[str]], out: TextIO) -> None:
    """Tab-separated rows that stay text in a spreadsheet, and that `read_lexicon` reads back."""
    writer = csv.writer(out, delimiter="\t", lineterminator="\n")
    writer.writerows([f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell for cell in row] for row in rows)
