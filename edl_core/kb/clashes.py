"""Keeps apart the entities to which two sources of one KB give the same id, as two sheets do that count from 1."""

import json
import sqlite3
from collections import Counter
from collections.abc import Collection
from itertools import chain

from edl_core.kb.entity import Entity
from edl_core.kb.identity import name_key, types_agree
from edl_core.kb.ids import is_global, qualified
from edl_core.text import phrase_key

_COLUMNS_WITH_IDS = (("part", "id"), ("claim", "id"), ("link", "id"), ("link", "target"))


def separate(db: sqlite3.Connection, sources: Collection[int]) -> Counter[int]:
    """In the staged facts of these sources. The first keeps the id. Returns how many ids each other one gave up."""
    if len(sources) < 2:
        return Counter()
    named = f"FROM part WHERE name != '' AND source IN ({', '.join(map(str, sources))})"
    db.execute(f"CREATE TABLE shared AS SELECT id {named} GROUP BY id HAVING min(source) != max(source)")
    parts: dict[str, dict[int, Entity]] = {}
    rows = db.execute(f"SELECT source, id, name, type, description, aliases {named} AND id IN shared ORDER BY rowid")
    for source, id, name, type, description, aliases in rows:
        if not is_global(id):
            entity = Entity(id, name, type, description, aliases=json.loads(aliases or "{}"))
            parts.setdefault(id, {}).setdefault(source, entity)

    changes = []
    for id, by_source in parts.items():
        new_ids = _ids_apart(by_source)
        changes += [(source, id, new_id) for source, new_id in new_ids.items() if new_id != id]
    db.execute("CREATE TABLE apart (source, old, new, PRIMARY KEY (source, old))")
    db.executemany("INSERT INTO apart VALUES (?, ?, ?)", changes)
    for table, column in _COLUMNS_WITH_IDS:
        is_changed = f"apart.source = {table}.source AND apart.old = {table}.{column}"
        db.execute(f"UPDATE {table} SET {column} = apart.new FROM apart WHERE {is_changed}")
    return Counter(source for source, _, _ in changes)


def _ids_apart(by_source: dict[int, Entity]) -> dict[int, str]:
    """The id that each source's entity gets. Those that are recognisably the same share one."""
    distinct: dict[str, Entity] = {}
    ids = {}
    for source, entity in by_source.items():
        unused_id = qualified(entity) if distinct else entity.id
        ids[source] = next((id for id, earlier in distinct.items() if _is_same(earlier, entity)), unused_id)
        distinct.setdefault(ids[source], entity)
    return ids


def _is_same(first: Entity, second: Entity) -> bool:
    return types_agree(first, second) and bool(_keys(first) & _keys(second))


def _keys(entity: Entity) -> set[str]:
    aliases = chain.from_iterable(entity.aliases.values())
    return {name_key(entity), *map(phrase_key, aliases)} - {""}
