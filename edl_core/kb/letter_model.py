"""A trigram model of the letters in a KB's names, which says how likely a string is to be met by chance."""

from functools import lru_cache

import numpy as np

from edl_core.kb.index import KnowledgeBase
from edl_core.transliteration.letters import BASE, plain
from edl_core.transliteration.strings import StringBatch

_NAMES_SAMPLED = 20_000
_LONGEST_WORD = 20
_SMOOTHING = 20
"""The model of the next lower order counts as this many observations."""


@lru_cache(maxsize=16)
def trigram_surprisals(kb: KnowledgeBase) -> np.ndarray:
    """By a trigram's chunk number, the surprisal in nats of its last letter after the other two."""
    words = []
    for key in kb.main_keys(_NAMES_SAMPLED):
        for word in map(plain, key.split()):
            if word:
                words.append(word[:_LONGEST_WORD])
    batch = StringBatch(words or ["a"])  # A batch cannot be empty.

    trigram_counts = np.bincount(batch.trigrams[batch.mask()], minlength=BASE**3).reshape(BASE, BASE, BASE)
    bigram_counts = trigram_counts.sum(axis=0)
    unigram_counts = trigram_counts.sum(axis=(0, 1))
    probabilities = np.full(BASE, 1 / BASE)
    for counts in (unigram_counts, bigram_counts, trigram_counts):
        probabilities = (counts + _SMOOTHING * probabilities) / (counts.sum(axis=-1, keepdims=True) + _SMOOTHING)
    return np.asarray(-np.log(probabilities).ravel())
