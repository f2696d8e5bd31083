"""A corpus's glossary: one file, written by `study`, that answers without lexicons, uroman or the KB.

It is derived from the corpus and its lexicons, and is rebuilt when they change.
"""

import json
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from edl_core.files import IN_LIST, ReadOnlyDatabase
from edl_core.reading.affixes import Affixes
from edl_core.reading.english import english_words
from edl_core.reading.words import Gloss, Split, Word

FORMAT = 2
"""Format 1 differs in one thing: its concordance does not know the order of a sentence's words."""
MAX_COUNT = 10_000
_LAST_CHARACTER = "\U0010ffff"
TABLES = f"""
PRAGMA user_version = {FORMAT};
CREATE TABLE language (lang TEXT PRIMARY KEY, affixes TEXT);
CREATE TABLE word (
    lang TEXT, form TEXT, key TEXT, count INTEGER, is_unknown INTEGER, reading TEXT, PRIMARY KEY (lang, form)
) WITHOUT ROWID;
CREATE INDEX word_key ON word (key);
CREATE INDEX word_unknown ON word (count) WHERE is_unknown;
-- what a search may call a word: its key, its stem, its romanization, or an English word of its glosses
CREATE TABLE handle (handle TEXT, key TEXT, PRIMARY KEY (handle, key)) WITHOUT ROWID;
CREATE TABLE phrase (lang TEXT, head TEXT, key TEXT, gloss TEXT, PRIMARY KEY (lang, head, key)) WITHOUT ROWID;
CREATE TABLE gazetteer (lang TEXT, key TEXT, type TEXT, PRIMARY KEY (lang, key)) WITHOUT ROWID;
CREATE TABLE sentence (document TEXT, position INTEGER);
CREATE VIRTUAL TABLE concordance USING fts5 (terms, content = '', tokenize = 'ascii');
"""


def term(key: str) -> str:
    """A key as one token of the full-text index, whatever punctuation it has."""
    return key.encode().hex()


Wanted = tuple[str, ...]
"""The keys of words in a row."""


class SentencePlace(NamedTuple):
    document: str
    sentence: int


class Glossary:
    def __init__(self, path: Path) -> None:
        self._db = ReadOnlyDatabase(path)
        self.affixes = {lang: Affixes(**json.loads(data)) for lang, data in self._db.rows("SELECT * FROM language")}
        self.has_gazetteer = bool(self._db.rows("SELECT 1 FROM gazetteer LIMIT 1"))
        ((stored_format,),) = self._db.rows("PRAGMA user_version")
        self.knows_word_order = stored_format > 1

    def words(self, forms: Iterable[str], lang: str) -> dict[str, Word]:
        rows = self._db.rows(
            f"SELECT form, count, reading FROM word WHERE lang = ? AND form {IN_LIST}", lang, list(forms)
        )
        return {row[0]: _word(*row) for row in rows}

    def words_with(self, keys: Iterable[str]) -> list[Word]:
        rows = self._db.rows(f"SELECT form, count, reading FROM word WHERE key {IN_LIST}", list(keys))
        return [_word(*row) for row in rows]

    def words_starting(self, start: str) -> list[Word]:
        sql = "SELECT form, count, reading FROM word WHERE key >= ? AND key < ? LIMIT 500"
        return [_word(*row) for row in self._db.rows(sql, start, start + _LAST_CHARACTER)]

    def phrases(self, heads: Iterable[str], lang: str) -> dict[str, str]:
        """The lexicon's phrases that start with any of these keys, with their glosses."""
        return dict(
            self._db.rows(f"SELECT key, gloss FROM phrase WHERE lang = ? AND head {IN_LIST}", lang, list(heads))
        )

    def phrases_meaning(self, english: str) -> list[str]:
        """The keys of the lexicon's phrases whose gloss has this word and whose first word the corpus has."""
        sql = """SELECT key, gloss FROM phrase
            WHERE instr(lower(gloss), ?) AND head IN (SELECT handle FROM handle) ORDER BY length(gloss) LIMIT 1000"""
        return [key for key, gloss in self._db.rows(sql, english) if english in english_words(gloss)]

    def listed(self, keys: Iterable[str], lang: str) -> dict[str, str]:
        """The types of those keys that are in a gazetteer."""
        return dict(
            self._db.rows(f"SELECT key, type FROM gazetteer WHERE lang = ? AND key {IN_LIST}", lang, list(keys))
        )

    def unknown(self, lang: str, limit: int) -> list[Word]:
        """The most frequent words with no gloss of their own."""
        sql = "SELECT form, count, reading FROM word WHERE is_unknown AND lang = ? ORDER BY count DESC LIMIT ?"
        return [_word(*row) for row in self._db.rows(sql, lang, limit)]

    def written_in_lower_case(self, keys: Iterable[str], lang: str) -> set[str]:
        """Those of the keys that the corpus has without a capital in a quarter of their uses or more."""
        balance: dict[str, int] = {}
        for key, form, count in self._db.rows(
            f"SELECT key, form, count FROM word WHERE +lang = ? AND key {IN_LIST}", lang, list(keys)
        ):
            balance[key] = balance.get(key, 0) + (3 * count if form.islower() else -count)
        return {key for key, lower in balance.items() if lower >= 0}

    def keys_called(self, handles: Iterable[str]) -> set[str]:
        return {
            key for (key,) in self._db.rows(f"SELECT key FROM handle WHERE handle {IN_LIST} LIMIT 300", list(handles))
        }

    def keys_called_starting(self, start: str) -> set[str]:
        sql = "SELECT key FROM handle WHERE handle >= ? AND handle < ? LIMIT 300"
        return {key for (key,) in self._db.rows(sql, start, start + _LAST_CHARACTER)}

    def sentences_with(
        self, groups: Sequence[Collection[Wanted]], limit: int, offset: int = 0
    ) -> tuple[list[SentencePlace], int]:
        """A page of the sentences that have something of every group, and how many there are, up to `MAX_COUNT`."""
        if not groups or not all(groups):
            return [], 0
        query = " AND ".join(f"({' OR '.join(map(self._query_for, group))})" for group in groups)
        matching = "FROM concordance WHERE concordance MATCH ?"
        rows = self._db.rows(
            f"SELECT * FROM sentence WHERE rowid IN (SELECT rowid {matching} LIMIT ? OFFSET ?)",
            query,
            limit,
            offset,
        )
        ((count,),) = self._db.rows(f"SELECT count(*) FROM (SELECT 1 {matching} LIMIT {MAX_COUNT})", query)
        return [SentencePlace(*row) for row in rows], count

    def _query_for(self, keys: Wanted) -> str:
        joiner = " + " if self.knows_word_order else " AND "
        return joiner.join(f'"{term(key)}"' for key in keys)


def _word(form: str, count: int, reading: str) -> Word:
    sounds, glosses, split, entity = json.loads(reading)
    parts = Split(tuple(split[0]), split[1], tuple(split[2])) if split else None
    return Word(form, tuple(sounds), tuple(Gloss(*gloss) for gloss in glosses), parts, count, entity)
