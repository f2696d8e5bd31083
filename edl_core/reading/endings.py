"""Endings that take each other's place on one stem, as in Warszaw-a and Warszaw-ie, learned from a vocabulary."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from itertools import permutations

from edl_core.reading.affixes import LONG_STEM_BITS, ending_cuts

MAX_EXCHANGES = 1500
MIN_STEMS_AN_EXCHANGE = 3
"""An exchange of two endings must be seen on this many stems."""
MAX_ENDINGS_A_STEM = 29
"""A start that more words share is not taken for a stem."""
COMMONEST_EXCHANGE_COST = 1.0
RARITY_WEIGHT = 0.7
"""An exchange costs this much more for each nat by which it is rarer than the commonest."""


def learn_endings(vocabulary: Collection[str], bits: Callable[[str], float]) -> dict[str, dict[str, float]]:
    """For each ending, which may be empty, those that can replace it, with the cost of each exchange in nats."""
    exchanges = _count_exchanges(vocabulary, bits)
    highest_count = max(exchanges.values(), default=0)
    costs: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for (ending, replacement), count in exchanges.most_common(MAX_EXCHANGES):
        if count >= MIN_STEMS_AN_EXCHANGE:
            rarity = math.log(highest_count / count)
            costs[ending][replacement] = round(COMMONEST_EXCHANGE_COST + RARITY_WEIGHT * rarity, 2)
    return dict(costs)


def _count_exchanges(vocabulary: Collection[str], bits: Callable[[str], float]) -> Counter[tuple[str, str]]:
    """For each two endings, the number of stems that have both."""
    endings_by_stem: defaultdict[str, list[str]] = defaultdict(list)
    for word in sorted(vocabulary):
        for cut in ending_cuts(word):
            endings_by_stem[word[:cut]].append(word[cut:])

    exchanges: Counter[tuple[str, str]] = Counter()
    for stem, endings in endings_by_stem.items():
        if not 1 < len(endings) <= MAX_ENDINGS_A_STEM or bits(stem) < LONG_STEM_BITS:
            continue
        for ending, replacement in permutations(endings, 2):
            # Where both start with one letter, that letter belongs to the stem.
            if ending[:1] != replacement[:1]:
                exchanges[ending, replacement] += 1
    return exchanges
