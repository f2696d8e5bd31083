"""Looks entities up in a KB folder. Ranking them in context is the linker's job."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import tantivy

from edl_core.errors import EdlError
from edl_core.files import IN_LIST, ReadOnlyDatabase, read_manifest
from edl_core.kb import schema
from edl_core.kb.entity import Entity, Match
from edl_core.kb.terms import Term

ALIAS = 0.96
"""An alias counts for a little less than the entity's own name."""

_MAX_GRAMS = 50
_ENTITY = "e.id, e.name, e.type, e.description, e.popularity"
_FROM_NAMES = "FROM name n JOIN entity e ON e.number = n.entity"
_NAMES = f"SELECT n.key, n.is_main, n.langs, n.uses, e.id, e.type, e.popularity {_FROM_NAMES}"


class Named(NamedTuple):
    """One name of an entity."""

    key: str
    is_main: bool
    langs: str
    """Separated by spaces."""
    uses: int
    id: str
    type: str
    popularity: float


class KnowledgeBase:
    def __init__(self, folder: Path) -> None:
        manifest = read_manifest(folder / schema.MANIFEST, "knowledge base", schema.FORMAT)
        try:
            self.version: str = manifest["version"]
            self.size: int = manifest["entities"]
            self.types: dict[str, int] = manifest["types"]
            self.credit: str = manifest["credit"]
            self._db = ReadOnlyDatabase(folder / schema.DATABASE)
            index = tantivy.Index.open(str(folder / schema.FUZZY))
        except (KeyError, ValueError, OSError) as error:
            raise EdlError(f"The knowledge base in {folder} is damaged. Build it again.") from error
        index.config_reader("manual")
        self._schema, self._searcher = index.schema, index.searcher()

    def get(self, ids: Iterable[str]) -> dict[str, Entity]:
        """By the id asked for, which may be the entity's id in another source."""
        wanted, whole = list(ids), f"{_ENTITY}, e.text, e.links"
        rows = self._db.rows(f"SELECT e.id, {whole} FROM entity e WHERE e.id {IN_LIST}", wanted)
        if len(rows) < len(wanted):
            joined = "FROM other_id o JOIN entity e ON e.number = o.entity"
            rows += self._db.rows(f"SELECT o.id, {whole} {joined} WHERE o.id {IN_LIST}", wanted)
        return {asked: replace(Entity(*told), links=tuple(links.split())) for asked, *told, links in rows}

    def other_ids(self, id: str) -> list[str]:
        sql = "SELECT o.id FROM other_id o JOIN entity e ON e.number = o.entity WHERE e.id = ?"
        return [other for (other,) in self._db.rows(sql, id)]

    def has_name(self, id: str, key: str) -> bool:
        """Whether this `phrase_key` is the entity's name or one of its aliases."""
        return bool(self._db.rows(f"SELECT 1 {_FROM_NAMES} WHERE n.key = ? AND e.id = ?", key, id))

    def with_main_name(self, key: str, limit: int) -> list[Entity]:
        sql = f"SELECT {_ENTITY} {_FROM_NAMES} WHERE n.key = ? AND n.is_main ORDER BY n.entity LIMIT ?"
        return [Entity(*row) for row in self._db.rows(sql, key, limit)]

    def most_popular(self, type: str, limit: int) -> list[Entity]:
        sql = f"SELECT {_ENTITY} FROM entity e WHERE type = ? ORDER BY number LIMIT ?"
        return [Entity(*row) for row in self._db.rows(sql, type, limit)]

    def main_keys(self, limit: int) -> list[str]:
        return [key for (key,) in self._db.rows("SELECT key FROM name WHERE is_main LIMIT ?", limit)]

    def entities_by_alias(self, key: str, limit: int = 30) -> list[Match]:
        """Entities with exactly this `phrase_key` for a name or an alias, the most popular first."""
        sql = f"SELECT n.is_main, {_ENTITY} {_FROM_NAMES} WHERE n.key = ? ORDER BY n.entity LIMIT ?"
        return [
            Match(Entity(*entity), 1.0 if is_main else ALIAS) for is_main, *entity in self._db.rows(sql, key, limit)
        ]

    def starting_with(self, key: str, limit: int = 10) -> list[Entity]:
        """The most popular entities with a name that starts so, for a search that is still being typed."""
        begun = "SELECT entity FROM name WHERE key > ? AND key < ? LIMIT 20000"
        sql = (
            f"SELECT {_ENTITY} FROM entity e WHERE number IN (SELECT DISTINCT entity FROM ({begun}) ORDER BY 1 LIMIT ?)"
        )
        return [Entity(*row) for row in self._db.rows(sql, key, key + "\U0010ffff", limit)]

    def with_skeleton(self, consonants: str, limit: int = 40) -> list[tuple[Entity, str]]:
        """The most popular entities with an English name of this `skeleton`, each with that name's sound."""
        sql = f"SELECT n.sound, {_ENTITY} {_FROM_NAMES} WHERE n.skeleton = ? ORDER BY n.entity LIMIT ?"
        return [(Entity(*entity), spoken) for spoken, *entity in self._db.rows(sql, consonants, limit)]

    def exact_names(self, key: str, limit: int) -> list[Named]:
        return self._names("n.key = ? ORDER BY n.entity LIMIT ?", key, limit)

    def names_by_skeleton(self, consonants: str, limit: int) -> list[Named]:
        return self._names("n.skeleton = ? ORDER BY n.entity LIMIT ?", consonants, limit)

    def fuzzy_names(self, keys: Iterable[str], limit: int) -> list[Named]:
        """The names that share the most trigrams with these spellings of one name."""
        counts = Counter(gram for key in keys for gram in set(schema.grams(key[:60])))
        terms = [
            tantivy.Query.boost_query(tantivy.Query.term_query(self._schema, "grams", gram, "freq"), count)
            for gram, count in sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))[:_MAX_GRAMS]
        ]
        query = tantivy.Query.boolean_query([(tantivy.Occur.Should, term) for term in terms])
        hits = [address for _, address in self._searcher.search(query, limit, count=False).hits]
        return self._names(f"n.rowid {IN_LIST}", self._searcher.fast_field_values("name", hits))

    def _names(self, where: str, *values: Any) -> list[Named]:
        return list(map(Named._make, self._db.rows(f"{_NAMES} WHERE {where}", *values)))

    def word_counts(self, words: Iterable[str]) -> dict[str, int]:
        """How many entities have each word in a name, if several do."""
        return dict(self._db.rows(f"SELECT * FROM word WHERE word {IN_LIST}", list(words)))

    def pairs(self, script: str, lang: str, limit: int, own: bool) -> list[tuple[str, str, str]]:
        """(language, name, English name) in a script: in this language, or else in the others."""
        where = "lang = ?" if own else "lang != ?"
        sql = f"SELECT lang, name, english FROM pair WHERE script = ? AND {where} ORDER BY rowid LIMIT ?"
        return self._db.rows(sql, script, lang, limit)

    def terms(self, words: Iterable[str]) -> dict[str, Term]:
        rows = self._db.rows(f"SELECT * FROM term WHERE word {IN_LIST}", list(words))
        return {word: Term(rarity, np.frombuffer(vector, dtype=np.float32)) for word, rarity, vector in rows}
