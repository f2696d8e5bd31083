"""Glosses one word: from the lexicon if it is there, or else by the best guess from its stem or its sound."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from heapq import nlargest
from os.path import commonprefix
from typing import NamedTuple

from rapidfuzz.distance import Indel

from edl_core.kb import KnowledgeBase
from edl_core.reading.affixes import Affixes
from edl_core.reading.english import FUNCTION_WORDS, commonness, words_by_skeleton
from edl_core.reading.lexicon import Lexicon
from edl_core.reading.words import Gloss, Split, Word
from edl_core.transliteration.sound import similarity, skeleton, sound

MIN_STRENGTH = 0.35
"""A weaker guess misleads more often than it helps, and is not shown."""
MAX_WORD = 60


class _Guess(NamedTuple):
    strength: float
    glosses: list[Gloss]
    split: Split | None
    entity: str = ""


class _Option(NamedTuple):
    """An English word or a KB name that a word might be."""

    text: str
    sound: str
    prior: float
    entity: str = ""


class Guesser:
    def __init__(self, lexicon: Lexicon, affixes: Affixes, kb: KnowledgeBase) -> None:
        self.lexicon, self.affixes, self.kb = lexicon, affixes, kb
        self._sorted = sorted(lexicon.words)
        self._by_skeleton: dict[str, list[_Option]] = {}
        self._siblings: defaultdict[str, list[str]] = defaultdict(list)
        for key in sorted(self._sorted, key=len):
            for split in affixes.splits(key):
                self._siblings[split.stem].append(key)

    def read(self, word: Word) -> Word:
        if known := self.lexicon.glosses(word.key, word.text):
            if len(known) > 1:
                known.sort(key=lambda text: self._only_spells(text, word))
            return replace(word, glosses=tuple(Gloss(text, "lexicon") for text in known))
        if len(word.key) > MAX_WORD:
            return word
        if word.text[0].isupper() and commonness(word.key) > 0.5 and not self.kb.entities_by_alias(word.key, 1):
            return word  # an English word or a well-known name, which reads as it stands
        splits = self.affixes.splits(word.key)
        guesses = [*self._by_stem(word, splits), *self._by_start(word)]
        guesses += self._by_sound(word, splits, max([MIN_STRENGTH, *(guess.strength for guess in guesses)]))
        guesses = sorted((guess for guess in guesses if guess.strength >= MIN_STRENGTH), key=lambda g: -g.strength)
        if not guesses:
            return word
        best = guesses[0]
        if not best.glosses:
            return replace(word, entity=best.entity)
        # Other readings of the same stem, or of the whole word, follow the best one.
        others = [
            g.glosses[0]
            for g in guesses[1:]
            if g.glosses and g.split in (best.split, None) and g.strength > best.strength - 0.2
        ]
        glosses = {gloss.text.casefold(): gloss for gloss in reversed([*best.glosses, *others])}
        ordered = sorted(glosses.values(), key=[*best.glosses, *others].index)
        return replace(word, glosses=tuple(ordered[:4]), split=best.split, entity=best.entity)

    def _only_spells(self, gloss: str, word: Word) -> bool:
        """Lexicons often give a word's sound for its meaning. That is news only for a loanword or a name."""
        key = gloss.casefold()
        if len(key) > 3 and commonness(key) > 1:
            return False
        return (
            key not in FUNCTION_WORDS
            and similarity(sound(key), sound(word.roman)) > 0.75
            and not self.kb.entities_by_alias(key, 1)
        )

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

    def _by_sound(self, word: Word, splits: list[Split], to_beat: float) -> Iterator[_Guess]:
        """The word or its stem is a KB name or an English word, or sounds like one."""
        for split in (None, *splits[:5]):
            key, spoken = split.stem if split else word.key, sound(word.roman_of(split))
            consonants = skeleton(spoken)
            if len(consonants) < 2:
                continue
            # The longer a name, the less likely that it matches by chance.
            base = 0.1 + 0.12 * min(len(consonants), 6) - 0.3 * (1 - len(key) / len(word.key))
            base -= 0.06 * len(split.prefixes + split.suffixes) if split else 0
            options = [
                _Option(e.name, spoken, 0.25 + 0.4 * e.popularity, e.id) for e, _ in self.kb.entities_by_alias(key, 1)
            ]
            # One or two letters of a script whose letters are syllables sound like something by mere chance.
            if len(range(*word.letter_range(split))) > 2 and (len(consonants) > 2 or len(spoken) > 3):
                options += (option for option in self._options(consonants) if base + option.prior >= to_beat)
            # A quick measure picks the few that are worth the careful one.
            for option in nlargest(
                3, options, key=lambda o: o.prior + 2 * Indel.normalized_similarity(spoken, o.sound)
            ):
                strength = base + option.prior - 2 * (1 - similarity(spoken, option.sound))
                is_same = option.text.casefold() == word.key
                if is_same and word.text[0].isupper():
                    yield _Guess(1.0, [], None, option.entity)  # a name in Latin letters needs no gloss
                elif not is_same and not (option.entity and word.text.islower()):
                    # Where the spelling can be read, a near miss is more likely just another word.
                    strength -= 0.15 * (word.text.isascii() and word.text[0].isupper())
                    yield _Guess(strength, [Gloss(option.text, "sound")], split, option.entity)

    def _options(self, consonants: str) -> list[_Option]:
        if consonants not in self._by_skeleton:
            english = words_by_skeleton().get(consonants, {}).items()
            self._by_skeleton[consonants] = [
                *(_Option(e.name, spoken, 0.6 * e.popularity, e.id) for e, spoken in self.kb.with_skeleton(consonants)),
                *(_Option(text, spoken, 0.15 + 0.1 * math.log10(commonness(text))) for text, spoken in english),
            ]
        return self._by_skeleton[consonants]
