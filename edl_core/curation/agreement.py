"""How far two annotators agree, on the sentences that both have done."""

from collections import Counter

from edl_core.curation.vote import SentenceWork, by_sentence, same_link
from edl_core.scoring import Counts
from edl_core.text import Document

ALL, LINKS = "*", "*links"
Tallies = dict[str, Counts]
"""By type, and for `ALL` types. `LINKS` counts the shared spans that both have linked."""


def compare(one: Document, other: Document) -> Tallies:
    """Empty if they have no sentence in common."""
    both: list[tuple[SentenceWork, SentenceWork]] = [
        (a, b) for a, b in zip(by_sentence(one), by_sentence(other), strict=True) if a.is_done and b.is_done
    ]
    ours, theirs = ({m.span: m for pair in both for m in pair[side].mentions} for side in (0, 1))
    shared = [(mention, theirs[span]) for span, mention in ours.items() if span in theirs]
    matched = Counter(a.type for a, b in shared if (a.type, a.mention_type) == (b.type, b.mention_type))
    first, second = (Counter(mention.type for mention in side.values()) for side in (ours, theirs))
    linked = [same_link(a.kb_id) == same_link(b.kb_id) for a, b in shared if a.kb_id and b.kb_id]
    tallies = {type: Counts(matched[type], first[type], second[type]) for type in sorted(first | second)}
    tallies[ALL] = Counts(matched.total(), first.total(), second.total())
    tallies[LINKS] = Counts(sum(linked), len(linked), len(linked))
    return tallies if both else {}


def agreement(counts: Counts | None) -> float | None:
    """F1, which is the same whichever of the two is taken for right. With nothing to compare, it is undefined."""
    return counts.fscore if counts and counts.system + counts.gold else None
