"""The errors behind a score, and what in a system's output makes a score doubtful."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypedDict

from edl_core.scoring.items import Item, Sides
from edl_core.text import NIL, Span

MAX_QUOTED_CHARACTERS = 100


class Error(NamedTuple):
    kind: str
    gold: Item | None
    system: Item | None
    document: str
    span: Span
    """The gold name's, if there is one."""


class ErrorRecord(TypedDict):
    """An error as it is stored and shown. `edl score --errors` prints the fields in this order."""

    document: str
    start: int
    end: int
    kind: str
    gold: str
    system: str
    text: str
    system_start: int | None
    system_end: int | None
    system_text: str
    gold_entity: str
    system_entity: str


def errors_in(sides: Sides) -> Iterator[Error]:
    """Each document's errors, from left to right. A name that is found with other edges is one error, not two."""
    for in_document in sides.grouped(lambda item: item.document).values():
        yield from sorted(_errors_in_document(in_document), key=lambda error: (error.span, error.kind))


def _errors_in_document(sides: Sides) -> Iterator[Error]:
    system_by_span = {item.span: item for item in sides.system}
    gold_spans = {item.span for item in sides.gold}
    # A stray is a system's name that is on no gold span. Both sides are walked from left to right, so a stray that
    # has been passed overlaps no later gold name.
    strays = deque(_left_to_right(item for item in sides.system if item.span not in gold_spans))
    passed_strays = []
    for gold in _left_to_right(sides.gold):
        while strays and strays[0].end <= gold.start:
            passed_strays.append(strays.popleft())
        system = system_by_span.get(gold.span)
        if system is None and strays and strays[0].start < gold.end:
            system = strays.popleft()
        if kind := _kind_of_error(gold, system):
            yield Error(kind=kind, gold=gold, system=system, document=gold.document, span=gold.span)
    for stray in (*passed_strays, *strays):
        yield Error(kind="not a name", gold=None, system=stray, document=stray.document, span=stray.span)


def _left_to_right(items: Iterable[Item]) -> list[Item]:
    return sorted(items, key=lambda item: item.span)


def _kind_of_error(gold: Item, system: Item | None) -> str | None:
    if system is None:
        return "missed"
    if system.span != gold.span:
        return "wrong edges"
    if system.type != gold.type or system.mention_type != gold.mention_type:
        return "wrong type"
    if gold.has_known_link and system.link != gold.link:
        return "wrong link"
    return None


def _link_of(item: Item | None) -> str | None:
    """A KB id, NIL for any cluster, or None if it is undecided."""
    if item and isinstance(item.link, str):
        return item.link
    return None


def _label(item: Item | None) -> str:
    """Such as "GPE NOM Q3866"."""
    if item is None:
        return ""
    words = [item.type]
    if item.mention_type == "NOM":
        words.append(item.mention_type)
    if link := _link_of(item):
        words.append(link)
    return " ".join(words)


def error_record(error: Error, text: str, entities: Mapping[str, Mapping[str, Any]]) -> ErrorRecord:
    """An error for people to read. `text` is the document's, and `entities` has a name and a description for KB ids."""

    def quoted(start: int, end: int) -> str:
        return " ".join(text[start:end].split())[:MAX_QUOTED_CHARACTERS]

    def described(item: Item | None) -> str:
        entity = entities.get(_link_of(item) or "", {})
        parts = [entity.get("name"), entity.get("description")]
        return ", ".join(part for part in parts if part)

    start, end = error.span
    system = error.system
    return ErrorRecord(
        document=error.document,
        start=start,
        end=end,
        kind=error.kind,
        gold=_label(error.gold),
        system=_label(system),
        text=quoted(start, end),
        system_start=system.start if system else None,
        system_end=system.end if system else None,
        system_text=quoted(system.start, system.end) if system else "",
        gold_entity=described(error.gold),
        system_entity=described(system),
    )


def kb_ids_in(errors: Iterable[Error]) -> set[str]:
    links = set()
    for error in errors:
        links.add(_link_of(error.gold))
        links.add(_link_of(error.system))
    return {link for link in links if link and link != NIL}


def warnings_about(sides: Sides) -> list[str]:
    """Warn of several rows on one span. They are several guesses, of which the right one gets the credit."""
    warnings = []
    for side_name, items in (("system", sides.system), ("gold", sides.gold)):
        rows_on_span = Counter((item.document, item.span) for item in items)
        repeated = [place for place, rows in rows_on_span.items() if rows > 1]
        if repeated:
            document, (start, end) = repeated[0]
            spans = "one span" if len(repeated) == 1 else f"each of {len(repeated):,} spans"
            warnings.append(
                f"Warning: the {side_name} has several rows on {spans}, first in “{document}” at [{start}, {end}]. "
                "Any of them can match, so the scores may mislead. Keep one row for each span."
            )
    return warnings
