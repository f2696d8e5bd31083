"""Glosses one word: from the lexicon if it is there, or else by the best guess from its stem or its sound."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from os.path import commonprefix
from typing import NamedTuple

from edl_core.kb import KnowledgeBase
from edl_core.kb.sound import skeleton, sound
from edl_core.reading.affixes import Affixes
from edl_core.reading.english import commonness, loanwords
from edl_core.reading.lexicon import Lexicon
from edl_core.reading.words import Gloss, Split, Word
from edl_core.text import phrase_key

MIN_STRENGTH = 0.35
"""A weaker guess misleads more often than it helps, and is not shown."""
MAX_WORD = 60


class _Guess(NamedTuple):
    strength: float
    glosses: list[Gloss]
    split: Split | None
    entity: str = ""


class Guesser:
    def __init__(self, lexicon: Lexicon, affixes: Affixes, kb: KnowledgeBase) -> None:
        self.lexicon, self.affixes, self.kb = lexicon, affixes, kb
        self._sorted = sorted(lexicon.words)
        self._siblings: defaultdict[str, list[str]] = defaultdict(list)
        for key in sorted(self._sorted, key=len):
            for split in affixes.splits(key):
                self._siblings[split.stem].append(key)

    def read(self, word: Word) -> Word:
        if known := self.lexicon.glosses(word.key, word.text):
            return replace(word, glosses=tuple(Gloss(text, "lexicon") for text in known))
        if len(word.key) > MAX_WORD:
            return word
        splits = self.affixes.splits(word.key)
        guesses = [*self._by_stem(word, splits), *self._by_start(word), *self._by_sound(word, splits)]
        guesses = sorted((guess for guess in guesses if guess.strength >= MIN_STRENGTH), key=lambda g: -g.strength)
        if not guesses:
            return word
        best = guesses[0]
        # Other readings of the same stem, or of the whole word, follow the best one.
        others = [
            g.glosses[0] for g in guesses[1:] if g.split in (best.split, None) and g.strength > best.strength - 0.2
        ]
        glosses = {gloss.text.casefold(): gloss for gloss in reversed([*best.glosses, *others])}
        ordered = sorted(glosses.values(), key=[*best.glosses, *others].index)
        return replace(word, glosses=tuple(ordered[:4]), split=best.split, entity=best.entity)

    def _borrowed(self, key: str) -> list[Gloss]:
        return [Gloss(text, "inflected", key) for text in self.lexicon.glosses(key)[:3]]

    def _stem_strength(self, stem: str, key: str) -> float:
        """A stem is convincing when it is long, and most of the word."""
        bits = self.affixes.bits(stem)
        return 0.5 * min(bits / 28, 1.0) + 0.5 * bits / self.affixes.bits(key)

    def _by_stem(self, word: Word, splits: list[Split]) -> Iterator[_Guess]:
        """The stem is in the lexicon, bare or with other affixes."""
        for split in (Split((), word.key, ()), *splits):
            strength = self._stem_strength(split.stem, word.key) - 0.05 * len(split.prefixes + split.suffixes)
            if split.stem in self.lexicon.words:
                yield _Guess(strength, self._borrowed(split.stem), split)
            elif siblings := self._siblings.get(split.stem):
                yield _Guess(strength - 0.15, self._borrowed(siblings[0]), split if split.stem != word.key else None)

    def _by_start(self, word: Word) -> Iterator[_Guess]:
        """A lexicon word starts the same way: a compound, or an ending that changes the stem's last letter."""
        key = word.key
        at = bisect_left(self._sorted, key)
        starts = [key[:size] for size in range(len(key) - 1, 0, -1) if key[:size] in self.lexicon.words]
        for other in dict.fromkeys([*starts[:2], *self._sorted[max(0, at - 2) : at + 2]]):
            shared = commonprefix([key, other])  # noqa: RUF071
            rest = key[len(shared) :]
            if shared == other and rest in self.lexicon.words and min(map(self.affixes.bits, (shared, rest))) > 9:
                meaning = " + ".join(self.lexicon.glosses(part)[0] for part in (shared, rest))
                yield _Guess(self._stem_strength(max(shared, rest, key=len), key), [Gloss(meaning, "inflected")], None)
            if self.affixes.bits(shared) >= 16 and len(shared) >= 0.6 * len(other):
                strength = self._stem_strength(shared, key) - 0.2 - 0.3 * (1 - len(shared) / len(other))
                yield _Guess(strength, self._borrowed(other), Split((), shared, (rest,)) if rest else None)

    def _by_sound(self, word: Word, splits: list[Split]) -> Iterator[_Guess]:
        """The word or its stem is a KB name or an English word, or sounds like one."""
        for split in (None, *splits[:5]):
            key, roman = split.stem if split else word.key, word.roman_of(split)
            consonants = len(skeleton(sound(roman)))
            if consonants < 2:
                continue
            # The longer a name, the less likely that it matches by chance.
            base = 0.12 * min(consonants, 6) - (0.06 * len(split.prefixes + split.suffixes) if split else 0)
            base -= 0.3 * (1 - len(key) / len(word.key))
            found = [(e.name, 1.0, 0.25 + 0.4 * e.popularity, e.id) for e, _ in self.kb.named(key, 1)]
            found += [(e.name, alike, 0.6 * e.popularity, e.id) for e, alike in self.kb.same_consonants(roman, 3)]
            found += [(text, alike, 0.15 + 0.1 * math.log10(commonness(text)), "") for text, alike in loanwords(roman)]
            for text, alike, prior, entity in found:
                if phrase_key(text) != word.key and not (word.text.islower() and entity):
                    yield _Guess(base + prior + 0.1 - 2.0 * (1 - alike), [Gloss(text, "sound")], split, entity)
