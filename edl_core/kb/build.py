"""Writes a KB folder from a stream of entities."""

import hashlib
import json
import math
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated

import tantivy
from pydantic import AfterValidator, Field

from edl_core.errors import EdlError
from edl_core.files import whole_folder
from edl_core.formats import Source
from edl_core.formats.records import Record, Text, read_records
from edl_core.kb import schema
from edl_core.kb.entity import Entity
from edl_core.kb.sound import is_latin, skeleton, sound
from edl_core.progress import Progress, quiet
from edl_core.romanize import romanizer
from edl_core.text import NIL, phrase_key

_FINISH = """
UPDATE entity SET popularity = scaled FROM (
    SELECT number, rank_share(count(*) OVER (ORDER BY popularity DESC), count(*) OVER ()) AS scaled FROM entity
) AS ranked WHERE ranked.number = entity.number;
CREATE INDEX name_key ON name (key);
CREATE INDEX name_skeleton ON name (skeleton) WHERE skeleton IS NOT NULL;
"""


class _Entity(Record):
    id: Text = Field(min_length=1, max_length=200, pattern=r"^\S+$")
    name: Text = Field(min_length=1)
    type: Annotated[Text, AfterValidator(lambda name: name.strip().upper())] = ""
    description: Text = ""
    popularity: float = Field(0.0, allow_inf_nan=False)
    aliases: dict[str, list[Text]] = {}
    links: tuple[str, ...] = ()


def read_entities(source: Source) -> Iterator[Entity]:
    """Entities from our JSONL form."""
    for line, record in read_records(source, _Entity):
        if record.id.startswith(NIL):
            source.refuse(f"an entity's id cannot start with {NIL}, which means “not in the KB”.", line)
        else:
            yield Entity(**dict(record))


def build_kb(entities: Iterable[Entity], folder: Path, credit: str = "", progress: Progress = quiet) -> int:
    """Index entities, and return how many there are. Of two with one id, the second adds only its names."""
    with (
        whole_folder(folder, schema.MANIFEST) as scratch,
        closing(sqlite3.connect(scratch / schema.DATABASE)) as db,
    ):
        db.executescript(schema.TABLES)
        digest = hashlib.sha256()
        for done, entity in enumerate(entities):
            if done % 2000 == 0:
                progress("Indexing entities", done, 0)
            digest.update(f"{entity.id}\t{entity.name}\n".encode())
            _add(db, entity)
        (count,) = db.execute("SELECT count(*) FROM entity").fetchone()
        if not count:
            raise EdlError("The sources hold no entities. Each line needs at least an “id” and a “name”.")
        db.create_function("rank_share", 2, lambda rank, total: 1 - math.log(rank) / math.log(total + 1))
        db.executescript(_FINISH)
        _index_sounds(db, scratch / schema.SOUNDS)
        manifest = {
            "format": schema.FORMAT,
            "version": digest.hexdigest()[:12],
            "entities": count,
            "credit": credit,
        }
        (scratch / schema.MANIFEST).write_text(json.dumps(manifest, indent=2), encoding="utf-8")
    return int(count)


def _add(db: sqlite3.Connection, entity: Entity) -> None:
    (number,) = db.execute(
        "INSERT INTO entity VALUES (NULL, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET id = id RETURNING number",
        (entity.id, entity.name, entity.type, entity.description, entity.popularity, " ".join(entity.links)),
    ).fetchone()
    # Only the main name and English aliases are matched by sound: every language's would match anything.
    heard = [entity.name, *entity.aliases.get("en", []), *entity.aliases.get("eng", [])]
    rows = {}
    for name in dict.fromkeys([*heard, *(alias for names in entity.aliases.values() for alias in names)]):
        if (key := phrase_key(name)) and key not in rows:
            spoken = sound(name if is_latin(name) else romanizer.text(name, "")) if name in heard else ""
            rows[key] = (number, key, name == entity.name, spoken or None, skeleton(spoken) or None)
    db.executemany("INSERT INTO name VALUES (?, ?, ?, ?, ?)", rows.values())


def _index_sounds(db: sqlite3.Connection, folder: Path) -> None:
    folder.mkdir()
    writer = tantivy.Index(schema.sound_schema(), str(folder)).writer(num_threads=1)
    for row, spoken in db.execute("SELECT rowid, sound FROM name WHERE sound IS NOT NULL"):
        document = tantivy.Document(grams=" ".join(schema.grams(spoken)))
        document.add_unsigned("name", row)
        writer.add_document(document)
    writer.commit()
    writer.wait_merging_threads()
