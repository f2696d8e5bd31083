"""Words that a corpus uses alike: those with the same neighbours on each side."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

MIN_COUNT = 2
MIN_COSINE = 0.3
MIN_SHARED_CONTEXTS = 2
MAX_WORDS = 20_000
_BLOCK = 500


def related_words(
    sentences: Sequence[Sequence[str]], unknown: Collection[str], known: Collection[str]
) -> dict[str, list[str]]:
    """For unknown words, the known ones nearest by the cosine of their contexts' mutual information."""
    from scipy.sparse import coo_array, diags_array

    counts = Counter(key for sentence in sentences for key in sentence)
    keys = [key for key, count in counts.most_common(MAX_WORDS) if count >= MIN_COUNT]
    number = {key: i for i, key in enumerate(keys)}
    asking, answering = ([i for i, key in enumerate(keys) if key in side] for side in (unknown, known))
    stream = np.fromiter((number.get(key, -1) for sentence in sentences for key in (*sentence, "")), np.int32)
    adjacent = (stream[:-1] >= 0) & (stream[1:] >= 0) if len(stream) else stream
    if not (asking and answering and adjacent.any()):
        return {}

    size = len(keys)
    seen, times = np.unique((stream[:-1] * size + stream[1:])[adjacent], return_counts=True)
    left, right = np.divmod(seen, size)
    where = np.concatenate([left, right]), np.concatenate([right, left + size])
    pairs = coo_array((np.tile(times.astype(float), 2), where), shape=(size, 2 * size))
    contexts = pairs.sum(axis=0) ** 0.75
    expected = pairs.sum(axis=1)[pairs.row] * contexts[pairs.col] / contexts.sum()
    pairs.data = np.maximum(np.log(pairs.data / expected), 0)
    vectors = (diags_array(1 / np.maximum(np.sqrt(pairs.power(2).sum(axis=1)), 1e-9)) @ pairs).tocsr()

    answers = vectors[answering].T
    found = {}
    for start in range(0, len(asking), _BLOCK):
        block = vectors[asking[start : start + _BLOCK]]
        cosines = (block @ answers).toarray() * ((block.sign() @ answers.sign()).toarray() >= MIN_SHARED_CONTEXTS)
        for i, row in zip(asking[start : start + _BLOCK], cosines, strict=True):
            if nearest := [keys[answering[j]] for j in np.argsort(-row)[:2] if row[j] >= MIN_COSINE]:
                found[keys[i]] = nearest
    return found
