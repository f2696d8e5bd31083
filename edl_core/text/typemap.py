"""Maps other corpora's and KBs' types onto a project's."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from edl_core.text.types import DEFAULT_TYPES, Document

_OTHER_NAMES = {
    "PER": ("PERSON", "PERS", "PEOPLE", "HUMAN", "NEP"),
    "ORG": ("ORGANIZATION", "ORGANISATION", "COMPANY", "NEO"),
    "LOC": ("LOCATION", "PLACE", "NEL"),
    "FAC": ("FACILITY", "BUILDING"),
    "GPE": ("COUNTRY", "CITY", "TOWN", "VILLAGE", "PROVINCE", "DISTRICT"),
}
_FALLBACKS = {"GPE": ("LOC",), "FAC": ("LOC",), "LOC": ("GPE",)}
"""What a type becomes in a project that does not have it."""


@dataclass(frozen=True)
class TypeSet(Collection[str]):
    """A project's types, some of which may be default types renamed. It serves wherever a list of types does."""

    names: tuple[str, ...]
    former_names: tuple[tuple[str, str], ...] = ()
    """Each of those, with the default type that it was."""

    @classmethod
    def of(cls, types: Collection[str], renamed: Mapping[str, str] | None = None) -> "TypeSet":
        """In alphabetical order. `renamed` gives what each former type became."""
        former_names = dict(types.former_names) if isinstance(types, TypeSet) else {}
        for default_type in DEFAULT_TYPES:
            name = (renamed or {}).get(default_type)
            if name in types and name not in DEFAULT_TYPES and default_type not in types:
                former_names.setdefault(str(name), default_type)
        return cls(tuple(sorted(types)), tuple(sorted(former_names.items())))

    def __contains__(self, name: object) -> bool:
        return name in self.names

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)


def standard_type(name: str, types: Collection[str] = ()) -> str:
    """The default type that one of a project's types stands for, as a KB would call it; or else the type itself."""
    standard = _meaning(name, types)
    return standard if standard in DEFAULT_TYPES else name


def _meaning(name: str, types: Collection[str]) -> str:
    former_names = dict(types.former_names) if isinstance(types, TypeSet) else {}
    return former_names.get(name) or _standard_name(name)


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
    project_types = {_meaning(project_type, types): project_type for project_type in types}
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
