"""How far two annotators agree, on the sentences that both have done."""

from collections import Counter

from edl_core.curation.vote import by_sentence, comparable_link
from edl_core.scoring import Counts
from edl_core.text import Document, Mention, Span

ALL = "*"
LINKS = "*links"
Tallies = dict[str, Counts]
"""By type, and for `ALL` types. `LINKS` counts the shared spans that both have linked."""


def compare(one: Document, other: Document) -> Tallies:
    """Count what two annotators' work on one text has in common. Empty if they have done no sentence in common."""
    first: dict[Span, Mention] = {}
    second: dict[Span, Mention] = {}
    share_a_sentence = False
    for first_work, second_work in zip(by_sentence(one), by_sentence(other), strict=True):
        if first_work.is_done and second_work.is_done:
            share_a_sentence = True
            first.update((mention.span, mention) for mention in first_work.mentions)
            second.update((mention.span, mention) for mention in second_work.mentions)
    if not share_a_sentence:
        return {}
    return _compare_types(first, second) | {LINKS: _compare_links(first, second)}


def _compare_types(first: dict[Span, Mention], second: dict[Span, Mention]) -> Tallies:
    matched = Counter[str]()
    for span, mention in first.items():
        counterpart = second.get(span)
        if counterpart and counterpart.type == mention.type and counterpart.mention_type == mention.mention_type:
            matched[mention.type] += 1
    first_types = Counter(mention.type for mention in first.values())
    second_types = Counter(mention.type for mention in second.values())

    tallies = {}
    for name in sorted(first_types | second_types):
        tallies[name] = Counts(matched=matched[name], system=first_types[name], gold=second_types[name])
    tallies[ALL] = Counts(matched=matched.total(), system=len(first), gold=len(second))
    return tallies


def _compare_links(first: dict[Span, Mention], second: dict[Span, Mention]) -> Counts:
    linked_by_both = 0
    matched = 0
    for span, mention in first.items():
        counterpart = second.get(span)
        if counterpart and counterpart.kb_id and mention.kb_id:
            linked_by_both += 1
            if comparable_link(counterpart.kb_id) == comparable_link(mention.kb_id):
                matched += 1
    return Counts(matched=matched, system=linked_by_both, gold=linked_by_both)


def agreement(counts: Counts | None) -> float | None:
    """F1, which is the same whichever of the two is taken for right. With nothing to compare, it is undefined."""
    if not counts or counts.system + counts.gold == 0:
        return None
    return counts.fscore
