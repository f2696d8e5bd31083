"""Groups documents into topics by their English words, and labels each topic with its most telling ones."""

import math
import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.cluster.vq import kmeans2
from scipy.sparse import csr_array
from scipy.sparse.linalg import svds

FOREIGN = "_"
"""Starts a word of the documents' own language. These help to group them, but are never in a label."""
MAX_TOPICS = 30
MIN_DOCUMENTS = 10
_WIDTH, _SAMPLE, _TRIES, _LABEL_WORDS = 40, 10_000, 5, 5


class Topics(NamedTuple):
    labels: list[str]
    """The largest topic's first."""
    of: list[int]
    """Each document's."""
    vectors: np.ndarray
    """Each document's meaning, of length 1 and measured from the corpus's middle. A tiny corpus has none."""


def _unit(rows: np.ndarray) -> np.ndarray:
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9))


def topics_of(counts: csr_array, words: Sequence[str]) -> Topics:
    """Latent semantic analysis, then k-means on the unit sphere.

    `counts` is documents by words. It is most of the memory, so it is weighed in place.
    """
    size, rng = counts.shape[0], np.random.default_rng(0)
    spread = np.bincount(counts.indices, minlength=len(words))
    rarity = np.where((spread > 1) & (spread < 0.4 * size), np.log(size / np.maximum(spread, 1)), 0.0)
    if min(size, np.count_nonzero(rarity)) < MIN_DOCUMENTS:
        return Topics([], [], np.zeros((0, 0)))
    weights = counts
    np.log1p(weights.data, out=weights.data)
    weights.data *= rarity.astype(np.float32)[weights.indices]
    weights.eliminate_zeros()
    lengths = np.sqrt(weights.power(2).sum(axis=1))
    weights.data /= np.repeat(lengths, np.diff(weights.indptr))
    sample = rng.permutation(size)[:_SAMPLE]
    wanted = min(MAX_TOPICS, max(2, round(math.sqrt(size / 3))))
    width = min(_WIDTH, round(1.6 * wanted), size - 1, np.count_nonzero(rarity) - 1)
    vectors = _unit(weights @ svds(weights[sample], width, tol=0.01, rng=rng)[2].T)
    wanted = min(wanted, len(np.unique(vectors[sample].round(3), axis=0)))
    with warnings.catch_warnings(action="ignore"):  # a cluster may end up empty
        tries = [kmeans2(vectors[sample], wanted, iter=15, minit="++", rng=rng)[0] for _ in range(_TRIES)]
    centres = max(tries, key=lambda own: (vectors[sample] @ own.T).max(1).sum())
    nearest = (vectors @ _unit(centres).T).argmax(1)
    sizes = np.bincount(nearest)
    order, overall = [i for i in np.argsort(-sizes, kind="stable").tolist() if sizes[i]], weights.mean(axis=0)
    overall += np.array([word.startswith(FOREIGN) for word in words])  # so that these come last
    telling = (np.argsort(overall - weights[nearest == i].mean(axis=0))[: 3 * _LABEL_WORDS] for i in order)
    labels = [list({words[j][:5]: words[j] for j in own if overall[j] < 1}.values())[:_LABEL_WORDS] for own in telling]
    return Topics(
        [", ".join(label) or "(no glosses)" for label in labels],
        [order.index(i) for i in nearest.tolist()],
        _unit(vectors - vectors.mean(0)),
    )
