"""Finds phrases among the words of a sentence, whatever punctuation lies between them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from edl_core.text import is_word_or_number

Stems = Callable[[str], Sequence[str]]
"""Gives a word's key, then whatever is left of it without its affixes."""


class PhraseMatch(NamedTuple):
    """A phrase in the tokens from `first` up to `last`, exclusive."""

    first: int
    last: int
    key: str


def without_outer_affixes(keys: Sequence[str], stems: Stems) -> list[str]:
    """A phrase's key, then its keys without the first word's prefixes or the last word's suffixes."""
    if len(keys) < 2:
        return [stem for key in keys for stem in stems(key)]
    firsts = [stem for stem in stems(keys[0]) if keys[0].endswith(stem)]
    lasts = [stem for stem in stems(keys[-1]) if keys[-1].startswith(stem)]
    return [" ".join([first, *keys[1:-1], last]) for first in firsts for last in lasts]


class PhraseFinder:
    def __init__(self, phrase_keys: Iterable[str], stems: Stems) -> None:
        """Keys of one word are ignored."""
        self._stems = stems
        self._keys = {key for key in phrase_keys if " " in key}
        self._lengths_by_first_word: dict[str, set[int]] = {}
        for key in self._keys:
            first_word, *others = key.split(" ")
            self._lengths_by_first_word.setdefault(first_word, set()).add(1 + len(others))

    def find(self, keys: Sequence[str]) -> Iterator[PhraseMatch]:
        """In a sentence's keys, every phrase: from the left, and the longest first."""
        if not self._keys:
            return
        positions = [position for position, key in enumerate(keys) if is_word_or_number(key)]
        for at, first in enumerate(positions):
            for length in self._lengths_from(keys[first]):
                run = positions[at : at + length]
                spellings = without_outer_affixes([keys[position] for position in run], self._stems)
                key = next((spelling for spelling in spellings if spelling in self._keys), None)
                if key and len(run) == length:
                    yield PhraseMatch(first, run[-1] + 1, key)

    def _lengths_from(self, first_word: str) -> list[int]:
        lengths: set[int] = set()
        for stem in self._stems(first_word):
            lengths.update(self._lengths_by_first_word.get(stem, ()))
        return sorted(lengths, reverse=True)
