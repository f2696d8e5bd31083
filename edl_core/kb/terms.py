"""The English words of the entities' texts: how rare each is, and a vector from the company that it keeps."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

SAMPLE = 30_000
"""The most popular entities, which have the fullest texts."""
VOCABULARY = 15_000
WIDTH = 32
UNSEEN = math.log(SAMPLE)
"""The rarity of a word that the sample has once or never."""


class Term(NamedTuple):
    rarity: float
    vector: np.ndarray


def terms_in(text: str) -> list[str]:
    """Cut to six letters, so that "Polish" meets "polishing" but also "politics" meets "politician"."""
    return [word[:6] for word in re.findall(r"[a-z]{3,}", text.casefold())]


def learn(texts: Sequence[str]) -> Iterator[tuple[str, float, bytes]]:
    """Inverse document frequency, and latent semantic analysis."""
    from scipy.sparse import csr_array
    from scipy.sparse.linalg import svds

    documents = [sorted(set(terms_in(text))) for text in texts]
    counts = Counter(word for document in documents for word in document)
    words = [word for word, count in counts.most_common(VOCABULARY) if count > 1]
    column = {word: i for i, word in enumerate(words)}
    rarity = np.array([math.log((len(texts) + 1) / counts[word]) for word in words])
    cells = [(row, column[word]) for row, document in enumerate(documents) for word in document if word in column]
    vectors = np.zeros((len(words), WIDTH), dtype=np.float32)
    if min(len(texts), len(words)) > 2 * WIDTH:
        rows, columns = np.array(cells).T
        matrix = csr_array((rarity[columns], (rows, columns)), shape=(len(texts), len(words)))
        vectors[:] = svds(matrix, WIDTH, tol=0.01, rng=np.random.default_rng(0))[2].T
    return ((word, float(rarity[i]), vectors[i].tobytes()) for i, word in enumerate(words))
