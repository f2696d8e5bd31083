"""The ids that each source's entities get, and the id in an address or a code that a person pastes."""

import hashlib
from urllib.parse import unquote

import regex

from edl_core.formats.mediawiki import normal_title
from edl_core.kb.entity import Entity

_GLOBAL = regex.compile(r"[QG][0-9]+|[mg]\.\w+|\w+wiki:.+|ISO:[A-Z]{2}-\w+")
_GENERATED = regex.compile(r"N[0-9a-f]{10}")
_QUALIFIER = regex.compile(r"~[0-9a-f]{10}$")
_LONGEST_UNQUALIFIED = 189
"""An id has up to 200 characters."""


def geonames_id(number: object) -> str:
    return f"G{number}"


def page_id(site: str, title: str) -> str:
    return f"{site}:{normal_title(title).replace(' ', '_')}"


def freebase_id(mid: str) -> str:
    """/m/0tc7 is m.0tc7, as in the RDF dumps and in TAC."""
    return mid.strip("/").replace("/", ".")


def generated_id(name: str, type: str, description: str) -> str:
    """For a row with no id. It stays the same when the list is built again."""
    return f"N{_digest(name, type, description)}"


def qualified(entity: Entity) -> str:
    """Its id in a form that another source's row of that number cannot have, such as 1~5d41402abc."""
    id = unqualified(entity.id)[:_LONGEST_UNQUALIFIED]
    return f"{id}~{_digest(entity.name, entity.type, entity.description)}"


def unqualified(id: str) -> str:
    """As its source gave it."""
    return _QUALIFIER.sub("", id)


def _digest(*texts: str) -> str:
    return hashlib.sha256("\t".join(texts).encode()).hexdigest()[:10]


def is_global(id: str) -> bool:
    """Whether it means the same in every source: one of Wikidata, GeoNames, Freebase, a Wikipedia or ISO 3166."""
    return bool(_GLOBAL.fullmatch(id))


def is_generated(id: str) -> bool:
    return bool(_GENERATED.fullmatch(id))


def id_in(given: str) -> str:
    """The id that an address or a prefixed code stands for. Anything else comes back as it is."""
    given = given.strip()
    if found := regex.fullmatch(r"(?i)(?:\S*wikidata\.org/\S*?|wd:|wikidata:)?(Q\d+)(?:[.#?/]\S*)?", given):
        return found[1].upper()
    if found := regex.fullmatch(r"(?i)(?:\S*geonames\.org/|geonames:|g)(\d+)(?:/\S*)?", given):
        return geonames_id(found[1])
    if found := regex.fullmatch(r"(?i)(?:https?://)?([a-z-]+)(?:\.m)?\.wikipedia\.org/wiki/([^#?]+).*", given):
        return page_id(f"{found[1].lower().replace('-', '_')}wiki", unquote(found[2]))
    return freebase_id(given) if regex.fullmatch(r"/[mg]/\w+", given) else given
