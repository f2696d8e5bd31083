"""What a KB folder holds: a manifest, entities and their names in SQLite, and a fuzzy index of the names."""

import tantivy

from edl_core.transliteration.sound import is_latin, skeleton, sound

FORMAT = 1
MANIFEST = "kb.json"
DATABASE = "entities.sqlite3"
FUZZY = "names"
LONGEST_ALIAS = 150

TABLES = """
PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA temp_store = FILE;
-- numbered in order of popularity
CREATE TABLE entity (
    number INTEGER PRIMARY KEY, id TEXT, name TEXT, type TEXT, description TEXT, popularity REAL, text TEXT, links TEXT
);
-- uses counts the links with this text; sound and skeleton are for English names only
CREATE TABLE name (
    entity INTEGER, key TEXT, is_main INTEGER, langs TEXT, uses INTEGER, sound TEXT, skeleton TEXT
);
CREATE TABLE other_id (id TEXT PRIMARY KEY, entity INTEGER) WITHOUT ROWID;
-- how many entities have a word in a name, for the words that several have
CREATE TABLE word (word TEXT PRIMARY KEY, entities INTEGER) WITHOUT ROWID;
-- foreign names with the English one, from which spelling is learned
CREATE TABLE pair (script TEXT, lang TEXT, name TEXT, english TEXT);
CREATE TABLE term (word TEXT PRIMARY KEY, rarity REAL, vector BLOB) WITHOUT ROWID;
"""
INDEXES = """
CREATE UNIQUE INDEX entity_id ON entity (id);
CREATE INDEX name_key ON name (key, entity);
CREATE INDEX name_skeleton ON name (skeleton, entity) WHERE skeleton IS NOT NULL;
CREATE INDEX other_id_entity ON other_id (entity);
CREATE INDEX pair_script ON pair (script, lang);
"""


def fuzzy_schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("grams", tokenizer_name="whitespace", index_option="freq")
    builder.add_unsigned_field("name", fast=True)
    return builder.build()


def grams(key: str) -> list[str]:
    """The trigrams of a Latin name's sound and of its skeleton, or of the letters of a name in another script."""
    if is_latin(key):
        spoken = sound(key)
        forms = [("", f"^{spoken}$"), ("#", f"^{skeleton(spoken)}$")]
    else:
        forms = [("", f"^{key.replace(' ', '$^')}$")]
    return [prefix + padded[i : i + 3] for prefix, padded in forms for i in range(len(padded) - 2)]
