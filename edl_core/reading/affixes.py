"""Prefixes and suffixes, and their meanings, learned from a vocabulary and a lexicon."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from edl_core.reading.endings import LONGEST, learn_endings
from edl_core.reading.english import FUNCTION_WORDS, english_words
from edl_core.reading.lexicon import Lexicon
from edl_core.reading.words import Split

MAX_AFFIX = 10
MAX_AFFIXES = 250
MAX_UNKNOWN_AFFIX = 4
"""A word that is a name plus this many characters may be a form of it, though no such affix is known."""
MAX_LEXICON_WORDS = 30_000
"""More than these, the shortest, only make learning slow."""
MIN_STEM_BITS = 12.0
"""A stem's length is measured in information, so that one limit suits alphabets, syllabaries and Han."""
_MIN_GUESSED_STEM_BITS = 18.0
_MIN_LETTER_BITS = 0.01
"""So that a word has a length even where the vocabulary has only one letter."""


@dataclass(frozen=True)
class Affixes:
    prefixes: dict[str, str] = field(default_factory=dict)
    """Each with its meaning, or "" where none could be learned."""
    suffixes: dict[str, str] = field(default_factory=dict)
    letter_bits: dict[str, float] = field(default_factory=dict)
    endings: dict[str, dict[str, float]] = field(default_factory=dict)

    def bits(self, key: str) -> float:
        return sum(self.letter_bits.get(character, 8.0) for character in key)

    def splits(self, key: str) -> list[Split]:
        """Every way to take up to three known affixes off a word, the longest stem first."""
        found = [
            Split(prefixes, stem, suffixes)
            for prefixes, rest in self._starts(key, 2)
            for stem, suffixes in self._ends(rest, 2)
            if 0 < len(prefixes) + len(suffixes) <= 3 and self.bits(stem) >= MIN_STEM_BITS
        ]
        return sorted(found, key=lambda split: (-len(split.stem), len(split.prefixes) + len(split.suffixes)))

    def _starts(self, key: str, depth: int) -> Iterator[tuple[tuple[str, ...], str]]:
        yield (), key
        for size in range(1, min(MAX_AFFIX, len(key) - 1) + 1 if depth else 0):
            if key[:size] in self.prefixes:
                yield from (((key[:size], *more), rest) for more, rest in self._starts(key[size:], depth - 1))

    def _ends(self, key: str, depth: int) -> Iterator[tuple[str, tuple[str, ...]]]:
        yield key, ()
        for size in range(1, min(MAX_AFFIX, len(key) - 1) + 1 if depth else 0):
            if key[-size:] in self.suffixes:
                yield from ((rest, (*more, key[-size:])) for rest, more in self._ends(key[:-size], depth - 1))

    def may_be_stem(self, start: str, key: str) -> bool:
        """Whether the start of a word is long enough, and the rest short enough to be an ending that is not known."""
        ending = len(key) - len(start)
        return ending <= MAX_UNKNOWN_AFFIX and ending < len(start) and self.bits(start) >= _MIN_GUESSED_STEM_BITS

    def other_forms(self, key: str) -> list[tuple[float, str, str]]:
        """What a word may be with another ending: the cost, the stem and that ending, likeliest first."""
        cuts = (cut for cut in range(max(1, len(key) - LONGEST), len(key) + 1) if self.bits(key[:cut]) >= MIN_STEM_BITS)
        return sorted(
            (cost, key[:cut], other) for cut in cuts for other, cost in self.endings.get(key[cut:], {}).items()
        )

    def explain(self, split: Split, meaning: str) -> str:
        """A stem's meaning with its affixes': "Kathmandu + in"."""
        parts = [*map(self.prefixes.get, split.prefixes), meaning, *map(self.suffixes.get, split.suffixes)]
        return " + ".join(filter(None, parts))


def learn_affixes(corpus_keys: Collection[str], lexicon: Lexicon) -> Affixes:
    """An affix is a string that often turns one known word into another."""
    vocabulary = {*corpus_keys, *sorted(sorted(lexicon.words), key=len)[:MAX_LEXICON_WORDS]}
    characters = Counter("".join(vocabulary))
    total = characters.total()
    letter_bits = {c: max(round(math.log2(total / count), 2), _MIN_LETTER_BITS) for c, count in characters.items()}
    measure = Affixes(letter_bits=letter_bits)
    prefixes, suffixes = (_learn(vocabulary, lexicon, measure, at_end) for at_end in (False, True))
    return Affixes(prefixes, suffixes, measure.letter_bits, learn_endings(vocabulary, measure.bits))


def _learn(vocabulary: set[str], lexicon: Lexicon, measure: Affixes, at_end: bool) -> dict[str, str]:
    seen: Counter[str] = Counter()
    pairs: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    for word in sorted(vocabulary):
        for size in range(1, min(MAX_AFFIX, len(word) - 1) + 1):
            affix, stem = (word[-size:], word[:-size]) if at_end else (word[:size], word[size:])
            # Short stems pair up by chance, so only longer ones are evidence.
            if measure.bits(stem) >= MIN_STEM_BITS + 4:
                seen[affix] += 1
                if stem in vocabulary:
                    pairs[affix].append((stem, word))
    enough = max(2, len(vocabulary) // 2500)
    kept = [affix for affix, found in pairs.items() if len(found) >= max(enough, 0.1 * seen[affix])]
    kept.sort(key=lambda affix: (-len(pairs[affix]), affix))
    return {affix: _meaning(affix, pairs[affix], lexicon) for affix in kept[:MAX_AFFIXES]}


def _meaning(affix: str, pairs: list[tuple[str, str]], lexicon: Lexicon) -> str:
    """What the glosses of words gain with the affix ("in america"), or else the affix's own entry."""
    votes: Counter[str] = Counter()
    glossed = 0
    for stem, word in pairs:
        before, after = ({w for gloss in lexicon.glosses(key) for w in english_words(gloss)} for key in (stem, word))
        if before and after:
            glossed += 1
            gained = after - before
            votes.update(sorted(gained & FUNCTION_WORDS - {"a", "an"}))
            votes["plural"] += any(f"{w}s" in gained or f"{w[:-1]}ies" in gained for w in before)
    for meaning, count in votes.most_common(1):
        if count >= max(2, 0.15 * glossed):
            return meaning
    return next((gloss for gloss in lexicon.glosses(affix)[:1] if gloss.casefold() in FUNCTION_WORDS), "")
