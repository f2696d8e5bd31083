"""A corpus's glossary: one file, written by `build_glossary`, that answers without lexicons, uroman or the KB.

It is derived from the corpus and its lexicons, and is rebuilt when they change.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from edl_core.files import IN_LIST, ReadOnlyDatabase
from edl_core.reading.affixes import Affixes
from edl_core.reading.english import english_words
from edl_core.reading.in_context import Meaning
from edl_core.reading.kept_words import KeptWords
from edl_core.reading.learned_words import Senses, with_senses
from edl_core.reading.words import Gloss, Neighbour, Split, Word, distinct_glosses
from edl_core.text import lacks_capitals

FORMAT = 3
"""Format 2 has no doubtful guesses, nor the encoder's meanings. Format 1 does not know the order of words either."""
_FIRST_FORMAT_WITH_WORD_ORDER = 2

Coverage = Literal["good", "weak", "none"]
"""How well the encoder reads a language."""

MAX_SENTENCE_COUNT = 10_000
"""A search stops counting its sentences here."""
MAX_WORDS_WITH_A_START = 500
MAX_KEYS_WITH_A_HANDLE = 300
MAX_PHRASES_WITH_A_MEANING = 1000
MAX_KEPT_WORDS = 5000
"""Fewer than a reader keeps, since a process may hold many glossaries open."""
ORDINARY_LOWER_CASE_SHARE = 0.25
"""A word that lacks a capital in this share of its uses is an ordinary word, even where it has one."""

_RETIRED_KIND = "related"
"""Formats 1 and 2 have guesses of this kind, from a word's neighbours. They mislead, so they are not read."""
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
MEANING_TABLES = """
-- what the encoder makes of a word out of context, whatever the lexicon says
CREATE TABLE IF NOT EXISTS meaning (lang TEXT, form TEXT, meaning TEXT, PRIMARY KEY (lang, form)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS coverage (lang TEXT PRIMARY KEY, coverage TEXT, fit REAL);
-- the translated lines that words were learned from, and what those words mean
CREATE TABLE IF NOT EXISTS aligned (digest TEXT PRIMARY KEY, line TEXT);
CREATE TABLE IF NOT EXISTS learned (lang TEXT, key TEXT, senses TEXT, PRIMARY KEY (lang, key)) WITHOUT ROWID;
"""


def term(key: str) -> str:
    """A key as one token of the full-text index, whatever punctuation it has."""
    return key.encode().hex()


KeySequence = tuple[str, ...]
"""The keys of words in a row."""


class SentencePlace(NamedTuple):
    document: str
    sentence: int


