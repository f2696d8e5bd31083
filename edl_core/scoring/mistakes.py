"""The errors behind a score, and what in a system's output makes a score doubtful."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from edl_core.scoring.measures import Item, Sides
from edl_core.text import NIL, Span

MAX_QUOTED_CHARACTERS = 100


class Error(NamedTuple):
    kind: str
    gold: Item | None
    system: Item | None
    document: str
    span: Span
    """The gold name's, if there is one."""


def errors_in(sides: Sides) -> Iterator[Error]:
    """In order. A name that is found with other edges is one error, not two."""
    for in_document in sides.grouped(lambda item: item.document).values():
        yield from sorted(_errors(in_document), key=lambda error: (error.span, error.kind))


def _errors(sides: Sides) -> Iterator[Error]:
    given = {item.span: item for item in sides.system}
    wanted = {item.span for item in sides.gold}
    # Both sides are walked from left to right, so a stray name that has been passed overlaps no later gold one.
    strays = deque(sorted((item for item in sides.system if item.span not in wanted), key=lambda item: item.span))
    passed = []
    for right in sorted(sides.gold, key=lambda item: item.span):
        start, end = right.span
        while strays and strays[0].span[1] <= start:
            passed.append(strays.popleft())
        found = given.get(right.span)
        if found is None and strays and strays[0].span[0] < end:
            found = strays.popleft()
        if kind := _kind_of_error(right, found):
            yield Error(kind, right, found, right.document, right.span)
    for stray in (*passed, *strays):
        yield Error("not a name", None, stray, stray.document, stray.span)


def _kind_of_error(right: Item, found: Item | None) -> str | None:
    if found is None:
        return "missed"
    if found.span != right.span:
        return "wrong edges"
    if found.type != right.type:
        return "wrong type"
    if right.has_known_link and found.link != right.link:
        return "wrong link"
    return None


def _link_of(item: Item | None) -> str | None:
    """A KB id, NIL for any cluster, or None if it is undecided."""
    return item.link if item and isinstance(item.link, str) else None


def _label(item: Item | None) -> str:
    """Such as "GPE NOM Q3866"."""
    if item is None:
        return ""
    type, mention_type = item.type
    words = [type]
    if mention_type == "NOM":
        words.append(mention_type)
    if link := _link_of(item):
        words.append(link)
    return " ".join(words)


def error_record(error: Error, text: str, entities: Mapping[str, Mapping[str, str]]) -> dict[str, Any]:
    """For people to read. `text` is the document's, and `entities` has a name and a description for KB ids."""

    def quoted(span: Span) -> str:
        return " ".join(text[span[0] : span[1]].split())[:MAX_QUOTED_CHARACTERS]

    def described(item: Item | None) -> str:
        entity = entities.get(_link_of(item) or "", {})
        return ", ".join(filter(None, [entity.get("name"), entity.get("description")]))

    system_start, system_end = error.system.span if error.system else (None, None)
    return {
        "document": error.document,
        "start": error.span[0],
        "end": error.span[1],
        "kind": error.kind,
        "gold": _label(error.gold),
        "system": _label(error.system),
        "text": quoted(error.span),
        "system_start": system_start,
        "system_end": system_end,
        "system_text": quoted(error.system.span) if error.system else "",
        "gold_entity": described(error.gold),
        "system_entity": described(error.system),
    }


def kb_ids_in(errors: Iterable[Error]) -> set[str]:
    links = (_link_of(item) for error in errors for item in (error.gold, error.system))
    return {link for link in links if link and link != NIL}


def warnings_about(sides: Sides) -> list[str]:
    """Several rows on one span are several guesses, of which the right one gets the credit."""
    warnings = []
    for whose, items in (("system", sides.system), ("gold", sides.gold)):
        rows_on_span = Counter((item.document, item.span) for item in items)
        repeated = [place for place, rows in rows_on_span.items() if rows > 1]
        if repeated:
            document, (start, end) = repeated[0]
            spans = "one span" if len(repeated) == 1 else f"each of {len(repeated):,} spans"
            warnings.append(
                f"Warning: the {whose} has several rows on {spans}, first in “{document}” at [{start}, {end}]. "
                "Any of them can match, so the scores may mislead. Keep one row for each span."
            )
    return warnings
