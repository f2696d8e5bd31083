"""Lexicons and gazetteers: the table of the kinds that are read, and which kind a file is."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TextIO

import regex

from edl_core.formats import dictionaries, dragonfly, lexicon_table, markup, table
from edl_core.formats.entry import MAX_CELL_CHARACTERS, Entry
from edl_core.formats.limits import MAX_TYPE_CHARACTERS, excerpt
from edl_core.formats.source import Source

LEXICON_READERS: dict[str, Callable[[Source], Iterator[Entry]]] = {
    "table": lexicon_table.read,
    "CC-CEDICT": dictionaries.read_cedict,
    "FreeDict TEI": dictionaries.read_tei,
    "Wiktionary TSV": dictionaries.read_html,
    "Wiktionary JSONL": dictionaries.read_kaikki,
    "Dragonfly dictionary": dragonfly.read_dictionary,
}
"""By the name that people are shown. A new kind needs a row here, and a test for it in `detect`."""

_HTML_LIST_AFTER_TAB = regex.compile(r"(?i)\t[^\r\n]{0,500}<li\b")


def detect(source: Source) -> str:
    """Which of `LEXICON_READERS` reads this file."""
    if source.extension == ".xlsx":
        return "table"
    if root := markup.root_of(source):
        if root.startswith("tei"):
            return "FreeDict TEI"
        raise source.error("is XML, but not a TEI dictionary.", line=1)
    if dragonfly.is_dictionary(source):
        return "Dragonfly dictionary"
    if source.head.lstrip().startswith('{"'):
        if '"senses"' in source.head:
            return "Wiktionary JSONL"
        raise source.error("is not a lexicon. One has a word, a tab and a gloss on each line.", line=1)
    if dictionaries.CEDICT_ENTRY.search(source.head):
        return "CC-CEDICT"
    if _HTML_LIST_AFTER_TAB.search(source.head):
        return "Wiktionary TSV"
    return "table"


def read_lexicon(source: Source) -> Iterator[Entry]:
    """The good entries of a file of any kind. The bad ones are named in its report."""
    read = LEXICON_READERS[detect(source)]
    for entry in read(source):
        if _can_be_stored(entry):
            yield entry
        else:
            word = excerpt(entry.word)
            source.refuse(f"“{word}” is over the limit of {MAX_CELL_CHARACTERS} characters a word or gloss.")


def _can_be_stored(entry: Entry) -> bool:
    return (
        len(entry.word) <= MAX_CELL_CHARACTERS
        and len(entry.gloss) <= MAX_CELL_CHARACTERS
        and len(entry.type) <= MAX_TYPE_CHARACTERS
        and "\0" not in "".join(entry)
    )


def write_lexicon(entries: Iterable[Entry], out: TextIO) -> None:
    heading = ("word", "gloss", "entity type")
    table.write(chain([heading], entries), out, separator="\t")
