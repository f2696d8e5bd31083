"""A word as a non-speaker sees it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from edl_core.text import letters, loose_key

Kind = Literal["team", "lexicon", "inflected", "sound", "related"]
"""Where a gloss comes from, the most trusted first. The last three are guesses."""


class Gloss(NamedTuple):
    text: str
    kind: Kind
    source: str = ""
    """Its author, or the word that the guess rests on."""

    def __str__(self) -> str:
        return {"sound": "≈ ", "related": "~ "}.get(self.kind, "") + self.text


class Split(NamedTuple):
    """A word's key, cut into its parts."""

    prefixes: tuple[str, ...]
    stem: str
    suffixes: tuple[str, ...]


class Phrase(NamedTuple):
    """A gloss for the tokens from `first` up to `last`, exclusive."""

    first: int
    last: int
    gloss: Gloss


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    sounds: tuple[str, ...]
    """The romanization of each of its letters."""
    glosses: tuple[Gloss, ...] = ()
    """Best first. With a `split`, they gloss the stem alone until the reader adds the affixes."""
    split: Split | None = None
    count: int = 0
    entity: str = ""
    """The id of a KB entity that the word sounds like."""

    @property
    def key(self) -> str:
        return loose_key(self.text)

    @property
    def stem(self) -> str:
        return self.split.stem if self.split else self.key

    @property
    def roman(self) -> str:
        return "".join(self.sounds)

    def letter_range(self, split: Split | None) -> tuple[int, int]:
        """Which of the word's letters make the stem of a split."""
        if split is None:
            return 0, len(self.sounds)
        start = sum(map(len, split.prefixes))
        first = last = offset = 0
        for letter in letters(self.text):
            last += offset < start + len(split.stem)
            offset += len(loose_key(letter))
            first += start > 0 and offset <= start
        return first, last

    def starts(self) -> Iterator[tuple[str, str]]:
        """The key and the romanization of its first letter, of its first two, and so on."""
        key = roman = ""
        for letter, sound in zip(letters(self.text), self.sounds, strict=True):
            key += loose_key(letter)
            roman += sound
            yield key, roman

    def roman_of(self, split: Split | None) -> str:
        first, last = self.letter_range(split)
        return "".join(self.sounds[first:last])
