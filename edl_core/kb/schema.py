"""What a KB folder holds: a manifest, entities and their names in SQLite, and a fuzzy index of sounds."""

import tantivy

from edl_core.kb.sound import skeleton

FORMAT = 1
MANIFEST = "kb.json"
DATABASE = "entities.sqlite3"
SOUNDS = "sounds"

TABLES = """
CREATE TABLE entity (
    number INTEGER PRIMARY KEY, id TEXT UNIQUE, name TEXT, type TEXT, description TEXT, popularity REAL, links TEXT
);
-- key is for exact lookup in any script; sound and skeleton are NULL for a name that is not matched by sound
CREATE TABLE name (entity INTEGER, key TEXT, is_main INTEGER, sound TEXT, skeleton TEXT);
"""


def sound_schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("grams", tokenizer_name="whitespace", index_option="freq")
    builder.add_unsigned_field("name", fast=True)
    return builder.build()


def grams(spoken: str) -> list[str]:
    """The trigrams of a sound and of its skeleton."""
    return [
        prefix + padded[i : i + 3]
        for prefix, padded in (("", f"^{spoken}$"), ("#", f"^{skeleton(spoken)}$"))
        for i in range(len(padded) - 2)
    ]
