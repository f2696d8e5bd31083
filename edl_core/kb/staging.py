"""Merges the facts of a KB's sources in a scratch database, so that memory does not grow with them.

A *part* is what one source says about an entity in one place. A *claim* is an id that a part lists in its `same_as`.
"""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from edl_core.kb import clashes
from edl_core.kb.entity import NO_ENTITY, Anchor, Class, Entity, Fact, Instance, LikelyType
from edl_core.kb.ids import is_global
from edl_core.kb.schema import LONGEST_DESCRIPTION, LONGEST_TEXT
from edl_core.progress import Progress

_TABLES = """
PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -200000; PRAGMA temp_store = FILE;
CREATE TABLE part (id, source, name, type, description, popularity, text, aliases, needs_type);
CREATE TABLE link (id, source, target);
CREATE TABLE claim (other, id, source);
CREATE TABLE anchor (id, lang, text);
CREATE TABLE instance (id, class);
CREATE TABLE class (id, parent, type);
CREATE TABLE likely (id, type);
"""
_TABLE_FOR_FACT = {Anchor: "anchor", Instance: "instance", Class: "class", LikelyType: "likely"}
_COLUMNS_WITH_IDS = (
    ("part", "id"),
    ("link", "id"),
    ("link", "target"),
    ("anchor", "id"),
    ("instance", "id"),
    ("likely", "id"),
)
_MAX_CLASS_DEPTH = 15
_CLAIM_CHAIN_ROUNDS = 3
"""An entity may claim one that claims another. Each round follows such chains further."""
_MIN_INFOBOX_VOTES = 2
_MIN_INFOBOX_AGREEMENT = 0.8

# An id goes to the first entity that claims it. Wikidata's ids are never given up, so a claim on one is turned round.
# The table `same` then has, for each id that is given up, the id that it leads to.
_SETTLE_CLAIMS = """
CREATE TABLE same (other PRIMARY KEY, id) WITHOUT ROWID;
CREATE TABLE item AS SELECT DISTINCT id FROM part WHERE id GLOB 'Q[0-9]*'; CREATE UNIQUE INDEX item_id ON item (id);
UPDATE claim SET other = id, id = other WHERE other IN item AND id NOT IN item;
INSERT OR IGNORE INTO same SELECT other, id FROM claim WHERE other != id ORDER BY id NOT IN item, rowid;
"""
_FOLLOW_CLAIM_CHAINS = "UPDATE same SET id = next.id FROM same AS next WHERE next.other = same.id;"

# The first type that an entity gets is kept. Of its classes, those of type LOC come last; otherwise the one nearest
# to a root decides, and then the more specific type.
_TYPE_PRIORITY = f"instr('{NO_ENTITY} PER GPE ORG FAC LOC', type)"
_FIND_TYPES = f"""
CREATE TABLE typed (id PRIMARY KEY, type) WITHOUT ROWID;
INSERT OR IGNORE INTO typed SELECT id, type FROM part WHERE type != '' ORDER BY rowid;
INSERT OR IGNORE INTO typed SELECT i.id, type FROM instance i JOIN rooted r ON r.class = i.class
    ORDER BY type = 'LOC', depth, {_TYPE_PRIORITY};
INSERT OR IGNORE INTO typed SELECT id, type FROM likely ORDER BY rowid;
-- An article has the type of its namesakes in other sources, if they agree.
CREATE TABLE article AS SELECT id, name, source FROM part
    WHERE id GLOB '*wiki:*' AND name != '' AND id NOT IN (SELECT id FROM typed);
CREATE INDEX article_name ON article (name);
INSERT OR IGNORE INTO typed SELECT a.id, min(t.type)
    FROM part p JOIN article a ON a.name = p.name AND a.source != p.source
    JOIN typed t ON t.id = p.id GROUP BY a.id HAVING count(DISTINCT t.type) = 1 AND min(t.type) != '{NO_ENTITY}';
-- An infobox whose typed pages agree passes their type on to its other pages.
CREATE TABLE learned AS SELECT class, type FROM (
    SELECT class, type, count(*) AS votes, sum(count(*)) OVER (PARTITION BY class) AS total
    FROM instance JOIN typed USING (id) WHERE class GLOB '*:Template:*' GROUP BY class, type
) WHERE votes >= {_MIN_INFOBOX_VOTES} AND votes >= {_MIN_INFOBOX_AGREEMENT} * total;
INSERT OR IGNORE INTO typed SELECT id, type FROM instance JOIN learned USING (class);
"""

