"""Entities, and the facts about them that a KB's sources yield."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from edl_core.errors import EdlError
from edl_core.text import language_code

MAX_LINKS = 100
"""Of a dump's links from one entity to others, only the first are kept."""
NO_ENTITY = "-"
"""The type of what is left out of the KB, such as a disambiguation page."""

_NO_PARTICULAR_LANGUAGE = ("und", "mul", "mis")


@dataclass(frozen=True, slots=True)
class Entity:
    """In a source, one entity may come in several parts, and only one of them needs a name."""

    id: str
    name: str = ""
    type: str = ""
    description: str = ""
    popularity: float = 0.0
    """In a source, any count. From an index, 0 to 1 by its rank in its source, so that all KBs share one scale."""
    text: str = ""
    """More about it, such as its article's first paragraph."""
    links: tuple[str, ...] = ()
    """The ids of related entities."""
    aliases: dict[str, list[str]] = field(default_factory=dict)
    """By language, as the source writes it."""
    same_as: tuple[str, ...] = ()
    """Its ids in other sources, which then lead to this one."""
    needs_type: bool = False
    """It is left out unless it turns out to be a person, an organisation or a place."""


class Anchor(NamedTuple):
    """A link with this text leads to the entity."""

    id: str
    lang: str
    text: str


class Instance(NamedTuple):
    """The entity is of a class: a Wikidata class, or the pages with one infobox."""

    id: str
    class_id: str


class Class(NamedTuple):
    """A class has a parent, or a type for its instances. `NO_ENTITY` leaves them out."""

    id: str
    parent: str = ""
    type: str = ""


class LikelyType(NamedTuple):
    """An entity's type, if no class gives it one."""

    id: str
    type: str


Fact = Entity | Anchor | Instance | Class | LikelyType


class Match(NamedTuple):
    entity: Entity
    similarity: float
    """1 for the entity's main name, and less for an alias."""


@lru_cache(maxsize=2000)
def alias_language(given: str) -> str:
    """The ISO 639-3 code for what a source calls a language, or empty where it names none that is known."""
    try:
        code = language_code(given)
    except EdlError:
        return ""
    return "" if code in _NO_PARTICULAR_LANGUAGE else code


def is_wanted(lang: str, languages: Collection[str]) -> bool:
    """Whether to keep a source's names in `lang`. With no `languages`, all are kept."""
    return not languages or alias_language(lang) in languages


def wanted_aliases(aliases: dict[str, list[str]], languages: Collection[str]) -> dict[str, list[str]]:
    return {lang: names for lang, names in aliases.items() if is_wanted(lang, languages)}
