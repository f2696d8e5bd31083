"""Writes a KB folder from the facts of its sources."""

import hashlib
import json
import math
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

import tantivy

from edl_core.errors import EdlError
from edl_core.files import whole_folder
from edl_core.kb import schema, staging, terms
from edl_core.kb.entity import Fact, alias_language
from edl_core.kb.schema import LONGEST_ALIAS
from edl_core.progress import Progress, quiet
from edl_core.romanize import romanizer
from edl_core.text import phrase_key
from edl_core.transliteration.sound import is_latin, script_of, skeleton, sound

MAX_PAIRS = 5000
"""Of each language and script; the most popular entities' come first."""
WELL_KNOWN = 3000
"""Aliases in no stated language are matched loosely for this many entities. Every entity's would match anything."""
_WORDS = """
INSERT INTO word SELECT value, count(DISTINCT entity)
FROM name, json_each('["' || replace(name.key, ' ', '","') || '"]')
WHERE name.key NOT GLOB '*["\\]*' GROUP BY value HAVING count(DISTINCT entity) > 1
"""


@dataclass
class _Name:
    text: str
    langs: set[str] = field(default_factory=set)
    uses: int = 0


def build_kb(
    sources: Iterable[Iterable[Fact]],
    folder: Path,
    credit: str = "",
    progress: Progress = quiet,
    on_clashes: Callable[[int, int], None] | None = None,
) -> int:
    """Index the entities, and return how many there are.

    `on_clashes` hears the position of each source that has ids which an earlier one uses otherwise, and their number.
    """
    with whole_folder(folder, schema.MANIFEST) as scratch:
        with (
            closing(sqlite3.connect(scratch / "staging")) as staged,
            closing(sqlite3.connect(scratch / schema.DATABASE)) as db,
        ):
            count, clashes = staging.stage(staged, sources, progress)
            if on_clashes:
                for position, clashing_ids in clashes.items():
                    on_clashes(position, clashing_ids)
            if not count:
                raise EdlError("The sources hold no entities with a name.")
            version = _index(staged, db, count, scratch / schema.FUZZY, progress)
            types = dict(db.execute("SELECT type, count(*) FROM entity GROUP BY type ORDER BY 2 DESC LIMIT 30"))
        (scratch / "staging").unlink()
        manifest = {"format": schema.FORMAT, "version": version, "entities": count, "types": types, "credit": credit}
        (scratch / schema.MANIFEST).write_text(json.dumps(manifest, indent=2), encoding="utf-8")
    return count


def _index(staged: sqlite3.Connection, db: sqlite3.Connection, count: int, fuzzy: Path, progress: Progress) -> str:
    db.executescript(schema.TABLES)
    fuzzy.mkdir()
    writer = tantivy.Index(schema.fuzzy_schema(), str(fuzzy)).writer(heap_size=500_000_000, num_threads=1)
    digest, pairs = hashlib.sha256(), Counter[tuple[str, str]]()
    for merged in staging.merged(staged):
        number, e = merged.number, merged.entity
        if number % 2000 == 1:
            progress("Indexing names", number, count)
        popularity = 1 - math.log(merged.rank) / math.log(count + 1)
        row = number, e.id, e.name[:300], e.type[:30], e.description, popularity, e.text, " ".join(e.links)
        db.execute("INSERT INTO entity VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
        names = _names(merged)
        digest.update("\t".join([e.id, e.type, *names, "\n"]).encode())
        for position, (key, name) in enumerate(names.items()):
            is_english = (position == 0 or "eng" in name.langs) and is_latin(key)
            spoken = sound(key) if is_english else ""
            told = (
                position == 0,
                " ".join(sorted(name.langs - {""})),
                name.uses,
                spoken or None,
                skeleton(spoken) or None,
            )
            rowid = db.execute("INSERT INTO name VALUES (?, ?, ?, ?, ?, ?, ?)", (number, key, *told)).lastrowid
            if position == 0 or name.langs - {""} or number <= WELL_KNOWN:
                document = tantivy.Document(grams=" ".join(schema.grams(key)))
                document.add_unsigned("name", rowid or 0)
                writer.add_document(document)
            if not is_english and position and is_latin(e.name):
                for kind in ((script_of(key), lang) for lang in sorted(name.langs - {""} or name.langs)):
                    if pairs[kind] < MAX_PAIRS:
                        pairs[kind] += 1
                        db.execute("INSERT INTO pair VALUES (?, ?, ?, ?)", (*kind, name.text, e.name))
    progress("Writing the index", 0, 0)
    writer.commit()
    writer.wait_merging_threads()
    db.executemany("INSERT INTO other_id VALUES (?, ?)", staging.other_ids(staged))
    db.executescript(schema.INDEXES + _WORDS)
    sample = db.execute("SELECT name || ' ' || description || ' ' || text FROM entity LIMIT ?", (terms.SAMPLE,))
    db.executemany("INSERT INTO term VALUES (?, ?, ?)", terms.learn([text for (text,) in sample]))
    db.commit()
    return digest.hexdigest()[:12]


def _names(merged: staging.MergedEntity) -> dict[str, _Name]:
    """By key, the main name first. A name in another script gets its romanization, so that it can be typed."""
    entity = merged.entity
    given = [("eng" if is_latin(entity.name) else "", entity.name[:LONGEST_ALIAS], 0)]
    if not is_latin(entity.name):
        given.append(("eng", romanizer.text(entity.name[:LONGEST_ALIAS], ""), 0))
    given += [(lang, alias, 0) for lang, aliases in entity.aliases.items() for alias in aliases]
    # One link in a hundred may say anything, such as "here" or "his father".
    enough = sum(uses for _, _, uses in merged.anchors) / 100
    names: dict[str, _Name] = {}
    for lang, text, uses in [*given, *(anchor for anchor in merged.anchors if anchor[2] > min(enough, 10))]:
        if len(text) <= LONGEST_ALIAS and (key := phrase_key(text)):
            name = names.setdefault(key, _Name(text))
            name.langs.add(alias_language(lang))
            name.uses += uses
    return names