# Popularity is comparable only within a source. Links to an entity break ties, and are all that Wikipedia has.
_RANK_ENTITIES = f"""
CREATE INDEX part_id ON part (id); CREATE INDEX link_id ON link (id);
CREATE TABLE inbound AS SELECT target AS id, source, count(*) AS links FROM link GROUP BY target, source;
CREATE UNIQUE INDEX inbound_id ON inbound (id, source);
CREATE TABLE standing AS
SELECT id, count(*) OVER (PARTITION BY source ORDER BY amount DESC, coalesce(links, 0) DESC) AS rank
FROM (
    SELECT id, source, sum(popularity) AS amount FROM part LEFT JOIN typed USING (id)
    WHERE coalesce(typed.type, '') != '{NO_ENTITY}' AND (typed.type IS NOT NULL OR NOT needs_type)
    GROUP BY id, source HAVING max(name != '' OR popularity > 0 AND aliases != '')
) LEFT JOIN inbound USING (id, source);
CREATE TABLE ranked (number INTEGER PRIMARY KEY, id UNIQUE, rank);
INSERT INTO ranked SELECT NULL, id, min(rank) FROM standing GROUP BY id ORDER BY 3, id;
CREATE TABLE anchored AS SELECT id, lang, text, count(*) AS uses FROM anchor GROUP BY id, lang, text;
CREATE INDEX anchored_id ON anchored (id);
"""
_SELECT_MERGED = """
SELECT number, id, rank, (SELECT type FROM typed WHERE typed.id = r.id),
    (SELECT json_group_array(json_array(name, description, text, aliases, kept_its_id))
        FROM part WHERE part.id = r.id),
    (SELECT json_group_array(DISTINCT target) FROM link JOIN ranked t ON t.id = target
        WHERE link.id = r.id AND target != r.id),
    (SELECT json_group_array(json_array(lang, text, uses)) FROM anchored WHERE anchored.id = r.id)
FROM ranked r ORDER BY number
"""


class Staged(NamedTuple):
    entity_count: int
    clashes_by_source: Counter[int]
    """By the source's position, how many of its ids had to be changed."""


class AnchorText(NamedTuple):
    lang: str
    text: str
    uses: int
    """How many links to the entity have it."""


class MergedEntity(NamedTuple):
    number: int
    """From 1, in order of popularity."""
    rank: int
    """Its best rank in any one source. Entities may share a rank."""
    entity: Entity
    anchors: list[AnchorText]


class _Part(NamedTuple):
    name: str
    description: str
    text: str
    aliases_json: str
    kept_its_id: bool


def stage(db: sqlite3.Connection, sources: Iterable[Iterable[Fact]], progress: Progress) -> Staged:
    """Takes in every fact, and then merges, types and ranks the entities."""
    db.executescript(_TABLES)
    sources_with_local_ids = set()
    for position, facts in enumerate(sources):
        for fact in facts:
            if not isinstance(fact, Entity):
                placeholders = ", ".join("?" for _ in fact)
                db.execute(f"INSERT INTO {_TABLE_FOR_FACT[type(fact)]} VALUES ({placeholders})", fact)
                continue
            _add_part(db, position, fact)
            if not is_global(fact.id):
                sources_with_local_ids.add(position)

    progress("Merging the sources", 0, 0)
    clashes_by_source = clashes.separate(db, sources_with_local_ids)
    _merge_claimed_ids(db)
    progress("Finding types", 0, 0)
    _type_classes(db)
    db.executescript(_FIND_TYPES)
    progress("Ranking entities", 0, 0)
    db.executescript(_RANK_ENTITIES)
    (entity_count,) = db.execute("SELECT count(*) FROM ranked").fetchone()
    return Staged(entity_count=entity_count, clashes_by_source=clashes_by_source)


