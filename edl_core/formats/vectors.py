"""Pretrained word vectors in GloVe's or fastText's text form."""

from itertools import islice
from pathlib import Path

import numpy as np
from xopen import xopen

from edl_core.errors import InputError
from edl_core.text import exact_key

MAX_WORDS = 50_000
"""These files list the commonest words first."""


def read_vectors(path: Path) -> dict[str, np.ndarray]:
    """Vectors by `exact_key`; of two words with one key, the first."""
    vectors: dict[str, np.ndarray] = {}
    width = 0
    with xopen(path, "rt", encoding="utf-8-sig", errors="replace", threads=0) as lines:
        for number, line in enumerate(islice(lines, MAX_WORDS), start=1):
            cells = line.replace("\t", " ").rstrip().split(" ")
            if not line.strip() or (not width and len(cells) == 2 and "".join(cells).isdigit()):  # fastText's heading
                continue
            width = width or len(cells) - 1
            try:
                vector = np.array(cells[-width:], dtype=np.float32)
            except ValueError:
                vector = np.array([np.nan])
            if len(cells) <= width or not width or not np.isfinite(vector).all():
                raise InputError("needs a word and then as many numbers as every other line.", str(path), number)
            vectors.setdefault(exact_key(" ".join(cells[:-width])), vector)
    if not vectors:
        raise InputError("holds no word vectors.", str(path))
    return vectors
