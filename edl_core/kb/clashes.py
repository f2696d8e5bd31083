"""Keeps apart the entities to which two sources of one KB give the same id, as two sheets do that count from 1."""

import json
import sqlite3
from collections import Counter
from collections.abc import Collection
from itertools import chain
from typing import NamedTuple

from edl_core.kb.entity import Entity
from edl_core.kb.identity import name_key, types_agree
from edl_core.kb.ids import is_global, qualified
from edl_core.text import phrase_key

_COLUMNS_WITH_IDS = (("part", "id"), ("claim", "id"), ("link", "id"), ("link", "target"))


class _IdChange(NamedTuple):
    source: int
    old_id: str
    new_id: str


def separate(db: sqlite3.Connection, sources: Collection[int]) -> Counter[int]:
    """Changes the clashing ids in the staged facts of these sources. The first source that has an id keeps it.

    Returns how many ids each other source gave up.
    """
    if len(sources) < 2:
        return Counter()
    changes = []
    for shared_id, entities_by_source in _entities_with_shared_ids(db, sources).items():
        for source, new_id in _distinct_ids(entities_by_source).items():
            if new_id != shared_id:
                changes.append(_IdChange(source=source, old_id=shared_id, new_id=new_id))
    _change_ids(db, changes)
    return Counter(change.source for change in changes)


def _entities_with_shared_ids(db: sqlite3.Connection, sources: Collection[int]) -> dict[str, dict[int, Entity]]:
    """By id and then by source, for the ids that are not global and that several of the sources have."""
    source_list = ", ".join(map(str, sources))
    named_parts = f"FROM part WHERE name != '' AND source IN ({source_list})"
    db.execute(f"CREATE TABLE shared AS SELECT id {named_parts} GROUP BY id HAVING min(source) != max(source)")
    sql = f"SELECT source, id, name, type, description, aliases {named_parts} AND id IN shared ORDER BY rowid"
    entities: dict[str, dict[int, Entity]] = {}
    for source, id, name, type, description, aliases in db.execute(sql):
        if not is_global(id):
            entity = Entity(id=id, name=name, type=type, description=description, aliases=json.loads(aliases or "{}"))
            entities.setdefault(id, {}).setdefault(source, entity)
    return entities


def _distinct_ids(entities_by_source: dict[int, Entity]) -> dict[int, str]:
    """The id that each source's entity gets. Those that are recognisably the same share one."""
    earlier_by_id: dict[str, Entity] = {}
    ids_by_source = {}
    for source, entity in entities_by_source.items():
        id = _id_among(earlier_by_id, entity)
        ids_by_source[source] = id
        earlier_by_id.setdefault(id, entity)
    return ids_by_source


def _id_among(earlier_by_id: dict[str, Entity], entity: Entity) -> str:
    if not earlier_by_id:
        return entity.id
    for id, earlier in earlier_by_id.items():
        if types_agree(earlier, entity) and _name_keys(earlier) & _name_keys(entity):
            return id
    return qualified(entity)


def _name_keys(entity: Entity) -> set[str]:
    aliases = chain.from_iterable(entity.aliases.values())
    return {name_key(entity), *map(phrase_key, aliases)} - {""}


def _change_ids(db: sqlite3.Connection, changes: list[_IdChange]) -> None:
    db.execute("CREATE TABLE id_change (source, old, new, PRIMARY KEY (source, old))")
    db.executemany("INSERT INTO id_change VALUES (?, ?, ?)", changes)
    for table, column in _COLUMNS_WITH_IDS:
        is_changed = f"id_change.source = {table}.source AND id_change.old = {table}.{column}"
        db.execute(f"UPDATE {table} SET {column} = id_change.new FROM id_change WHERE {is_changed}")
