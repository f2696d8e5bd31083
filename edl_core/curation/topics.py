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
MIN_TOPICS = 2
MAX_TOPICS = 30
MIN_DOCUMENTS = 10
"""A corpus with fewer documents, or with fewer words that tell documents apart, has no topics."""

_MAX_DOCUMENT_SHARE = 0.4
"""A word that is in this share of the documents, or more, is ignored."""
_TOPIC_COUNT_DIVISOR = 3
"""The number of topics is the square root of the number of documents divided by this."""
_DIMENSIONS_PER_TOPIC = 1.6
_MAX_DIMENSIONS = 40
_SAMPLE_DOCUMENTS = 10_000
"""The dimensions and the clusters are found from this many documents."""
_SVD_TOLERANCE = 0.01
_DISTINCT_DECIMALS = 3
"""Two vectors that are equal to this many decimals count as one point."""
_KMEANS_TRIES = 5
_KMEANS_ITERATIONS = 15
_LABEL_WORDS = 5
_LABEL_CANDIDATES = 3 * _LABEL_WORDS
_STEM_LETTERS = 5
"""A label has only one of the words that start with the same letters, such as "flood" and "floods"."""
_TINY = 1e-9


class Topics(NamedTuple):
    labels: list[str]
    """Each topic's label, the largest topic's first."""
    of_documents: list[int]
    """Each document's topic, as a position in `labels`."""
    vectors: np.ndarray
    """[documents, dimensions]: each one's meaning, of length 1 and measured from the corpus's middle."""


def topics_of(counts: csr_array, words: Sequence[str]) -> Topics:
    """Latent semantic analysis, then k-means on the unit sphere. A tiny corpus gets no topics and no vectors.

    `counts` is [documents, words]. It is most of the memory, so it is weighed in place.
    """
    document_count = counts.shape[0]
    idf = _inverse_document_frequencies(counts, len(words))
    word_count = int(np.count_nonzero(idf))
    if min(document_count, word_count) < MIN_DOCUMENTS:
        return Topics(labels=[], of_documents=[], vectors=np.zeros((0, 0)))
    weights = _weigh_in_place(counts, idf)

    rng = np.random.default_rng(0)
    sample = rng.permutation(document_count)[:_SAMPLE_DOCUMENTS]
    topic_count = _topic_count(document_count)
    dimensions = min(round(_DIMENSIONS_PER_TOPIC * topic_count), _MAX_DIMENSIONS, document_count - 1, word_count - 1)
    _, _, axes = svds(weights[sample], dimensions, tol=_SVD_TOLERANCE, rng=rng)  # [dimensions, words]
    vectors = _unit(weights @ axes.T)

    centres = _cluster_centres(vectors[sample], topic_count, rng)
    clusters = (vectors @ _unit(centres).T).argmax(axis=1)  # [documents]
    largest_first = _largest_first(clusters)
    return Topics(
        labels=_labels(weights, words, clusters, largest_first),
        of_documents=[largest_first.index(cluster) for cluster in clusters.tolist()],
        vectors=_unit(vectors - vectors.mean(axis=0)),
    )


def _unit(rows: np.ndarray) -> np.ndarray:
    """Each row scaled to a length of 1."""
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    return np.asarray(rows / np.maximum(lengths, _TINY))


def _inverse_document_frequencies(counts: csr_array, vocabulary_size: int) -> np.ndarray:
    """[words]. It is 0 for a word that is in only one document, or in too many."""
    document_count = counts.shape[0]
    frequencies = np.bincount(counts.indices, minlength=vocabulary_size)
    is_useful = (frequencies > 1) & (frequencies < _MAX_DOCUMENT_SHARE * document_count)
    return np.where(is_useful, np.log(document_count / np.maximum(frequencies, 1)), 0.0)


def _weigh_in_place(matrix: csr_array, idf: np.ndarray) -> csr_array:
    """Turn counts into TF-IDF weights, with rows of length 1."""
    np.log1p(matrix.data, out=matrix.data)
    matrix.data *= idf.astype(np.float32)[matrix.indices]
    matrix.eliminate_zeros()
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    words_per_row = np.diff(matrix.indptr)
    matrix.data /= np.repeat(lengths, words_per_row)
    return matrix


def _topic_count(document_count: int) -> int:
    count = round(math.sqrt(document_count / _TOPIC_COUNT_DIVISOR))
    return min(MAX_TOPICS, max(MIN_TOPICS, count))


def _cluster_centres(points: np.ndarray, most_clusters: int, rng: np.random.Generator) -> np.ndarray:
    """[clusters, dimensions]: the best of several runs of k-means."""
    distinct_points = np.unique(points.round(_DISTINCT_DECIMALS), axis=0)
    cluster_count = min(most_clusters, len(distinct_points))
    tries: list[np.ndarray] = []
    with warnings.catch_warnings(action="ignore"):  # a cluster may end up empty
        for _ in range(_KMEANS_TRIES):
            centres, _ = kmeans2(points, cluster_count, iter=_KMEANS_ITERATIONS, minit="++", rng=rng)
            tries.append(centres)

    def closeness(centres: np.ndarray) -> float:
        return float((points @ centres.T).max(axis=1).sum())

    return max(tries, key=closeness)


def _largest_first(clusters: np.ndarray) -> list[int]:
    """The numbers of the clusters that have any document."""
    sizes = np.bincount(clusters)
    by_size = np.argsort(-sizes, kind="stable").tolist()
    return [cluster for cluster in by_size if sizes[cluster] > 0]


def _labels(weights: csr_array, words: Sequence[str], clusters: np.ndarray, order: list[int]) -> list[str]:
    """For each cluster in `order`, the English words that weigh most in it, compared with the whole corpus."""
    is_foreign = np.array([word.startswith(FOREIGN) for word in words])
    corpus_weights = weights.mean(axis=0)  # [words]
    corpus_weights += is_foreign  # no weight is over 1, so these words come last
    labels = []
    for cluster in order:
        cluster_weights = weights[clusters == cluster].mean(axis=0)
        most_telling = np.argsort(corpus_weights - cluster_weights)[:_LABEL_CANDIDATES]
        english_words = [words[column] for column in most_telling if not is_foreign[column]]
        words_by_stem = {word[:_STEM_LETTERS]: word for word in english_words}
        label_words = list(words_by_stem.values())[:_LABEL_WORDS]
        labels.append(", ".join(label_words) or "(no glosses)")
    return labels
