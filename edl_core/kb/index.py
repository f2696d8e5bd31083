"""Looks entities up in a KB folder. Ranking them in context is the linker's job."""

from collections.abc import Iterable
from pathlib import Path

import tantivy
from rapidfuzz.distance import Indel

from edl_core.files import ReadOnlyDatabase, read_manifest
from edl_core.kb import schema
from edl_core.kb.entity import Entity, Match
from edl_core.kb.sound import similarity, skeleton, sound

ALIAS = 0.96
"""An alias counts for a little less than the entity's own name."""

_ENTITY = "e.id, e.name, e.type, e.description, e.popularity"
_NAMES = f"SELECT n.is_main, n.sound, {_ENTITY} FROM name n JOIN entity e ON e.number = n.entity"


class KnowledgeBase:
    def __init__(self, folder: Path) -> None:
        manifest = read_manifest(folder / schema.MANIFEST, "knowledge base", schema.FORMAT)
        self.version: str = manifest["version"]
        self.size: int = manifest["entities"]
        self._db = ReadOnlyDatabase(folder / schema.DATABASE)
        index = tantivy.Index.open(str(folder / schema.SOUNDS))
        index.config_reader("manual")
        self._schema, self._searcher = index.schema, index.searcher()

    def get(self, ids: Iterable[str]) -> dict[str, Entity]:
        rows = self._db.rows(f"SELECT {_ENTITY} FROM entity e WHERE id IN (SELECT value FROM json_each(?))", list(ids))
        return {row[0]: Entity(*row) for row in rows}

    def most_popular(self, type: str, limit: int) -> list[Entity]:
        sql = f"SELECT {_ENTITY} FROM entity e WHERE type = ? ORDER BY popularity DESC, number LIMIT ?"
        return [Entity(*row) for row in self._db.rows(sql, type, limit)]

    def named(self, key: str, limit: int = 30) -> list[Match]:
        """Entities with exactly this `phrase_key` for a name or an alias, the most popular first."""
        rows = self._db.rows(f"{_NAMES} WHERE n.key = ? ORDER BY e.popularity DESC LIMIT ?", key, limit)
        return [Match(Entity(*entity), 1.0 if is_main else ALIAS) for is_main, _, *entity in rows]

    def starting_with(self, key: str, limit: int = 10) -> list[Entity]:
        """The most popular entities whose own name starts so, for a search that is still being typed."""
        sql = f"{_NAMES} WHERE n.key > ? AND n.key < ? AND n.is_main ORDER BY e.popularity DESC LIMIT ?"
        return [Entity(*row[2:]) for row in self._db.rows(sql, key, key + "\U0010ffff", limit)]

    def with_skeleton(self, consonants: str, limit: int = 40) -> list[tuple[Entity, str]]:
        """The most popular entities with a name of this `skeleton`, each with that name's sound."""
        rows = self._db.rows(f"{_NAMES} WHERE n.skeleton = ? ORDER BY e.popularity DESC LIMIT ?", consonants, limit)
        return [(Entity(*entity), spoken) for _, spoken, *entity in rows]

    def sounding_like(self, latin: str, limit: int = 30) -> list[Match]:
        """Entities whose names sound like a Latin spelling or a romanization, best first."""
        spoken = sound(latin)[:100]
        terms = [tantivy.Query.term_query(self._schema, "grams", gram, "freq") for gram in set(schema.grams(spoken))]
        query = tantivy.Query.boolean_query([(tantivy.Occur.Should, term) for term in terms])
        hits = [address for _, address in self._searcher.search(query, 200, count=False).hits]
        numbers = self._searcher.fast_field_values("name", hits)
        rows = self._db.rows(f"{_NAMES} WHERE n.rowid IN (SELECT value FROM json_each(?))", numbers)
        rows += self._db.rows(f"{_NAMES} WHERE n.skeleton = ? ORDER BY e.popularity DESC LIMIT 100", skeleton(spoken))
        return _closest(spoken, rows, limit)


def _closest(spoken: str, rows: list[tuple], limit: int) -> list[Match]:
    """Shortlist with a quick measure and popularity, then compare the shortlist with care."""
    shortlist = sorted(
        set(rows), key=lambda row: (-Indel.normalized_similarity(spoken, row[1]) - 0.3 * row[-1], row[2])
    )
    matches = [
        Match(Entity(*entity), similarity(spoken, name) * (1.0 if is_main else ALIAS))
        for is_main, name, *entity in shortlist[:limit]
    ]
    return sorted(matches, key=lambda match: -match.similarity)
