"""The ids that each source's entities get, and the id in an address or a code that a person pastes."""

import hashlib
from urllib.parse import unquote

import regex

from edl_core.formats.mediawiki import normal_title
from edl_core.kb.entity import Entity

LONGEST_ID = 200
_DIGEST_CHARACTERS = 10
_LONGEST_UNQUALIFIED_ID = LONGEST_ID - len("~") - _DIGEST_CHARACTERS

_GLOBAL_ID = regex.compile(r"[QG][0-9]+|[mg]\.\w+|\w+wiki:.+|ISO:[A-Z]{2}-\w+")
_GENERATED_ID = regex.compile(rf"N[0-9a-f]{{{_DIGEST_CHARACTERS}}}")
_QUALIFIER = regex.compile(rf"~[0-9a-f]{{{_DIGEST_CHARACTERS}}}$")

_WIKIDATA_REFERENCE = regex.compile(r"(?i)(?:\S*wikidata\.org/\S*?|wd:|wikidata:)?(?P<id>Q\d+)(?:[.#?/]\S*)?")
_GEONAMES_REFERENCE = regex.compile(r"(?i)(?:\S*geonames\.org/|geonames:|g)(?P<number>\d+)(?:/\S*)?")
_WIKIPEDIA_ADDRESS = regex.compile(
    r"(?i)(?:https?://)?(?P<lang>[a-z-]+)(?:\.m)?\.wikipedia\.org/wiki/(?P<title>[^#?]+).*"
)
_FREEBASE_MID = regex.compile(r"/[mg]/\w+")


def geonames_id(number: object) -> str:
    return f"G{number}"


def page_id(site: str, title: str) -> str:
    """Such as enwiki:New_York."""
    return f"{site}:{normal_title(title).replace(' ', '_')}"


def freebase_id(mid: str) -> str:
    """/m/0tc7 is m.0tc7, as in the RDF dumps and in TAC."""
    return mid.strip("/").replace("/", ".")


def generated_id(name: str, type: str, description: str) -> str:
    """An id for a row that has none. It stays the same when the list is built again."""
    return f"N{_digest(name, type, description)}"


def qualified(entity: Entity) -> str:
    """The entity's id in a form that another source's row of that number cannot have, such as 1~5d41402abc."""
    id = unqualified(entity.id)[:_LONGEST_UNQUALIFIED_ID]
    return f"{id}~{_digest(entity.name, entity.type, entity.description)}"


def unqualified(id: str) -> str:
    """The id as its source gave it."""
    return _QUALIFIER.sub("", id)


def _digest(*texts: str) -> str:
    return hashlib.sha256("\t".join(texts).encode()).hexdigest()[:_DIGEST_CHARACTERS]


def is_global(id: str) -> bool:
    """Whether it means the same in every source: one of Wikidata, GeoNames, Freebase, a Wikipedia or ISO 3166."""
    return bool(_GLOBAL_ID.fullmatch(id))


def is_generated(id: str) -> bool:
    return bool(_GENERATED_ID.fullmatch(id))


def id_in(given: str) -> str:
    """The id that an address or a prefixed code stands for. Anything else comes back as it is."""
    given = given.strip()
    if match := _WIKIDATA_REFERENCE.fullmatch(given):
        return match["id"].upper()
    if match := _GEONAMES_REFERENCE.fullmatch(given):
        return geonames_id(match["number"])
    if match := _WIKIPEDIA_ADDRESS.fullmatch(given):
        lang = match["lang"].lower().replace("-", "_")
        return page_id(f"{lang}wiki", unquote(match["title"]))
    if _FREEBASE_MID.fullmatch(given):
        return freebase_id(given)
    return given
