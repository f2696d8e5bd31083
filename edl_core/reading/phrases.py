"""Finds phrases among the words of a sentence, whatever punctuation lies between them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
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
    if not keys:
        return []
    if len(keys) == 1:
        return list(stems(keys[0]))
    first_word, *inner_words, last_word = keys
    firsts = [stem for stem in stems(first_word) if first_word.endswith(stem)]
    lasts = [stem for stem in stems(last_word) if last_word.startswith(stem)]
    return [" ".join([first, *inner_words, last]) for first, last in product(firsts, lasts)]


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
        word_positions = [position for position, key in enumerate(keys) if is_word_or_number(key)]
        for word_number, first in enumerate(word_positions):
            for length in self._lengths_from(keys[first]):
                run = word_positions[word_number : word_number + length]
                if len(run) < length:
                    continue
                if phrase_key := self._phrase_spelled_by([keys[position] for position in run]):
                    yield PhraseMatch(first=first, last=run[-1] + 1, key=phrase_key)

    def _phrase_spelled_by(self, word_keys: Sequence[str]) -> str | None:
        """The phrase that these words spell, with or without their outer affixes."""
        for key in without_outer_affixes(word_keys, self._stems):
            if key in self._keys:
                return key
        return None

    def _lengths_from(self, first_word: str) -> list[int]:
        lengths: set[int] = set()
        for stem in self._stems(first_word):
            lengths.update(self._lengths_by_first_word.get(stem, ()))
        return sorted(lengths, reverse=True)
