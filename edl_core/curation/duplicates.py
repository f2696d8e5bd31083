"""Finds near-duplicates by MinHash, without comparing all pairs."""

import zlib
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

RUN = 4
"""Words in a shingle."""
ALIKE = 0.6
"""The share of their shingles that two near-duplicates have in common."""
_HASHES, _BAND = 48, 4
_FIRST_HOLDERS = 4
_FACTORS = np.random.default_rng(0).integers(2**62, size=(_HASHES, 1), dtype=np.uint64) * np.uint64(2) + np.uint64(1)


@lru_cache(maxsize=500_000)
def _number(word: str) -> int:
    return zlib.crc32(word.casefold().encode())


def signature(words: Sequence[str]) -> np.ndarray:
    numbers = np.array([*map(_number, words), *[1] * (RUN - len(words))], dtype=np.uint64)
    shingles = np.lib.stride_tricks.sliding_window_view(numbers, RUN) @ _FACTORS[:RUN, 0]
    return np.asarray(((shingles ^ (shingles >> np.uint64(31))) * _FACTORS).min(1) >> np.uint64(16), dtype=np.uint32)


def _bands(hashes: np.ndarray) -> list[bytes]:
    """Near-duplicates most likely have one of these in common."""
    return [bytes([start]) + hashes[start : start + _BAND].tobytes() for start in range(0, _HASHES, _BAND)]


def originals(signatures: Sequence[np.ndarray]) -> dict[int, int]:
    """For the position of each near-duplicate, that of the first document like it."""
    first: dict[bytes, int] = {}
    found = {}
    for position, own in enumerate(signatures):
        bands = _bands(own)
        others = sorted({first[band] for band in bands if band in first})
        if (original := next((i for i in others if np.mean(signatures[i] == own) >= ALIKE), None)) is not None:
            found[position] = original
        else:
            first.update((band, position) for band in bands if band not in first)
    return found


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
            if np.mean(signatures[candidate] == hashes) >= ALIKE:
                yield candidate, position
