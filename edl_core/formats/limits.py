"""How large a file, a document and their fields may be."""

import regex

MAX_FILE_BYTES = 2_000_000_000
"""After unpacking. The sources of a knowledge base have no limit."""
MAX_LINE_CHARACTERS = 30_000_000
"""Also the limit for one XML record, and for a file of several documents that must be read whole."""
MAX_DOCUMENT_CHARACTERS = 1_000_000

MAX_ID_CHARACTERS = 200
MAX_GENRE_CHARACTERS = 50
MAX_ANNOTATOR_CHARACTERS = 100
MAX_TYPE_CHARACTERS = 30
MAX_KB_ID_CHARACTERS = 200
MAX_TRANSLATION_CHARACTERS = 300
"""Of one name."""
MAX_ORIGIN_CHARACTERS = 20

_MAX_EXCERPT_CHARACTERS = 60
_BYTES_PER_MB = 10**6
_TYPE_NAME = regex.compile(rf"\S{{1,{MAX_TYPE_CHARACTERS}}}")

DOCUMENT_TOO_LONG = f"is over the limit of {MAX_DOCUMENT_CHARACTERS:,} characters a document."


def too_large_unpacked(limit: int) -> str:
    """The message for a file that unpacks to more than `limit` bytes."""
    return f"is over the limit of {limit // _BYTES_PER_MB:,} MB when unpacked. Split it."


def is_type_name(name: str) -> bool:
    return _TYPE_NAME.fullmatch(name) is not None


def excerpt(text: str) -> str:
    """As much of a file's text as a message quotes."""
    return text[:_MAX_EXCERPT_CHARACTERS]
