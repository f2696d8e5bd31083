"""Maps other corpora's and KBs' types onto a project's."""

from collections.abc import Collection
from dataclasses import replace

from edl_core.text.types import Document

_OTHER_NAMES = {
    "PER": ("PERSON", "PERS", "PEOPLE", "HUMAN", "NEP"),
    "ORG": ("ORGANIZATION", "ORGANISATION", "COMPANY", "NEO"),
    "LOC": ("LOCATION", "PLACE", "NEL"),
    "FAC": ("FACILITY", "BUILDING"),
    "GPE": ("COUNTRY", "CITY", "TOWN", "VILLAGE", "PROVINCE", "DISTRICT"),
}
_STANDARD = {other: name for name, others in _OTHER_NAMES.items() for other in others}
_FALLBACKS = {"GPE": ("LOC",), "FAC": ("LOC",), "LOC": ("GPE",)}


def map_type(name: str, types: Collection[str]) -> str | None:
    """The project's type for another corpus's or a KB's, if it has one. GPE and FAC fold into LOC."""
    if name in types:
        return name
    own = {_STANDARD.get(t.upper(), t.upper()): t for t in types}
    standard = _STANDARD.get(name.upper(), name.upper())
    return next((own[choice] for choice in (standard, *_FALLBACKS.get(standard, ())) if choice in own), None)


def map_types(document: Document, types: Collection[str]) -> Document:
    """Another corpus's document with the project's types, and without names of other types."""
    mapped = (replace(m, type=kind) for m in document.mentions if (kind := map_type(m.type, types)))
    return replace(document, mentions=tuple(mapped))
