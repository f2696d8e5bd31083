"""Letter correspondences before any are learned, and strings of Latin letters as arrays.

A *unit* is one letter of a romanization. In English it is spelt with a *chunk* of up to three letters.
"""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from string import ascii_lowercase

import numpy as np
import regex

from edl_core.text import letters

LONGEST_CHUNK = 3
BASE = 27
"""A chunk's number has its letters for digits, with 1 for a."""

_PLAIN = str.maketrans({"ł": "l", "ø": "o", "ß": "ss", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})
_VOWELS = "aeiouy"
_KINDRED = {
    0.01: ("pbfv", "tdc", "kgcqhx", "szcjxt", "mn", "lr", "jyiz", "wuvbo", "gj"),
    0.04: (_VOWELS, "kcq", "vw", "sz", "sc", "jy", "pf", "gj", "uw"),
    0.1: ("iy", "kc", "ou", "ei"),
}


@lru_cache(maxsize=200_000)
def plain(text: str) -> str:
    """Only the letters a to z."""
    return regex.sub(r"[^a-z]", "", unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN)))


def units_of(word: str, sounds: Sequence[str]) -> list[tuple[str, str]]:
    """Each unit, with the letter of the word that it comes from and its place in that letter's sound."""
    pairs = zip(letters(word.casefold()), sounds, strict=False)
    return [(unit, f"{letter}{i}") for letter, sound in pairs for i, unit in enumerate(plain(sound))]


def chunk_number(chunk: str) -> int:
    return sum((ord(letter) - 96) * BASE**i for i, letter in enumerate(reversed(chunk)))


def chunk_of(number: int) -> str:
    return chunk_of(number // BASE) + chr(96 + number % BASE) if number else ""


@cache
def chunks() -> list[str]:
    return ["".join(own) for size in range(LONGEST_CHUNK + 1) for own in product(ascii_lowercase, repeat=size)]


@cache
def prior(unit: str, is_repeat: bool) -> np.ndarray:
    """The chance of each chunk, by its number. Romanizations double letters far more often than English does."""
    swap, added = np.full(BASE, 0.0004), np.full(BASE, 0.002)
    for chance, groups in _KINDRED.items():
        swap[[chunk_number(other) for group in groups if unit in group for other in group]] = chance
    swap[chunk_number(unit)] = 1.0
    added[[chunk_number(letter) for letter in f"{_VOWELS}h{unit}"]] = 0.02
    swap[0] = added[0] = 0.0
    two = 0.7 * np.outer(swap, added) + 0.3 * np.outer(added, swap)
    chances = (two[:, :, None] * added).ravel()
    chances[: BASE**2] += two.ravel()
    chances[:BASE] += swap
    chances[0] = 2.0 if is_repeat else 0.1 if unit in f"{_VOWELS}hw" else 0.01
    return (chances / chances.sum()).astype(np.float32)


class Strings:
    """Plain strings side by side."""

    def __init__(self, strings: Sequence[str]) -> None:
        self.lengths = np.array([len(string) for string in strings])
        width = int(self.lengths.max()) + 1
        padded = "".join(f"``{string}".ljust(width + 2, "`") for string in strings).encode()
        digits = (np.frombuffer(padded, dtype=np.uint8).reshape(len(strings), -1).T - 96).astype(np.intp)
        # [width, strings]: the numbers of the chunks of one, two and three letters that end at each place
        self.one = np.ascontiguousarray(digits[2:])
        self.two = digits[1:-1] * BASE + self.one
        self.three = digits[:-2] * BASE**2 + self.two

    def start(self) -> np.ndarray:
        reached = np.zeros(self.one.shape)
        reached[0] = 1.0
        return reached

    def step(self, reached: np.ndarray, chances: np.ndarray) -> np.ndarray:
        """From the chance that the units so far spell each string up to each place, the same after one more."""
        onward = reached * chances[0]
        onward[1:] += reached[:-1] * chances.take(self.one[:-1])
        onward[2:] += reached[:-2] * chances.take(self.two[1:-1])
        onward[3:] += reached[:-3] * chances.take(self.three[2:-1])
        return onward

    def whole(self, reached: np.ndarray) -> np.ndarray:
        return reached[self.lengths, np.arange(len(self.lengths))]

    def inside(self) -> np.ndarray:
        """Which places hold a letter, or the end of the string."""
        return np.arange(len(self.one))[:, None] <= self.lengths
