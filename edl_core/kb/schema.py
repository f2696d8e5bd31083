"""What a KB folder holds: a manifest, entities and their names in SQLite, and a fuzzy index of the names."""

import tantivy

from edl_core.transliteration.sound import is_latin, skeleton, sound

FORMAT = 1
MANIFEST = "kb.json"
DATABASE = "entities.sqlite3"
FUZZY = "names"

# In characters. A longer alias is left out, and the others are cut.
LONGEST_ALIAS = 150
LONGEST_NAME = 300
LONGEST_TYPE = 30
LONGEST_DESCRIPTION = 200
LONGEST_TEXT = 600

MAX_SPELLING_PAIRS = 5000
"""How many rows of the table `pair` each language and script has. The most popular entities' come first."""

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
-- an entity's ids in other sources
CREATE TABLE other_id (id TEXT PRIMARY KEY, entity INTEGER) WITHOUT ROWID;
-- how many entities have a word in a name, for the words that several have
CREATE TABLE word (word TEXT PRIMARY KEY, entities INTEGER) WITHOUT ROWID;
-- foreign names with the English one, from which spelling is learned
CREATE TABLE pair (script TEXT, lang TEXT, name TEXT, english TEXT);
-- the English words of the entities' texts; see terms.py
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
    """A document has one name's `grams`, and its rowid in the table `name`."""
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("grams", tokenizer_name="whitespace", index_option="freq")
    builder.add_unsigned_field("name", fast=True)
    return builder.build()


def grams(key: str) -> list[str]:
    """The trigrams of a Latin name's sound and of its skeleton, or of the letters of a name in another script."""
    if not is_latin(key):
        return _trigrams(key.replace(" ", "$^"))
    spoken = sound(key)
    skeleton_grams = [f"#{gram}" for gram in _trigrams(skeleton(spoken))]
    return _trigrams(spoken) + skeleton_grams


def _trigrams(text: str) -> list[str]:
    padded = f"^{text}$"
    return [padded[i : i + 3] for i in range(len(padded) - 2)]
