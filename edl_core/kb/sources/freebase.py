"""Freebase's or BaseKB's N-Triples. A topic's triples need not be together."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby

import regex

from edl_core.formats import Source
from edl_core.kb.entity import Class, Entity, Fact, Instance, alias_language
from edl_core.kb.ids import page_id

_TRIPLE = regex.compile(r'\s*<([^>]*)>\s+<([^>]*)>\s+(?:<([^>]*)>|"(.*)"(?:@([\w-]+)|\^\^\S+?)?|[^\s<"]+?)\s*\.\s*')
_ESCAPE = regex.compile(r"\\u([0-9a-fA-F]{4})|\\U(000[0-9a-fA-F]{5})|\\(.)")
_WIKIPEDIA_KEY = regex.compile(r"/wikipedia/([a-z]{2,3}(?:-\w+)?)(_title)?/(.+)")
# The more specific come first: a country is also a location, and often an organisation.
_TYPES = {
    "PER": ("people.person",),
    "GPE": ("location.country", "location.citytown", "location.administrative_division", "location.us_county"),
    "ORG": ("organization.organization", "government.government_agency", "sports.sports_team", "music.musical_group"),
    "FAC": ("architecture.structure", "architecture.building", "aviation.airport", "transportation.road"),
    "LOC": ("location.location",),
}
_TYPED = {name for names in _TYPES.values() for name in names}
_Triple = tuple[str, str, str, str, str]


def looks_like(source: Source) -> bool:
    return regex.search(r"(?m)^\s*<http://rdf\.(freebase|basekb)\.com/", source.head) is not None


def read(source: Source, languages: Collection[str]) -> Iterator[Fact]:
    yield from (Class(name, type=type) for type, names in _TYPES.items() for name in names)
    for subject, triples in groupby(_triples(source), lambda triple: triple[0]):
        if subject.startswith(("m.", "g.")):
            yield from _topic(subject, triples, languages)


def _triples(source: Source) -> Iterator[_Triple]:
    for number, line in source.lines():
        if found := _TRIPLE.fullmatch(line):
            subject, predicate, target = ((address or "").rpartition("/")[2] for address in found.groups()[:3])
            yield subject, predicate, target, _ESCAPE.sub(_unescaped, found[4] or ""), found[5] or ""
        elif line.strip() and not line.startswith(("#", "@prefix")):
            source.refuse("is not a triple.", number)


def _unescaped(escape: regex.Match) -> str:
    return chr(int(escape[1] or escape[2], 16)) if escape[3] is None else " " if escape[3] in "nrt" else escape[3]


def _storable(text: str) -> str:
    """Escapes give UTF-16 units, whose pairs must be joined."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\0", "")


def _topic(id: str, triples: Iterable[_Triple], languages: Collection[str]) -> Iterator[Fact]:
    name = text = ""
    aliases: defaultdict[str, list[str]] = defaultdict(list)
    links: list[str] = []
    pages: list[str] = []
    degree = 0
    for _, predicate, target, value, lang in triples:
        degree += 1
        key = value if predicate == "type.object.key" else f"/{predicate.replace('.', '/')}/{value}"
        if target in _TYPED and predicate in ("type.object.type", "22-rdf-syntax-ns#type"):
            yield Instance(id, target)
        elif target.startswith(("m.", "g.")) and len(links) < 100:
            links.append(target)
        elif predicate == "common.topic.description" and lang == "en":
            text = _storable(value)
        elif (
            predicate in ("type.object.name", "rdf-schema#label", "common.topic.alias") or "official_name" in predicate
        ):
            is_name = lang == "en" and predicate in ("type.object.name", "rdf-schema#label")
            name = _storable(value) if is_name else name
            aliases[lang].append(_storable(value))
        elif page := _WIKIPEDIA_KEY.fullmatch(key):
            title = _storable(regex.sub(r"\$([0-9A-F]{4})", lambda unit: chr(int(unit[1], 16)), page[3]))
            aliases[page[1]].append(regex.sub(r" \(.*\)$", "", title.replace("_", " ")))
            pages += [page_id(f"{page[1]}wiki", title)] if page[2] else []
    wanted = {lang: own for lang, own in aliases.items() if not languages or alias_language(lang) in languages}
    description = regex.split(r"(?<=\w{3}\.) ", text)[0]
    yield Entity(id, name, "", description, degree, text, tuple(links), wanted, tuple(pages))
