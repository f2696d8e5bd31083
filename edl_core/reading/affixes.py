"""A language's prefixes and suffixes, and the ways in which they take a word apart."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from edl_core.reading.words import MEANING_SEPARATOR, Split

MAX_AFFIX_CHARACTERS = 10
MAX_ENDING_CHARACTERS = 5
MAX_UNKNOWN_AFFIX_CHARACTERS = 4
"""A word that is a name plus this many characters may be a form of it, though no such affix is known."""
MAX_AFFIXES_A_SIDE = 2
MAX_AFFIXES_A_WORD = 3

MIN_STEM_BITS = 12.0
"""A stem's length is measured in bits of information, so that one limit suits alphabets, syllabaries and Han."""
LONG_STEM_BITS = 18.0
"""Two words seldom share a stem of this length by chance, so it is believed even where no known affix explains it."""
UNSEEN_LETTER_BITS = 8.0


class OtherForm(NamedTuple):
    """A word with its ending exchanged for another."""

    cost: float
    stem: str
    ending: str


@dataclass(frozen=True, eq=False)
class Affixes:
    """The glossary stores these fields under their names. It is hashed by its identity, as a key of caches."""

    prefixes: dict[str, str] = field(default_factory=dict)
    """Each with its meaning, or "" where none could be learned."""
    suffixes: dict[str, str] = field(default_factory=dict)
    letter_bits: dict[str, float] = field(default_factory=dict)
    """The information in each character. Rare ones carry more."""
    endings: dict[str, dict[str, float]] = field(default_factory=dict)
    """For each ending, those that may take its place, with the cost of each exchange."""

    def bits(self, key: str) -> float:
        """The length of a key, in bits of information."""
        return sum(self.letter_bits.get(character, UNSEEN_LETTER_BITS) for character in key)

    def splits(self, key: str) -> list[Split]:
        """Every way to take known affixes off a word, the longest stem first."""
        splits = []
        for prefixes, rest in self._strip_prefixes(key, MAX_AFFIXES_A_SIDE):
            for stem, suffixes in self._strip_suffixes(rest, MAX_AFFIXES_A_SIDE):
                affix_count = len(prefixes) + len(suffixes)
                if 0 < affix_count <= MAX_AFFIXES_A_WORD and self.bits(stem) >= MIN_STEM_BITS:
                    splits.append(Split(prefixes, stem, suffixes))
        return sorted(splits, key=lambda split: (-len(split.stem), split.affix_count))

    def _strip_prefixes(self, key: str, limit: int) -> Iterator[tuple[tuple[str, ...], str]]:
        """Each run of up to `limit` prefixes that starts the key, with what follows it."""
        yield (), key
        if limit == 0:
            return
        for length in affix_lengths(key):
            prefix = key[:length]
            if prefix in self.prefixes:
                for inner_prefixes, rest in self._strip_prefixes(key[length:], limit - 1):
                    yield (prefix, *inner_prefixes), rest

    def _strip_suffixes(self, key: str, limit: int) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Each run of up to `limit` suffixes that ends the key, with what comes before it."""
        yield key, ()
        if limit == 0:
            return
        for length in affix_lengths(key):
            suffix = key[-length:]
            if suffix in self.suffixes:
                for rest, inner_suffixes in self._strip_suffixes(key[:-length], limit - 1):
                    yield rest, (*inner_suffixes, suffix)

    def may_be_stem(self, start: str, key: str) -> bool:
        """Whether the start of a word is long enough, and the rest short enough to be an ending that is not known."""
        ending_length = len(key) - len(start)
        is_ending_short = ending_length <= MAX_UNKNOWN_AFFIX_CHARACTERS and ending_length < len(start)
        return is_ending_short and self.bits(start) >= LONG_STEM_BITS

    def other_forms(self, key: str) -> list[OtherForm]:
        """What a word may be with another ending, the likeliest first."""
        forms = []
        for cut in ending_cuts(key):
            stem = key[:cut]
            if self.bits(stem) < MIN_STEM_BITS:
                continue
            for ending, cost in self.endings.get(key[cut:], {}).items():
                forms.append(OtherForm(cost, stem, ending))
        return sorted(forms)

    def explain(self, split: Split, meaning: str) -> str:
        """A stem's meaning with those of its affixes, such as "Kathmandu + in"."""
        before = [self.prefixes.get(prefix) for prefix in split.prefixes]
        after = [self.suffixes.get(suffix) for suffix in split.suffixes]
        return MEANING_SEPARATOR.join(part for part in [*before, meaning, *after] if part)


def affix_lengths(key: str) -> range:
    """The lengths that an affix of this word may have. It must leave something of the word."""
    return range(1, min(MAX_AFFIX_CHARACTERS, len(key) - 1) + 1)


def ending_cuts(key: str) -> range:
    """The positions at which this word's ending may start. The last one leaves the ending empty."""
    return range(max(1, len(key) - MAX_ENDING_CHARACTERS), len(key) + 1)
