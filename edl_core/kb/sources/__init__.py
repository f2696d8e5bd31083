"""Readers of a KB's sources. Each streams facts, in any order; `staging` merges them."""

from collections.abc import Callable, Collection, Iterator

from edl_core.formats import Source, markup
from edl_core.kb.entity import Fact
from edl_core.kb.sources import freebase, geonames, jsonl, lorelei, names, wikidata, wikipedia

Reader = Callable[[Source, Collection[str]], Iterator[Fact]]
"""Takes the languages whose names are wanted; none means all."""

READERS: dict[str, Reader] = {
    "Wikidata JSON": wikidata.read,
    "Wikipedia XML": wikipedia.read,
    "GeoNames": geonames.read,
    "LORELEI table": lorelei.read,
    "Freebase triples": freebase.read,
    "JSONL": jsonl.read,
    "list of names": names.read,
}


def detect(source: Source) -> str:
    if source.extension == ".xlsx":
        return "list of names"
    if markup.root_of(source) == "mediawiki":
        return "Wikipedia XML"
    if wikidata.looks_like(source):
        return "Wikidata JSON"
    if source.head.lstrip().startswith("{") or source.extension in (".json", ".jsonl"):
        return "JSONL"
    if freebase.looks_like(source):
        return "Freebase triples"
    if source.head.lstrip().startswith("<"):
        raise source.error("is neither a Wikipedia export nor Freebase triples.", 1)
    if lorelei.looks_like(source):
        return "LORELEI table"
    return "GeoNames" if geonames.looks_like(source) else "list of names"


def read_facts(source: Source, languages: Collection[str] = ()) -> Iterator[Fact]:
    """English names are always kept."""
    # GeoNames packs these beside the tables in its zip files.
    if source.stem.casefold() in ("readme", "iso-languagecodes"):
        source.note("holds no entities, and was passed over.")
        return iter(())
    return READERS[detect(source)](source, {*languages, "eng", ""} if languages else ())
