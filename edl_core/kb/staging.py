"""Merges the facts of a KB's sources in a scratch database, so that memory does not grow with them."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from edl_core.kb import clashes
from edl_core.kb.entity import NO_ENTITY, Anchor, Class, Entity, Fact, Instance, Likely
from edl_core.kb.ids import is_global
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
_CLAIMED = (("part", "id"), ("link", "id"), ("link", "target"), ("anchor", "id"), ("instance", "id"), ("likely", "id"))
_MAX_DEPTH = 15

# An id goes to the first entity that claims it. Wikidata's ids are never given up, so a claim on one is turned round.
_CLAIMS = """
CREATE TABLE same (other PRIMARY KEY, id) WITHOUT ROWID;
CREATE TABLE item AS SELECT DISTINCT id FROM part WHERE id GLOB 'Q[0-9]*'; CREATE UNIQUE INDEX item_id ON item (id);
UPDATE claim SET other = id, id = other WHERE other IN item AND id NOT IN item;
INSERT OR IGNORE INTO same SELECT other, id FROM claim WHERE other != id ORDER BY id NOT IN item, rowid;
"""
_FOLLOW = "UPDATE same SET id = next.id FROM same AS next WHERE next.other = same.id;"

# Of an entity's classes, the one nearest to a root decides; then the more specific type.
_PRIORITY = f"instr('{NO_ENTITY} PER GPE ORG FAC LOC', type)"
_TYPES = f"""
CREATE TABLE typed (id PRIMARY KEY, type) WITHOUT ROWID;
INSERT OR IGNORE INTO typed SELECT id, type FROM part WHERE type != '' ORDER BY rowid;
INSERT OR IGNORE INTO typed SELECT i.id, type FROM instance i JOIN rooted r ON r.class = i.class
    ORDER BY type = 'LOC', depth, {_PRIORITY};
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
) WHERE votes >= 2 AND votes >= 0.8 * total;
INSERT OR IGNORE INTO typed SELECT id, type FROM instance JOIN learned USING (class);
"""

# Popularity is comparable only within a source. Links to an entity break ties, and are all that Wikipedia has.
_RANKS = f"""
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
_MERGED = """
SELECT number, id, rank, (SELECT type FROM typed WHERE typed.id = r.id),
    (SELECT json_group_array(json_array(name, description, text, aliases, is_own))
        FROM part WHERE part.id = r.id),
    (SELECT json_group_array(DISTINCT target) FROM link JOIN ranked t ON t.id = target
        WHERE link.id = r.id AND target != r.id),
    (SELECT json_group_array(json_array(lang, text, uses)) FROM anchored WHERE anchored.id = r.id)
FROM ranked r ORDER BY number
"""


class MergedEntity(NamedTuple):
    number: int
    """From 1, in order of popularity."""
    rank: int
    entity: Entity
    anchors: list[tuple[str, str, int]]
    """Language, text, and how many links have it."""


def stage(db: sqlite3.Connection, sources: Iterable[Iterable[Fact]], progress: Progress) -> tuple[int, Counter[int]]:
    """Take in every fact. Returns how many entities they make, and how many ids of each source had to be changed."""
    db.executescript(_TABLES)
    sources_with_local_ids = set()
    for number, facts in enumerate(sources):
        for fact in facts:
            _add(db, number, fact)
            if isinstance(fact, Entity) and not is_global(fact.id):
                sources_with_local_ids.add(number)
    progress("Merging the sources", 0, 0)
    changed_ids = clashes.separate(db, sources_with_local_ids)
    db.executescript(_CLAIMS + _FOLLOW * 3)
    db.execute("DELETE FROM same WHERE id IN (SELECT other FROM same)")  # ids that claim each other stay apart
    db.execute("ALTER TABLE part ADD is_own DEFAULT 1")
    db.execute("UPDATE part SET is_own = 0 WHERE id IN (SELECT other FROM same)")
    for table, column in _CLAIMED:
        db.execute(f"UPDATE {table} SET {column} = same.id FROM same WHERE same.other = {table}.{column}")
    progress("Finding types", 0, 0)
    _descend(db)
    db.executescript(_TYPES)
    progress("Ranking entities", 0, 0)
    db.executescript(_RANKS)
    return int(db.execute("SELECT count(*) FROM ranked").fetchone()[0]), changed_ids


def _add(db: sqlite3.Connection, source: int, fact: Fact) -> None:
    if not isinstance(fact, Entity):
        table = {Anchor: "anchor", Instance: "instance", Class: "class", Likely: "likely"}[type(fact)]
        db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(fact))})", fact)
        return
    aliases = json.dumps(fact.aliases, ensure_ascii=False) if fact.aliases else ""
    told = fact.name, fact.type, fact.description[:200], fact.popularity, fact.text[:600], aliases, fact.needs_type
    db.execute("INSERT INTO part VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", (fact.id, source, *told))
    if fact.links:
        db.executemany("INSERT INTO link VALUES (?, ?, ?)", ((fact.id, source, target) for target in fact.links))
    if others := [(other, fact.id, source) for other in fact.same_as if other != fact.id]:
        db.executemany("INSERT INTO claim VALUES (?, ?, ?)", others)


def _descend(db: sqlite3.Connection) -> None:
    """Give each class the type of its nearest root."""
    db.executescript("""
        CREATE TABLE rooted (class PRIMARY KEY, type, depth) WITHOUT ROWID;
        INSERT OR IGNORE INTO rooted SELECT id, type, 0 FROM class WHERE type != '';
        CREATE INDEX class_parent ON class (parent);
    """)
    below = "SELECT c.id, r.type AS type, depth + 1 FROM rooted r JOIN class c ON c.parent = r.class WHERE depth = ?"
    for depth in range(_MAX_DEPTH):
        db.execute(f"INSERT OR IGNORE INTO rooted SELECT * FROM ({below}) ORDER BY {_PRIORITY}", (depth,))


def merged(db: sqlite3.Connection) -> Iterator[MergedEntity]:
    """Each entity whole. Its name and description are from the source whose id it has, or else the first."""
    for number, id, rank, type, parts, links, anchors in db.execute(_MERGED):
        own: list[Any] = sorted(json.loads(parts), key=lambda part: not part[4])
        name, description, text = (next((part[i] for part in own if part[i]), "") for i in range(3))
        aliases: dict[str, list[str]] = {"eng": [part[0] for part in own[1:] if part[0].isascii()]}
        for lang, names in (pair for part in own if part[3] for pair in json.loads(part[3]).items()):
            aliases.setdefault(lang, []).extend(names)
        # A topic with no English name is shown under its longest one in Latin letters.
        name = name or max(
            (alias for names in aliases.values() for alias in names), key=lambda a: (a.isascii(), len(a)), default=id
        )
        entity = Entity(id, name, type or "", description, 0.0, text, tuple(json.loads(links)), aliases)
        yield MergedEntity(number, rank, entity, json.loads(anchors))


def other_ids(db: sqlite3.Connection) -> Iterator[tuple[str, int]]:
    return db.execute("SELECT other, number FROM same JOIN ranked USING (id) ORDER BY other")
