"""Finds the places where a corpus treats a name differently from the way it mostly does."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from edl_core.text import PLACES, Document, Mention, Span, SpanIndex, is_nil, loose_key, phrase_key

MAX_WORDS = 6
Links = defaultdict[str, Counter[str]]
"""A name's links, by its type."""


class Difference(NamedTuple):
    document: str
    span: Span
    kind: str
    text: str
    reason: str
    held: Mention | None
    proposed: Mention | None


def _times(count: int) -> str:
    return "once" if count == 1 else f"{count:,} times"


def differences(corpus: Callable[[], Iterable[Document]], limit: int) -> list[Difference]:
    """The corpus is read twice. In a tie, the way that came first is the usual one."""
    types: defaultdict[str, Counter[str]] = defaultdict(Counter)
    links: defaultdict[str, Links] = defaultdict(lambda: defaultdict(Counter))
    lower_case = set()
    for document in corpus():
        for mention in (m for m in document.mentions if m.mention_type == "NAM"):
            key = phrase_key(document.surface(mention))
            types[key][mention.type] += 1
            links[key][mention.type].update(filter(None, [mention.kb_id]))
            lower_case.update([key] if document.surface(mention).islower() else [])
    starts = {" ".join(key.split()[:size]) for key in types for size in range(1, MAX_WORDS + 1)}
    found: list[Difference] = []
    untagged = Counter[str]()
    bare: defaultdict[str, list[Difference]] = defaultdict(list)
    tagged: defaultdict[str, list[Difference]] = defaultdict(list)
    for document in corpus():
        for mention in (m for m in document.mentions if m.mention_type == "NAM"):
            surface = document.surface(mention)
            key = phrase_key(surface)
            here = Difference(document.id, mention.span, "", surface, "", mention, None)
            tagged[key] += [here] if types[key].total() < 3 else []
            found += _unusual(here, mention, types[key], links[key]) if len(found) < limit else []
        for span, key in _unmarked(document, starts, types):
            if key in lower_case or not document.text[slice(*span)].islower():
                untagged[key] += 1
                if len(bare[key]) < 20:
                    surface = document.text[slice(*span)]
                    bare[key].append(Difference(document.id, span, "untagged", surface, "", None, None))

    for key, places in bare.items():
        ((type, times),) = types[key].most_common(1)
        if untagged[key] > 3 * types[key].total():  # an ordinary word, which is a name now and then
            reason = f"It is not tagged in {untagged[key]:,} other places."
            found += (place._replace(kind="tagged", reason=reason) for place in tagged[key])
        else:
            link = _usual(links[key][type])
            reason = f"It is tagged {type} {_times(times)} elsewhere."
            found += (
                place._replace(reason=reason, proposed=Mention(*place.span, type, kb_id=link)) for place in places
            )
    return sorted(found, key=lambda own: (-types[phrase_key(own.text)].total(), own.text))[:limit]


def _usual(links: Counter[str]) -> str | None:
    return next((link for link, _ in links.most_common(1)), None)


def _unusual(here: Difference, mention: Mention, types: Counter[str], by_type: Links) -> list[Difference]:
    if types and (usual := types.most_common(1)[0])[0] != mention.type:
        reason = f"It is {usual[0]} {_times(usual[1])} elsewhere."
        kept = mention.kb_id if {mention.type, usual[0]} <= PLACES else None
        proposed = replace(mention, type=usual[0], kb_id=_usual(by_type[usual[0]]) or kept)
        return [here._replace(kind="type", reason=reason, proposed=proposed)]
    links = by_type[mention.type]
    # One word is often short for different people.
    is_ambiguous = mention.type == "PER" and len(here.text.split()) == 1
    if mention.kb_id and links and not is_ambiguous and (usual := links.most_common(1)[0])[0] != mention.kb_id:
        where = "in another NIL cluster" if is_nil(usual[0]) else "linked otherwise"
        reason = f"It is {where} {_times(usual[1])} elsewhere."
        return [here._replace(kind="link", reason=reason, proposed=replace(mention, kb_id=usual[0]))]
    return []


def _unmarked(document: Document, starts: set[str], known: Container[str]) -> Iterator[tuple[Span, str]]:
    """The longest known names, from the left, in reviewed words that no mention touches."""
    mentions = SpanIndex(document.mentions)
    for sentence in (s for s in document.sentences if document.is_reviewed(s.start, s.end)):
        keys, reached = [loose_key(word) for word in document.words(sentence)], 0
        for first in (i for i, key in enumerate(keys) if key in starts):
            phrases = (
                (last, " ".join(keys[first : last + 1])) for last in range(first, min(first + MAX_WORDS, len(keys)))
            )
            for last, key in [own for own in phrases if own[1] in known and first >= reached][-1:]:
                span, reached = (sentence.tokens[first].start, sentence.tokens[last].end), last + 1
                if not mentions.overlapping(*span):
                    yield span, key


def doubted(document: Document, names: list[Mention], doubts: list[Mention]) -> Iterator[Difference]:
    """Where a tagger, which gave these `names` and `doubts`, is sure that the labels are wrong."""
    labelled = {mention.span: mention for mention in document.mentions}
    mentions = SpanIndex(document.mentions)
    seen_by_tagger = SpanIndex([*names, *doubts])
    for name in (name for name in names if (name.confidence or 0) >= 0.9 and document.is_reviewed(*name.span)):
        held, here = labelled.get(name.span), (document.id, name.span, "doubt", document.surface(name))
        reason = f"The model is {min(name.confidence or 0, 0.99):.0%} sure that it is {name.type}."
        if held and held.type != name.type:
            yield Difference(*here, reason, held, replace(held, type=name.type))
        elif not mentions.overlapping(*name.span):
            yield Difference(*here, reason, None, name)
    for mention in document.mentions:
        if not seen_by_tagger.overlapping(*mention.span):
            reason = "The model sees no sign of a name here."
            yield Difference(document.id, mention.span, "doubt", document.surface(mention), reason, mention, None)
