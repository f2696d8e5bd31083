"""The ids that each source's entities get, and the id in an address or a code that a person pastes."""

from urllib.parse import unquote

import regex

from edl_core.formats.mediawiki import normal_title


def geonames_id(number: object) -> str:
    return f"G{number}"


def page_id(site: str, title: str) -> str:
    return f"{site}:{normal_title(title).replace(' ', '_')}"


def freebase_id(mid: str) -> str:
    """/m/0tc7 is m.0tc7, as in the RDF dumps and in TAC."""
    return mid.strip("/").replace("/", ".")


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