def _add_part(db: sqlite3.Connection, source: int, entity: Entity) -> None:
    aliases_json = json.dumps(entity.aliases, ensure_ascii=False) if entity.aliases else ""
    row = (
        entity.id,
        source,
        entity.name,
        entity.type,
        entity.description[:LONGEST_DESCRIPTION],
        entity.popularity,
        entity.text[:LONGEST_TEXT],
        aliases_json,
        entity.needs_type,
    )
    db.execute("INSERT INTO part VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
    links = [(entity.id, source, target) for target in entity.links]
    if links:
        db.executemany("INSERT INTO link VALUES (?, ?, ?)", links)
    claims = [(other, entity.id, source) for other in entity.same_as if other != entity.id]
    if claims:
        db.executemany("INSERT INTO claim VALUES (?, ?, ?)", claims)


def _merge_claimed_ids(db: sqlite3.Connection) -> None:
    """Replaces each claimed id, wherever it is used, with the id of the entity that claims it."""
    db.executescript(_SETTLE_CLAIMS)
    for _ in range(_CLAIM_CHAIN_ROUNDS):
        db.executescript(_FOLLOW_CLAIM_CHAINS)
    # Ids that claim each other stay apart.
    db.execute("DELETE FROM same WHERE id IN (SELECT other FROM same)")
    db.execute("ALTER TABLE part ADD kept_its_id DEFAULT 1")
    db.execute("UPDATE part SET kept_its_id = 0 WHERE id IN (SELECT other FROM same)")
    for table, column in _COLUMNS_WITH_IDS:
        db.execute(f"UPDATE {table} SET {column} = same.id FROM same WHERE same.other = {table}.{column}")


def _type_classes(db: sqlite3.Connection) -> None:
    """Gives each class the type of its nearest root, which is a class whose source gave it a type."""
    db.executescript("""
        CREATE TABLE rooted (class PRIMARY KEY, type, depth) WITHOUT ROWID;
        INSERT OR IGNORE INTO rooted SELECT id, type, 0 FROM class WHERE type != '';
        CREATE INDEX class_parent ON class (parent);
    """)
    children = "SELECT c.id, r.type AS type, depth + 1 FROM rooted r JOIN class c ON c.parent = r.class WHERE depth = ?"
    for depth in range(_MAX_CLASS_DEPTH):
        db.execute(f"INSERT OR IGNORE INTO rooted SELECT * FROM ({children}) ORDER BY {_TYPE_PRIORITY}", (depth,))


def merged_entities(db: sqlite3.Connection) -> Iterator[MergedEntity]:
    """Each entity whole. Its name and description are from the source whose id it has, or else from the first."""
    for number, id, rank, type, parts_json, links_json, anchors_json in db.execute(_SELECT_MERGED):
        parts = [_Part(*fields) for fields in json.loads(parts_json)]
        parts.sort(key=lambda part: not part.kept_its_id)
        aliases = _merged_aliases(parts)
        entity = Entity(
            id=id,
            name=_first_filled(part.name for part in parts) or _name_among(aliases, default=id),
            type=type or "",
            description=_first_filled(part.description for part in parts),
            text=_first_filled(part.text for part in parts),
            links=tuple(json.loads(links_json)),
            aliases=aliases,
        )
        anchors = [AnchorText(*fields) for fields in json.loads(anchors_json)]
        yield MergedEntity(number=number, rank=rank, entity=entity, anchors=anchors)


def _first_filled(texts: Iterable[str]) -> str:
    return next(filter(None, texts), "")


def _merged_aliases(parts: list[_Part]) -> dict[str, list[str]]:
    """The later parts' names count as English aliases, if they look English."""
    aliases = {"eng": [part.name for part in parts[1:] if part.name.isascii()]}
    for part in parts:
        if part.aliases_json:
            for lang, names in json.loads(part.aliases_json).items():
                aliases.setdefault(lang, []).extend(names)
    return aliases


def _name_among(aliases: dict[str, list[str]], default: str) -> str:
    """An entity with no English name is shown under its longest alias, if possible one in plain Latin letters."""
    all_aliases = chain.from_iterable(aliases.values())
    return max(all_aliases, key=lambda alias: (alias.isascii(), len(alias)), default=default)


def other_ids(db: sqlite3.Connection) -> Iterator[tuple[str, int]]:
    """Each id that was given up, with the number of the entity that it leads to."""
    return db.execute("SELECT other, number FROM same JOIN ranked USING (id) ORDER BY other")
