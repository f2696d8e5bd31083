"""Groups documents into topics by their English words, and labels each topic with its most telling ones."""

import math
import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.cluster.vq import kmeans2
from scipy.sparse import csr_array, diags_array
from scipy.sparse.linalg import svds

MAX_TOPICS = 30
MIN_DOCUMENTS = 10
_WIDTH, _SAMPLE, _TRIES, _LABEL_WORDS = 40, 10_000, 5, 5


class Topics(NamedTuple):
    labels: list[str]
    """The largest topic's first."""
    of: list[int]
    """Each document's."""


def topics_of(counts: csr_array, words: Sequence[str]) -> Topics:
    """`counts` is documents by words. Latent semantic analysis, then k-means on the unit sphere."""
    size, rng = counts.shape[0], np.random.default_rng(0)
    spread = np.bincount(counts.indices, minlength=len(words))
    rarity = np.where((spread > 1) & (spread < 0.4 * size), np.log(size / np.maximum(spread, 1)), 0.0)
    if min(size, np.count_nonzero(rarity)) < MIN_DOCUMENTS:
        return Topics([], [])
    weights = counts.log1p() @ diags_array(rarity.astype(np.float32))
    weights = (diags_array(1 / np.maximum(np.sqrt(weights.power(2).sum(axis=1)), 1e-9)) @ weights).tocsr()
    sample = rng.permutation(size)[:_SAMPLE]
    wanted = min(MAX_TOPICS, max(2, round(math.sqrt(size / 3))))
    width = min(_WIDTH, 2 * wanted, size - 1, np.count_nonzero(rarity) - 1)
    vectors = weights @ svds(weights[sample], width, tol=0.01, rng=rng)[2].T
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    wanted = min(wanted, len(np.unique(vectors[sample].round(3), axis=0)))
    with warnings.catch_warnings(action="ignore"):  # a cluster may end up empty
        tries = [kmeans2(vectors[sample], wanted, iter=15, minit="++", rng=rng)[0] for _ in range(_TRIES)]
    centres = max(tries, key=lambda own: (vectors[sample] @ own.T).max(1).sum())
    nearest = (vectors @ (centres / np.maximum(np.linalg.norm(centres, axis=1, keepdims=True), 1e-9)).T).argmax(1)
    sizes = np.bincount(nearest)
    order, overall = [i for i in np.argsort(-sizes, kind="stable").tolist() if sizes[i]], weights.mean(axis=0)
    telling = (np.argsort(overall - weights[nearest == i].mean(axis=0))[: 3 * _LABEL_WORDS] for i in order)
    labels = [list({words[j][:5]: words[j] for j in own}.values())[:_LABEL_WORDS] for own in telling]
    return Topics([", ".join(label) for label in labels], [order.index(i) for i in nearest.tolist()])
