"""Freebase's or BaseKB's N-Triples. A topic's triples need not be together."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, groupby
from typing import NamedTuple

import regex

from edl_core.formats import Source
from edl_core.kb.entity import MAX_LINKS, Class, Entity, Fact, Instance, wanted_aliases
from edl_core.kb.ids import page_id
from edl_core.kb.sources.wikipedia import without_qualifier

_TRIPLE = regex.compile(
    r"\s*<(?P<subject>[^>]*)>\s+<(?P<predicate>[^>]*)>\s+"
    r'(?:<(?P<target>[^>]*)>|"(?P<literal>.*)"(?:@(?P<lang>[\w-]+)|\^\^\S+?)?|[^\s<"]+?)\s*\.\s*'
)
_ESCAPE = regex.compile(r"\\u(?P<code>[0-9a-fA-F]{4})|\\U(?P<code>000[0-9a-fA-F]{5})|\\(?P<character>.)")
_KEY_ESCAPE = regex.compile(r"\$(?P<code>[0-9A-F]{4})")
_WIKIPEDIA_KEY = regex.compile(r"/wikipedia/(?P<lang>[a-z]{2,3}(?:-\w+)?)(?P<is_title>_title)?/(?P<title>.+)")
"""A key is an article's own title, or else that of a redirect to it."""
_SENTENCE_BREAK = regex.compile(r"(?<=\w{3}\.) ")

_TOPIC_PREFIXES = ("m.", "g.")
_TYPE_PREDICATES = ("type.object.type", "22-rdf-syntax-ns#type")
_NAME_PREDICATES = ("type.object.name", "rdf-schema#label")
# The more specific come first: a country is also a location, and often an organisation.
_CLASSES_BY_TYPE = {
    "PER": ("people.person",),
    "GPE": ("location.country", "location.citytown", "location.administrative_division", "location.us_county"),
    "ORG": ("organization.organization", "government.government_agency", "sports.sports_team", "music.musical_group"),
    "FAC": ("architecture.structure", "architecture.building", "aviation.airport", "transportation.road"),
    "LOC": ("location.location",),
}
_KNOWN_CLASSES = set(chain.from_iterable(_CLASSES_BY_TYPE.values()))


class _Triple(NamedTuple):
    """Of each address, only the last part is kept. The object is either a target or a literal."""

    subject: str
    predicate: str
    target: str
    literal: str
    lang: str
    """The literal's."""


def looks_like(source: Source) -> bool:
    return regex.search(r"(?m)^\s*<http://rdf\.(freebase|basekb)\.com/", source.head) is not None


def read(source: Source, languages: Collection[str]) -> Iterator[Fact]:
    for type, class_ids in _CLASSES_BY_TYPE.items():
        for class_id in class_ids:
            yield Class(id=class_id, type=type)
    for subject, triples in groupby(_triples(source), lambda triple: triple.subject):
        if subject.startswith(_TOPIC_PREFIXES):
            yield from _topic_facts(subject, triples, languages)


def _triples(source: Source) -> Iterator[_Triple]:
    for line_number, line in source.lines():
        if match := _TRIPLE.fullmatch(line):
            subject, predicate, target, literal, lang = match.groups(default="")
            literal = _ESCAPE.sub(_unescape, literal)
            yield _Triple(_last_part(subject), _last_part(predicate), _last_part(target), literal, lang)
        elif line.strip() and not line.startswith(("#", "@prefix")):
            source.refuse("is not a triple.", line_number)


def _last_part(address: str) -> str:
    return address.rpartition("/")[2]


def _unescape(escape: regex.Match) -> str:
    if escape["code"]:
        return _coded_character(escape)
    if escape["character"] in "nrt":
        return " "
    return escape["character"]


def _coded_character(escape: regex.Match) -> str:
    return chr(int(escape["code"], base=16))


def _storable(text: str) -> str:
    """Escapes give UTF-16 units, whose pairs must be joined. NUL cannot be stored."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\0", "")


def _topic_facts(id: str, triples: Iterable[_Triple], languages: Collection[str]) -> Iterator[Fact]:
    name = ""
    text = ""
    aliases: defaultdict[str, list[str]] = defaultdict(list)
    links: list[str] = []
    page_ids: list[str] = []
    triple_count = 0
    for _, predicate, target, literal, lang in triples:
        triple_count += 1
        if target in _KNOWN_CLASSES and predicate in _TYPE_PREDICATES:
            yield Instance(id=id, class_id=target)
        elif target.startswith(_TOPIC_PREFIXES) and len(links) < MAX_LINKS:
            links.append(target)
        elif predicate == "common.topic.description" and lang == "en":
            text = _storable(literal)
        elif predicate in _NAME_PREDICATES or predicate == "common.topic.alias" or "official_name" in predicate:
            aliases[lang].append(_storable(literal))
            if lang == "en" and predicate in _NAME_PREDICATES:
                name = _storable(literal)
        elif key := _wikipedia_key(predicate, literal):
            title = _storable(_KEY_ESCAPE.sub(_coded_character, key["title"]))
            aliases[key["lang"]].append(without_qualifier(title.replace("_", " ")))
            if key["is_title"]:
                page_ids.append(page_id(f"{key['lang']}wiki", title))
    yield Entity(
        id=id,
        name=name,
        description=_SENTENCE_BREAK.split(text)[0],
        popularity=triple_count,
        text=text,
        links=tuple(links),
        aliases=wanted_aliases(aliases, languages),
        same_as=tuple(page_ids),
    )


def _wikipedia_key(predicate: str, literal: str) -> regex.Match | None:
    """Dumps give a key either whole, or with its namespace as the predicate."""
    if predicate == "type.object.key":
        return _WIKIPEDIA_KEY.fullmatch(literal)
    namespace = predicate.replace(".", "/")
    return _WIKIPEDIA_KEY.fullmatch(f"/{namespace}/{literal}")
