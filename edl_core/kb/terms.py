"""The English words of the entities' texts: how rare each is, and a vector from the company that it keeps."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

SAMPLED_ENTITIES = 30_000
"""Terms are learned from the most popular entities, which have the fullest texts."""
VECTOR_SIZE = 32
UNSEEN_RARITY = math.log(SAMPLED_ENTITIES)
"""The rarity of a word that the sample has once or never."""

_MAX_TERMS = 15_000
_LETTERS_KEPT = 6
_WORD = re.compile(r"[a-z]{3,}")
_SVD_TOLERANCE = 0.01


class Term(NamedTuple):
    rarity: float
    """Its inverse document frequency."""
    vector: np.ndarray
    """[VECTOR_SIZE]"""


def terms_in(text: str) -> list[str]:
    """Its words, cut short as a crude stemmer: "politics" then meets "politician", but "Polish" also "polishing"."""
    return [word[:_LETTERS_KEPT] for word in _WORD.findall(text.casefold())]


def learn(texts: Sequence[str]) -> dict[str, Term]:
    """The commonest terms of those that several texts have."""
    documents = [sorted(set(terms_in(text))) for text in texts]
    document_counts = Counter(chain.from_iterable(documents))
    words = [word for word, count in document_counts.most_common(_MAX_TERMS) if count > 1]
    rarities = np.array([math.log((len(texts) + 1) / document_counts[word]) for word in words])
    vectors = _latent_vectors(documents, words, rarities)
    return {word: Term(rarity=float(rarities[i]), vector=vectors[i]) for i, word in enumerate(words)}


def _latent_vectors(documents: list[list[str]], words: list[str], rarities: np.ndarray) -> np.ndarray:
    """[words, VECTOR_SIZE], by latent semantic analysis. They are all zero if there is too little text for it."""
    # Only building a KB needs scipy, which is slow to import.
    from scipy.sparse import csr_array
    from scipy.sparse.linalg import svds

    vectors = np.zeros((len(words), VECTOR_SIZE), dtype=np.float32)
    if min(len(documents), len(words)) <= 2 * VECTOR_SIZE:
        return vectors
    column_of = {word: column for column, word in enumerate(words)}
    cells: list[tuple[int, int]] = []
    for row, document in enumerate(documents):
        cells.extend((row, column_of[word]) for word in document if word in column_of)
    rows, columns = np.array(cells).T
    matrix = csr_array((rarities[columns], (rows, columns)), shape=(len(documents), len(words)))
    _, _, components = svds(matrix, VECTOR_SIZE, tol=_SVD_TOLERANCE, rng=np.random.default_rng(0))
    vectors[:] = components.T
    return vectors
