"""Maps other corpora's and KBs' types onto a project's."""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

from edl_core.text.types import Document

_OTHER_NAMES = {
    "PER": ("PERSON", "PERS", "PEOPLE", "HUMAN", "NEP"),
    "ORG": ("ORGANIZATION", "ORGANISATION", "COMPANY", "NEO"),
    "LOC": ("LOCATION", "PLACE", "NEL"),
    "FAC": ("FACILITY", "BUILDING"),
    "GPE": ("COUNTRY", "CITY", "TOWN", "VILLAGE", "PROVINCE", "DISTRICT"),
}
_FALLBACKS = {"GPE": ("LOC",), "FAC": ("LOC",), "LOC": ("GPE",)}
"""What a type becomes in a project that does not have it."""


@lru_cache(maxsize=1000)
def _standard_name(name: str) -> str:
    """Such as PER for "Person". A name that is not known is only put in capitals."""
    capitals = name.upper()
    for standard, other_names in _OTHER_NAMES.items():
        if capitals in other_names:
            return standard
    return capitals


def map_type(name: str, types: Collection[str]) -> str | None:
    """The project's type for another corpus's or a KB's, if it has one. GPE and FAC fold into LOC."""
    if name in types:
        return name
    project_types = {_standard_name(project_type): project_type for project_type in types}
    standard = _standard_name(name)
    for choice in (standard, *_FALLBACKS.get(standard, ())):
        if choice in project_types:
            return project_types[choice]
    return None


def map_types(document: Document, types: Collection[str]) -> Document:
    """Another corpus's document with the project's types, and without names of other types."""
    mentions = []
    for mention in document.mentions:
        if project_type := map_type(mention.type, types):
            mentions.append(replace(mention, type=project_type))
    return replace(document, mentions=tuple(mentions))