class Glossary:
    def __init__(self, path: Path) -> None:
        self._db = ReadOnlyDatabase(path)
        self.affixes: dict[str, Affixes] = {}
        """By language."""
        for lang, stored_affixes in self._db.rows("SELECT lang, affixes FROM language"):
            self.affixes[lang] = Affixes(**json.loads(stored_affixes))
        self._kept_words: defaultdict[tuple[str, bool], KeptWords] = defaultdict(lambda: KeptWords(MAX_KEPT_WORDS))
        self._has_phrases = bool(self._db.rows("SELECT 1 FROM phrase LIMIT 1"))
        self.has_gazetteer = bool(self._db.rows("SELECT 1 FROM gazetteer LIMIT 1"))
        ((stored_format,),) = self._db.rows("PRAGMA user_version")
        self.knows_word_order = stored_format >= _FIRST_FORMAT_WITH_WORD_ORDER
        tables = {name for (name,) in self._db.rows("SELECT name FROM sqlite_schema")}
        self.has_meanings = "meaning" in tables
        self.has_learned = "aligned" in tables and bool(self._db.rows("SELECT 1 FROM aligned LIMIT 1"))
        """Whether it has learned from translations."""
        self._coverage: dict[str, tuple[Coverage, float]] = {}
        if self.has_meanings:
            for lang, coverage, fit in self._db.rows("SELECT lang, coverage, fit FROM coverage"):
                self._coverage[lang] = (coverage, fit)

    def coverage(self, lang: str) -> Coverage | None:
        """None until the encoder has tried the language."""
        return self._coverage[lang][0] if lang in self._coverage else None

    def fit(self, lang: str) -> float | None:
        """The measure behind `coverage`: how near the language's words come to English ones."""
        return self._coverage[lang][1] if lang in self._coverage else None

    def words(self, forms: Iterable[str], lang: str, read_alone: bool = True) -> dict[str, Word]:
        """Those of the written forms that the corpus has, in sorted order. `read_alone` adds the encoder's guesses."""

        def read(new_forms: list[str]) -> dict[str, Word]:
            found = self._words_where(f"lang = ? AND form {IN_LIST}", lang, new_forms, read_alone=read_alone)
            return {word.text: word for word in found}

        return self._kept_words[lang, read_alone].get(sorted(forms), read)

    def senses(self, keys: Iterable[str], lang: str) -> dict[str, Senses]:
        """For those of the keys that were learned from translations."""
        if not self.has_learned:
            return {}
        rows = self._db.rows(f"SELECT key, senses FROM learned WHERE lang = ? AND key {IN_LIST}", lang, list(keys))
        return {key: decode_senses(senses) for key, senses in rows}

    def words_with(self, keys: Iterable[str]) -> list[Word]:
        return self._words_where(f"key {IN_LIST}", list(keys))

    def words_starting(self, start: str) -> list[Word]:
        condition = f"key >= ? AND key < ? LIMIT {MAX_WORDS_WITH_A_START}"
        return self._words_where(condition, start, start + _LAST_CHARACTER)

    def unknown(self, lang: str, limit: int) -> list[Word]:
        """The most frequent words that have no gloss."""
        return self._words_where("is_unknown AND lang = ? ORDER BY count DESC LIMIT ?", lang, limit)

    def _words_where(self, condition: str, *values: object, read_alone: bool = True) -> list[Word]:
        meaning_column = senses_column = "NULL"
        tables = "word"
        if read_alone and self.has_meanings:
            meaning_column = "meaning"
            tables += " LEFT JOIN meaning USING (lang, form)"
        if read_alone and self.has_learned:
            senses_column = "senses"
            tables += " LEFT JOIN learned USING (lang, key)"
        sql = f"SELECT form, count, reading, {meaning_column}, {senses_column} FROM {tables} WHERE {condition}"
        words = []
        for form, count, reading, meaning, senses in self._db.rows(sql, *values):
            word = decode_word(form, count, reading)
            if meaning:
                word = _with_meaning(word, Meaning.from_json(json.loads(meaning)))
            words.append(_with_senses(word, decode_senses(senses)) if senses else word)
        return words

    def phrases(self, heads: Iterable[str], lang: str) -> dict[str, str]:
        """The lexicon's phrases that start with any of these keys, with their glosses."""
        if not self._has_phrases:
            return {}
        sql = f"SELECT key, gloss FROM phrase WHERE lang = ? AND head {IN_LIST}"
        return dict(self._db.rows(sql, lang, list(heads)))

    def phrases_meaning(self, english: str) -> list[str]:
        """The keys of the lexicon's phrases whose gloss has this word and whose first word the corpus has."""
        sql = f"""SELECT key, gloss FROM phrase
            WHERE instr(lower(gloss), ?) AND head IN (SELECT handle FROM handle)
            ORDER BY length(gloss) LIMIT {MAX_PHRASES_WITH_A_MEANING}"""
        return [key for key, gloss in self._db.rows(sql, english) if english in english_words(gloss)]

    def gazetteer_types(self, keys: Iterable[str], lang: str) -> dict[str, str]:
        """The types of those keys that are in a gazetteer."""
        sql = f"SELECT key, type FROM gazetteer WHERE lang = ? AND key {IN_LIST}"
        return dict(self._db.rows(sql, lang, list(keys)))

    def written_in_lower_case(self, keys: Iterable[str], lang: str) -> set[str]:
        """Those of the keys that the corpus often has without a capital."""
        # The plus sign makes SQLite use the index of keys, and not read all of the language's words.
        sql = f"SELECT key, form, count FROM word WHERE +lang = ? AND key {IN_LIST}"
        uses: Counter[str] = Counter()
        lower_case_uses: Counter[str] = Counter()
        for key, form, count in self._db.rows(sql, lang, list(keys)):
            uses[key] += count
            if lacks_capitals(form):
                lower_case_uses[key] += count
        return {key for key in uses if lower_case_uses[key] >= ORDINARY_LOWER_CASE_SHARE * uses[key]}

    def keys_called(self, handles: Iterable[str]) -> set[str]:
        """The keys of the words that a search may call by any of these handles."""
        return self._keys_where(f"handle {IN_LIST}", list(handles))

    def keys_called_starting(self, start: str) -> set[str]:
        return self._keys_where("handle >= ? AND handle < ?", start, start + _LAST_CHARACTER)

    def _keys_where(self, condition: str, *values: object) -> set[str]:
        rows = self._db.rows(f"SELECT key FROM handle WHERE {condition} LIMIT {MAX_KEYS_WITH_A_HANDLE}", *values)
        return {key for (key,) in rows}

    def sentences_with(
        self, groups: Sequence[Collection[KeySequence]], limit: int, offset: int = 0
    ) -> tuple[list[SentencePlace], int]:
        """A page of the sentences that have something of every group, and how many there are, up to `MAX_COUNT`."""
        if not groups or not all(groups):
            return [], 0
        query = " AND ".join(self._query_for_any(group) for group in groups)
        matching = "FROM concordance WHERE concordance MATCH ?"
        page_sql = f"SELECT * FROM sentence WHERE rowid IN (SELECT rowid {matching} LIMIT ? OFFSET ?)"
        rows = self._db.rows(page_sql, query, limit, offset)
        ((count,),) = self._db.rows(f"SELECT count(*) FROM (SELECT 1 {matching} LIMIT {MAX_SENTENCE_COUNT})", query)
        return [SentencePlace(*row) for row in rows], count

    def _query_for_any(self, group: Collection[KeySequence]) -> str:
        alternatives = " OR ".join(self._query_for(keys) for keys in group)
        return f"({alternatives})"

    def _query_for(self, keys: KeySequence) -> str:
        joiner = " + " if self.knows_word_order else " AND "
        return joiner.join(f'"{term(key)}"' for key in keys)


