"""A table or a list of names, such as the result of a Wikidata query."""

import unicodedata
from collections.abc import Collection, Iterator
from itertools import chain, islice

import regex

from edl_core.formats import Source, table
from edl_core.kb.entity import Entity, alias_language
from edl_core.kb.ids import generated_id, geonames_id, id_in
from edl_core.text import DEFAULT_TYPES, NIL, map_type
from edl_core.text.languages import short_code

_COLUMNS = {
    "id": ("id", "item", "entityid", "kbid", "qid", "identifier"),
    "name": ("name", "names", "label", "itemlabel", "title", "entity", "englishname"),
    "type": ("type", "entitytype", "category", "class", "kind"),
    "description": ("description", "itemdescription", "note", "notes"),
    "popularity": ("popularity", "sitelinks", "population", "count"),
    "aliases": ("alias", "aliases", "itemaltlabel", "alternatenames", "othernames"),
    "geonames": ("geonames", "geonameid", "geonamesid"),
    "same_as": ("sameas", "wikidata", "wikipedia", "url"),
}
_ROLES = {heading: role for role, headings in _COLUMNS.items() for heading in headings}


def read(source: Source, languages: Collection[str]) -> Iterator[Entity]:
    rows = table.read(source)
    first = list(islice(rows, 10))
    heading = next((i for i, (_, cells) in enumerate(first) if "name" in _roles(cells)), None)
    if heading is not None:
        roles = _roles(first[heading][1])
        if unused := [cell for cell, role in zip(first[heading][1], roles, strict=True) if cell and not role]:
            source.note(f"the columns {', '.join(unused)} were not used.", first[heading][0])
        del first[: heading + 1]
    elif any(map_type(cell, DEFAULT_TYPES) for _, cells in first for cell in cells[1:2]):
        roles = ["name", "type", "description"]
    elif all(len(cells) == 1 for _, cells in first) or source.extension == ".txt":
        roles, first, rows = ["name"], [], table.read(source, "\t")
    else:
        raise source.error("needs a heading row that names its columns, such as name, type, description.", first[0][0])
    for line, cells in chain(first, rows):
        row: dict[str, list[str]] = {}
        for role, cell in zip(roles, cells, strict=False):
            row.setdefault(role, []).extend([_tidy(cell)] if cell else [])
        entity = _entity(row, languages)
        if not entity.name or entity.id.startswith(NIL) or len(entity.id) > 200:
            source.refuse(f"needs a name, and an id of up to 200 characters that does not start with {NIL}.", line)
        else:
            yield entity


def _tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", table.unguarded(cell)).split())


def _count(cell: str) -> float:
    """A mark before three digits groups thousands, and any other starts the decimals. With no number, it is 0."""
    bare = regex.sub(r"(?<!^0)[.,'](?=\d{3}(?![\deE]))|\s", "", unicodedata.normalize("NFKC", cell))
    number = regex.search(r"[0-9]{1,15}(\.[0-9]+)?([eE][+-]?[0-9]{1,2})?", bare.replace(",", "."))
    return float(number[0]) if number else 0.0


def _roles(cells: list[str]) -> list[str]:
    """A column that is headed by a language holds aliases in it. English stands in for a missing name."""
    roles = [_ROLES.get(table.heading_name(cell)) or (cell and alias_language(cell[:50])) for cell in cells]
    return roles if "name" in roles or len(cells) == 1 else ["name" if role == "eng" else role for role in roles]


def _entity(row: dict[str, list[str]], languages: Collection[str]) -> Entity:
    given, name, type, description, popularity = (
        next(iter(row.get(role, ())), "") for role in ("id", "name", "type", "description", "popularity")
    )
    own = "_".join(given.split()) or generated_id(name, type, description)
    aliases = {
        role: [alias.strip() for cell in cells for alias in regex.split(r"[|;]", cell)]
        for role, cells in row.items()
        if role == "aliases" or (len(role) == 3 and (not languages or role in languages))
    }
    aliases.setdefault("eng", []).extend(aliases.pop("aliases", []))
    return Entity(
        id_in(own) if "/" in own else own,
        name,
        map_type(type, DEFAULT_TYPES) or type.upper(),
        description,
        _count(popularity),
        aliases=aliases,
        same_as=(*map(id_in, [own, *row.get("same_as", ())]), *map(geonames_id, row.get("geonames", ()))),
    )


def wikidata_query(lang: str) -> str:
    """SPARQL for the people and organisations with an article in a language. `read` takes its result as CSV."""
    code = short_code(lang)
    return f"""SELECT ?item ?name ?type ?description ?sitelinks ?{lang} WHERE {{
  ?page schema:isPartOf <https://{code}.wikipedia.org/>; schema:about ?item; schema:name ?{lang}.
  {{ ?item wdt:P31 wd:Q5. BIND("PER" AS ?type) }} UNION {{ ?item wdt:P159 []. BIND("ORG" AS ?type) }}
  ?item wikibase:sitelinks ?sitelinks; rdfs:label ?name. FILTER(LANG(?name) IN ("en", "mul"))
  OPTIONAL {{ ?item schema:description ?description. FILTER(LANG(?description) = "en") }}
}} LIMIT 50000"""
