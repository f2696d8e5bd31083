"""Entities, and the facts about them that a KB's sources yield."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from edl_core.errors import EdlError
from edl_core.text import language_code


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
    aliases: dict[str, list[str]] = field(default_factory=dict)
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
    of: str


class Class(NamedTuple):
    """A class has a parent, or a type for its instances. `NO_ENTITY` leaves them out."""

    id: str
    parent: str = ""
    type: str = ""


class Likely(NamedTuple):
    """An entity's type, if no class gives it one."""

    id: str
    type: str


Fact = Entity | Anchor | Instance | Class | Likely
NO_ENTITY = "-"


class Match(NamedTuple):
    entity: Entity
    similarity: float
    """1 for the entity's own name, and less for an alias."""


@lru_cache(maxsize=2000)
def alias_language(given: str) -> str:
    """An ISO 639-3 code, or empty where a source does not say."""
    try:
        return code if (code := language_code(given)) not in ("und", "mul", "mis") else ""
    except EdlError:
        return ""
