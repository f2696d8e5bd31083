"""Finds near-duplicates by MinHash, without comparing all pairs."""

import zlib
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

SHINGLE_WORDS = 4
"""Documents are compared by their runs of this many words."""
MIN_SIMILARITY = 0.6
"""The share of their shingles that two near-duplicates have in common."""

_HASHES = 48
"""The length of a signature."""
_HASHES_PER_BAND = 4
_FIRST_HOLDERS = 4
"""Of the documents that have a band, this many of the first, and the latest, are compared with the next."""
_PADDING = 1
"""Stands for the missing words of a document that is shorter than a shingle."""
_MIXING_SHIFT = np.uint64(31)
_WEAK_LOW_BITS = np.uint64(16)
# [hashes, 1]. Multiplying by a random odd number, and letting it overflow, is a hash function.
_FACTORS = np.random.default_rng(0).integers(2**62, size=(_HASHES, 1), dtype=np.uint64) * np.uint64(2) + np.uint64(1)


@lru_cache(maxsize=500_000)
def _word_hash(word: str) -> int:
    return zlib.crc32(word.casefold().encode())


def signature(words: Sequence[str]) -> np.ndarray:
    """[hashes]: for each hash function, the lowest hash of any shingle."""
    word_hashes = list(map(_word_hash, words))
    while len(word_hashes) < SHINGLE_WORDS:
        word_hashes.append(_PADDING)
    windows = np.lib.stride_tricks.sliding_window_view(np.array(word_hashes, dtype=np.uint64), SHINGLE_WORDS)
    shingles = windows @ _FACTORS[:SHINGLE_WORDS, 0]  # [shingles]
    mixed = shingles ^ (shingles >> _MIXING_SHIFT)
    lowest = (mixed * _FACTORS).min(axis=1)
    return np.asarray(lowest >> _WEAK_LOW_BITS, dtype=np.uint32)


def _bands(hashes: np.ndarray) -> list[bytes]:
    """Slices of a signature, each marked with its place. Near-duplicates most likely have one in common."""
    starts = range(0, _HASHES, _HASHES_PER_BAND)
    return [bytes([start]) + hashes[start : start + _HASHES_PER_BAND].tobytes() for start in starts]


def _are_alike(one: np.ndarray, other: np.ndarray) -> bool:
    return bool(np.mean(one == other) >= MIN_SIMILARITY)


def originals(signatures: Sequence[np.ndarray]) -> dict[int, int]:
    """For the position of each near-duplicate, that of the first document like it."""
    first_holder: dict[bytes, int] = {}
    original_of = {}
    for position, hashes in enumerate(signatures):
        bands = _bands(hashes)
        candidates = {first_holder[band] for band in bands if band in first_holder}
        for candidate in sorted(candidates):
            if _are_alike(signatures[candidate], hashes):
                original_of[position] = candidate
                break
        if position not in original_of:
            for band in bands:
                first_holder.setdefault(band, position)
    return original_of


def alike_pairs(signatures: Sequence[np.ndarray]) -> Iterator[tuple[int, int]]:
    """The positions of near-duplicates, the earlier first. Unlike `originals`, it also finds a copy of a copy."""
    holders: dict[bytes, tuple[int, ...]] = {}
    for position, hashes in enumerate(signatures):
        candidates: set[int] = set()
        for band in _bands(hashes):
            earlier = holders.get(band, ())
            candidates.update(earlier)
            # The first and the latest are enough to join a crowd of copies, and bound the work.
            holders[band] = (*earlier[:_FIRST_HOLDERS], position)
        for candidate in sorted(candidates):
            if _are_alike(signatures[candidate], hashes):
                yield candidate, position