def encode_reading(word: Word) -> str:
    """What the `reading` column holds for a word."""
    return json.dumps([word.sounds, word.glosses, word.split, word.entity, word.doubtful], ensure_ascii=False)


def _with_meaning(word: Word, meaning: Meaning) -> Word:
    """The encoder's guess comes after a lexicon's glosses, and before the other guesses."""
    from_lexicon = [gloss for gloss in word.glosses if gloss.kind == "lexicon"]
    guesses = [gloss for gloss in word.glosses if gloss.kind != "lexicon"]
    glosses = distinct_glosses([*from_lexicon, *meaning.glosses, *guesses])
    return replace(word, glosses=glosses, near=meaning.near)


def _with_senses(word: Word, senses: Senses) -> Word:
    return replace(word, glosses=with_senses(Meaning(word.glosses, word.near), word.key, senses).glosses)


def decode_senses(stored: str) -> Senses:
    return tuple(map(Neighbour._make, json.loads(stored)))


def decode_word(form: str, count: int, reading: str) -> Word:
    sounds, stored_glosses, stored_split, entity, *later_fields = json.loads(reading)
    split = None
    if stored_split:
        prefixes, stem, suffixes = stored_split
        split = Split(tuple(prefixes), stem, tuple(suffixes))
    glosses = tuple(Gloss(*gloss) for gloss in stored_glosses if gloss[1] != _RETIRED_KIND)
    doubtful = tuple(Gloss(*gloss) for gloss in later_fields[0]) if later_fields else ()
    return Word(form, tuple(sounds), glosses=glosses, split=split, count=count, entity=entity, doubtful=doubtful)
