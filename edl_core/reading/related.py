"""Words that a corpus uses alike: those with the same neighbours on each side."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MAX_WORDS = 20_000
MIN_COUNT = 2
"""Only the commonest words are compared, and none that is rarer than this."""
MIN_COSINE = 0.3
MIN_SHARED_CONTEXTS = 2
MAX_RELATED_WORDS = 2
CONTEXT_SMOOTHING = 0.75
"""The counts of contexts are raised to this power, since mutual information overrates rare ones."""
_MIN_NORM = 1e-9
_BATCH_WORDS = 500
_GAP = -1
"""In place of a word's number, for a word that is too rare and for the end of a sentence."""


def related_words(
    sentences: Sequence[Sequence[str]], unknown: Collection[str], known: Collection[str]
) -> dict[str, list[str]]:
    """For unknown words, the known ones that are nearest by the cosine of their contexts. All are given by key."""
    counts = Counter(chain.from_iterable(sentences))
    keys = [key for key, count in counts.most_common(MAX_WORDS) if count >= MIN_COUNT]
    unknown_rows = [row for row, key in enumerate(keys) if key in unknown]
    known_rows = [row for row, key in enumerate(keys) if key in known]
    if not unknown_rows or not known_rows:
        return {}
    bigrams = _bigrams(sentences, keys)
    if len(bigrams) == 0:
        return {}

    vectors = _context_vectors(bigrams, len(keys))
    known_vectors = vectors[known_rows].T  # [contexts, known words]
    related = {}
    for start in range(0, len(unknown_rows), _BATCH_WORDS):
        rows = unknown_rows[start : start + _BATCH_WORDS]
        unknown_vectors = vectors[rows]
        cosines = (unknown_vectors @ known_vectors).toarray()  # [unknown words, known words]
        shared_contexts = (unknown_vectors.sign() @ known_vectors.sign()).toarray()
        cosines *= shared_contexts >= MIN_SHARED_CONTEXTS
        for row, cosine_with in zip(rows, cosines, strict=True):
            nearest = np.argsort(-cosine_with)[:MAX_RELATED_WORDS]
            near_keys = [keys[known_rows[column]] for column in nearest if cosine_with[column] >= MIN_COSINE]
            if near_keys:
                related[keys[row]] = near_keys
    return related


def _bigrams(sentences: Sequence[Sequence[str]], keys: list[str]) -> np.ndarray:
    """Each two of the keys that stand side by side in a sentence, as one number: left * len(keys) + right."""
    number_of = {key: number for number, key in enumerate(keys)}
    running_text = chain.from_iterable((*sentence, "") for sentence in sentences)
    numbers = np.fromiter((number_of.get(key, _GAP) for key in running_text), np.int32)
    left = numbers[:-1]
    right = numbers[1:]
    is_bigram = (left != _GAP) & (right != _GAP)
    return (left * len(keys) + right)[is_bigram]


def _context_vectors(bigrams: np.ndarray, word_count: int) -> "csr_array":
    """Each word's positive mutual information with its contexts, scaled to length 1: [words, 2 * words].

    The first half of the columns is for the word that follows, and the second for the word that comes before.
    """
    from scipy.sparse import coo_array, diags_array

    distinct_bigrams, counts = np.unique(bigrams, return_counts=True)
    left, right = np.divmod(distinct_bigrams, word_count)
    rows = np.concatenate([left, right])
    columns = np.concatenate([right, left + word_count])
    values = np.tile(counts.astype(float), 2)
    matrix = coo_array((values, (rows, columns)), shape=(word_count, 2 * word_count))

    context_totals = matrix.sum(axis=0) ** CONTEXT_SMOOTHING
    word_totals = matrix.sum(axis=1)
    expected = word_totals[matrix.row] * context_totals[matrix.col] / context_totals.sum()
    matrix.data = np.maximum(np.log(matrix.data / expected), 0)
    norms = np.sqrt(matrix.power(2).sum(axis=1))
    return (diags_array(1 / np.maximum(norms, _MIN_NORM)) @ matrix).tocsr()
