"""Endings that take each other's place on one stem, as in Warszaw-a and Warszaw-ie, learned from a vocabulary."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from itertools import permutations

LONGEST = 5
MAX_PAIRS = 1500
_MIN_STEM_BITS = 18.0


def learn_endings(vocabulary: Collection[str], bits: Callable[[str], float]) -> dict[str, dict[str, float]]:
    """For each ending, which may be empty, its alternatives. Each costs more nats the rarer the exchange is."""
    by_stem: defaultdict[str, list[str]] = defaultdict(list)
    for word in sorted(vocabulary):
        for cut in range(max(1, len(word) - LONGEST), len(word) + 1):
            by_stem[word[:cut]].append(word[cut:])
    pairs = Counter(
        (one, other)
        for stem, endings in by_stem.items()
        if 1 < len(endings) < 30 and bits(stem) >= _MIN_STEM_BITS
        for one, other in permutations(endings, 2)
        if one[:1] != other[:1]
    )
    common = [(pair, count) for pair, count in pairs.most_common(MAX_PAIRS) if count >= 3]
    found: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for (one, other), count in common:
        found[one][other] = round(1.0 + 0.7 * math.log(common[0][1] / count), 2)
    return dict(found)
