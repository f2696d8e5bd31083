"""Lexicons and gazetteers: which kind a file is, and tables with a word and then one gloss a column."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TextIO

import regex

from edl_core.formats import dictionaries, dragonfly, markup, table
from edl_core.formats.entry import MAX_CELL_CHARACTERS, Entry
from edl_core.formats.source import Source
from edl_core.text import DEFAULT_TYPES, map_type

_WORD_HEADINGS = {"word", "words", "headword", "term", "source", "lemma", "entry", "foreign", "phrase", "name"}
_GLOSS_HEADINGS = {"gloss", "glosses", "english", "translation", "meaning", "definition", "target", "en", "eng"}
_TYPE_HEADINGS = {"type", "entitytype", "tag"}


def detect(source: Source) -> str:
    if source.extension == ".xlsx":
        return "table"
    if root := markup.root_of(source):
        if root.startswith("tei"):
            return "FreeDict TEI"
        raise source.error("is XML, but not a TEI dictionary.", 1)
    if dragonfly.is_dictionary(source):
        return "Dragonfly dictionary"
    if source.head.lstrip().startswith('{"'):
        if '"senses"' in source.head:
            return "Wiktionary JSONL"
        raise source.error("is not a lexicon. One has a word, a tab and a gloss on each line.", 1)
    if dictionaries.CEDICT.search(source.head):
        return "CC-CEDICT"
    return "Wiktionary TSV" if regex.search(r"(?i)\t[^\r\n]{0,500}<li\b", source.head) else "table"


def read_lexicon(source: Source) -> Iterator[Entry]:
    for entry in READERS[detect(source)](source):
        if (
            max(len(entry.word), len(entry.gloss)) > MAX_CELL_CHARACTERS
            or len(entry.type) > 30
            or "\0" in "".join(entry)
        ):
            source.refuse(f"“{entry.word[:60]}” is over the limit of {MAX_CELL_CHARACTERS} characters a word or gloss.")
        else:
            yield entry


def _read_table(source: Source) -> Iterator[Entry]:
    rest = ((n, [" ".join(table.unguarded(cell).split()) for cell in cells]) for n, cells in table.read(source))
    rows = list(islice(rest, 20_000))
    heading = next((i for i, (_, cells) in enumerate(rows[:10]) if _is_heading(cells)), None)
    names: list[str] = []
    if heading is not None:
        names = [table.heading_name(cell) for cell in rows[heading][1]]
        source.note("was taken for the heading.", rows[heading][0])
        del rows[: heading + 1]
    elif len(rows) > 1 and sum(map(bool, rows[0][1])) == 1 < sum(map(bool, rows[1][1])):
        source.note("has no gloss, and was taken for a title.", rows.pop(0)[0])
    if not rows:
        return
    word_column, type_column = _columns(rows, names, source)
    for number, cells in chain(rows, rest):
        word, type = (cells[i] if i is not None and i < len(cells) else "" for i in (word_column, type_column))
        is_gloss = (names[i] in _GLOSS_HEADINGS if i < len(names) else i > word_column for i in range(len(cells)))
        glosses = [
            cell
            for i, (cell, wanted) in enumerate(zip(cells, is_gloss, strict=True))
            if cell and wanted and i != type_column
        ]
        type = map_type(type, DEFAULT_TYPES) or ("" if type.upper() in ("NONE", "O") else "_".join(type.split()))
        if not word or not (glosses or type):
            source.refuse(f"“{next(filter(None, cells), '')[:60]}” needs a word, a tab and a gloss.", number)
        elif max(map(len, [word, *glosses])) > MAX_CELL_CHARACTERS:
            source.refuse(f"has a word or gloss over the limit of {MAX_CELL_CHARACTERS} characters.", number)
        else:
            yield from (Entry(word, gloss, type) for gloss in glosses or [""])


def _columns(rows: list[table.Row], names: list[str], source: Source) -> tuple[int, int | None]:
    """The word's column, and the type's if it is a gazetteer."""
    typed = (i for i in range(1, 5) if _share(rows, i, lambda c: c.isupper() and c in (*DEFAULT_TYPES, "NONE")) > 0.6)
    type_column = next(typed, None)
    if names:
        is_gazetteer = {"name", "entitytype"} & set(names) or not _GLOSS_HEADINGS & set(names)
        named = (i for i, name in enumerate(names) if name in _TYPE_HEADINGS and is_gazetteer)
        others = [i for i, name in enumerate(names) if name and name not in _GLOSS_HEADINGS]
        return next((i for i in others if names[i] in _WORD_HEADINGS), others[0]), next(named, type_column)
    word_column = min(next((i for i, cell in enumerate(cells) if cell), 0) for _, cells in rows)
    first, second = (_share(rows, word_column + i, _is_english, 3) for i in (0, 1))
    if first > 0.6 > 2 * second and type_column != word_column + 1:
        message = "seems to have English first. Swap its columns, or add a heading row: English, then Word."
        raise source.error(message, rows[0][0])
    return word_column, type_column


def _is_english(cell: str) -> bool:
    from wordfreq import zipf_frequency

    return cell.isascii() and zipf_frequency(cell, "en") > 3


def _share(rows: Sequence[table.Row], column: int, test: Callable[[str], bool], doubt: int = 0) -> float:
    sample = [cells[column] for _, cells in rows[:: len(rows) // 200 + 1] if column < len(cells)]
    return sum(map(test, sample)) / max(len(sample) + doubt, 1)


def _is_heading(cells: list[str]) -> bool:
    """A word's heading with a gloss's or a type's, or a capitalised "English" beside any other name."""
    names = {table.heading_name(cell) for cell in cells if cell} - {""}
    beside_english = "English" in cells and all(cell.istitle() and cell.isascii() for cell in cells if cell)
    is_named = names & _WORD_HEADINGS and names & (_GLOSS_HEADINGS | _TYPE_HEADINGS)
    return bool(names - _GLOSS_HEADINGS and (is_named or beside_english))


READERS: dict[str, Callable[[Source], Iterator[Entry]]] = {
    "table": _read_table,
    "CC-CEDICT": dictionaries.read_cedict,
    "FreeDict TEI": dictionaries.read_tei,
    "Wiktionary TSV": dictionaries.read_html,
    "Wiktionary JSONL": dictionaries.read_kaikki,
    "Dragonfly dictionary": dragonfly.read_dictionary,
}


def write_lexicon(entries: Iterable[Entry], out: TextIO) -> None:
    table.write(chain([("word", "gloss", "entity type")], entries), out, "\t")
