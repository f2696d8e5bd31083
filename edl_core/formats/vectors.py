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
    width = 0  # how many numbers a vector has, which the first one decides
    with xopen(path, "rt", encoding="utf-8-sig", errors="replace", threads=0) as lines:
        for number, line in enumerate(islice(lines, MAX_WORDS), start=1):
            cells = line.replace("\t", " ").rstrip().split(" ")
            if not line.strip() or (not width and _is_fasttext_heading(cells)):
                continue
            width = width or len(cells) - 1
            vector = _vector_in(cells, width)
            if vector is None:
                raise InputError("needs a word and then as many numbers as every other line.", str(path), number)
            word = " ".join(cells[:-width])
            vectors.setdefault(exact_key(word), vector)
    if not vectors:
        raise InputError("holds no word vectors.", str(path))
    return vectors


def _is_fasttext_heading(cells: list[str]) -> bool:
    match cells:
        case [word_count, width]:
            return (word_count + width).isdigit()
        case _:
            return False


def _vector_in(cells: list[str], width: int) -> np.ndarray | None:
    """The last `width` cells. None unless they are finite numbers with a word before them."""
    if not 0 < width < len(cells):
        return None
    try:
        vector = np.array(cells[-width:], dtype=np.float32)
    except ValueError:
        return None
    return vector if np.isfinite(vector).all() else None
