"""Wikidata's JSON: a dump, which is an array with an entity on each line, or one entity on many lines."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

import regex
from pydantic_core import from_json

from edl_core.formats import Source
from edl_core.formats.source import MAX_LINE_CHARACTERS
from edl_core.kb.entity import NO_ENTITY, Class, Entity, Fact, Instance, Likely, alias_language
from edl_core.kb.ids import freebase_id, geonames_id, page_id

# The roots of the class hierarchy, and the commonest classes below them, for extracts that lack the hierarchy.
_CLASSES = {
    "PER": (5,),  # human
    # country, sovereign state, administrative area, settlement, city, big city, town, village, municipality, capital
    "GPE": (6256, 3624078, 56061, 486972, 515, 1549591, 3957, 532, 15284, 5119),
    # organisation, business, company, party, agency, university, sports team, football club, band, international body
    "ORG": (43229, 4830453, 783794, 7278, 327333, 3918, 12973014, 476028, 215380, 484652),
    # structure, building, airport, bridge, road, railway station
    "FAC": (811979, 41176, 1248784, 12280, 34442, 55488),
    # geographical feature, region, landform, body of water, river, lake, sea, mountain, island, continent
    "LOC": (618123, 82794, 271669, 15324, 4022, 23397, 165, 8502, 23442, 5107),
    # disambiguation page, category, template, list, any Wikimedia page, scholarly article, given name, family name
    NO_ENTITY: (4167410, 4167836, 11266439, 13406463, 17442446, 13442814, 202444, 101352),
}
# Date of birth; population, capital or dialling code; headquarters or legal form; architect; coordinates.
_TELLING = {
    "PER": ("P569",),
    "GPE": ("P1082", "P36", "P473"),
    "ORG": ("P159", "P1454"),
    "FAC": ("P84",),
    "LOC": ("P625",),
}
# Short name, official name, demonym, name in its own language, nickname.
_NAMING = ("P1813", "P1448", "P1549", "P1705", "P1559", "P1449")
_NOT_WIKIPEDIAS = {"commonswiki", "specieswiki", "metawiki", "mediawikiwiki", "wikidatawiki", "sourceswiki"}
_MAX_LINKS = 100


def looks_like(source: Source) -> bool:
    is_json = source.head.lstrip().startswith(("[", "{"))
    return is_json and bool(regex.search(r'"(labels|lemmas|claims|sitelinks)"\s*:\s*[{[]', source.head))


def read(source: Source, languages: Collection[str]) -> Iterator[Fact]:
    yield from (Class(f"Q{number}", type=type) for type, numbers in _CLASSES.items() for number in numbers)
    others = 0
    for line, record in _records(source):
        try:
            if record.get("type", "item") == "item":
                yield from list(_item(record, languages))
            else:
                others += 1
        except (KeyError, TypeError, AttributeError, ValueError):
            source.refuse("is not a Wikidata entity.", line)
    if others:
        source.note(f"properties and lexemes were passed over ({others:,}).")


def _records(source: Source) -> Iterator[tuple[int, Any]]:
    if not regex.match(r'\s*(\[\s*)?\{[^\r\n]*"', source.head):
        try:
            whole = from_json(source.whole(MAX_LINE_CHARACTERS))
        except ValueError as error:
            raise source.error(f"is not JSON ({error}).") from error
        yield from ((1, record) for record in _unwrapped(whole))
        return
    for number, line in source.lines():
        if text := line.strip().removeprefix("[").rstrip(",]"):
            try:
                whole = from_json(f"[{text}]")
            except ValueError:
                source.refuse("is not a whole JSON object.", number)
            else:
                yield from ((number, record) for record in _unwrapped(whole))


def _unwrapped(whole: Any) -> Iterator[Any]:
    """Special:EntityData and the API put entities in {"entities": {id: ...}}."""
    for part in whole if isinstance(whole, list) else [whole]:
        inner = part.get("entities") if isinstance(part, dict) else None
        yield from inner.values() if isinstance(inner, dict) else [part]


def _values(statements: list[Any]) -> list[Any]:
    snaks = (statement["mainsnak"] for statement in statements if statement.get("rank") != "deprecated")
    return [snak["datavalue"]["value"] for snak in snaks if "datavalue" in snak]


def _items(values: list[Any]) -> list[str]:
    """Older dumps give only the number."""
    wanted = (value for value in values if isinstance(value, dict) and value.get("entity-type") == "item")
    return [str(value.get("id") or f"Q{value['numeric-id']}") for value in wanted]


def _item(record: dict[str, Any], languages: Collection[str]) -> Iterator[Fact]:
    def is_wanted(lang: str) -> bool:
        return not languages or alias_language(lang) in languages

    # An empty map is sometimes written as an empty list.
    labels, aliases, descriptions, sitelinks, statements = (
        record.get(part) or {} for part in ("labels", "aliases", "descriptions", "sitelinks", "claims")
    )
    id, claims = str(record["id"]), {name: _values(own) for name, own in statements.items()}
    parents, classes = (_items(claims.pop(name, [])) for name in ("P279", "P31"))
    yield from (Class(id, parent) for parent in parents)
    names: defaultdict[str, list[str]] = defaultdict(list)
    for term in [*labels.values(), *(alias for own in aliases.values() for alias in own)]:
        names[term["language"]].append(str(term["value"]))
    for value in (value for name in _NAMING for value in claims.get(name, []) if isinstance(value, dict)):
        names[value["language"]].append(str(value["text"]))
    pages = {s: str(link["title"]) for s, link in sitelinks.items() if s.endswith("wiki") and s not in _NOT_WIKIPEDIAS}
    for site, title in pages.items():
        names[site[:-4]].append(regex.sub(r" \(.*\)$", "", title))
    wanted = {lang: own for lang, own in names.items() if is_wanted(lang)}
    if not wanted or any(int(name[1:]) in _CLASSES[NO_ENTITY] for name in classes):
        return
    # A class, such as "city", is no name; its type is for its instances.
    yield from (Instance(id, name) for name in classes if not parents or "P625" in claims)
    yield from [Likely(id, type) for type, names in _TELLING.items() if any(map(claims.get, names))][:1]
    yield Entity(
        id,
        next(wanted[lang][0] for lang in ("en", "mul", "en-gb", *wanted) if lang in wanted),
        description=str(descriptions.get("en", {}).get("value", "")),
        popularity=len(sitelinks),
        links=tuple(dict.fromkeys(name for values in claims.values() for name in _items(values)))[:_MAX_LINKS],
        aliases=wanted,
        same_as=(
            *map(geonames_id, claims.get("P1566", [])),
            *map(freebase_id, claims.get("P646", [])),
            *(f"ISO:{code}" for code in claims.get("P300", [])),
            *(page_id(site, title) for site, title in pages.items() if is_wanted(site[:-4])),
        ),
        needs_type=not pages,
    )
