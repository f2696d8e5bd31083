"""Finds the entities that a name may stand for, whatever its context."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from edl_core.kb import KnowledgeBase, Named
from edl_core.kb.spelling import LearnedSpellings, Speller, speller_for
from edl_core.linking.name import Name, in_english
from edl_core.linking.name_match import Fit, Spelt, fits, spelt
from edl_core.text import PLACES
from edl_core.transliteration.letters import chunk_of
from edl_core.transliteration.sound import is_latin, script_of, skeleton, sound

TOP = 30
_FUZZY, _SAME_SCRIPT, _EXACT, _SKELETON = 100, 25, 100, 20
_SAMPLES = 6
_FROM_LEXICON, _FOREIGN = 2.0, 2.5
_UNTAUGHT = Speller({}, {})


class Option(NamedTuple):
    named: Named
    fit: Fit
    source: str
    """What fits: the "name" itself, a person's "translation", or the "english" of a lexicon."""
    is_exact: bool
    commonness: float = 0.0
    """Of the links with this text, the share that lead to this entity."""


def is_foreign(named: Named, lang: str) -> bool:
    """It is an alias only in languages other than English and the mention's."""
    return bool(named.langs) and lang not in named.langs and "eng" not in named.langs


def type_gap(mention: str, entity: str) -> int:
    """0 if they agree or either is unknown, 1 for another kind of place, and 2 otherwise."""
    return 0 if not mention or not entity or mention == entity else 1 if {mention, entity} <= PLACES else 2


class Finder:
    def __init__(self, kb: KnowledgeBase, lessons: LearnedSpellings, translate: bool = True) -> None:
        """Without `translate`, names match only as written."""
        self.kb, self.lessons, self.translate = kb, lessons, translate
        self._speller = lru_cache(maxsize=8)(self._speller_for)
        self.options = lru_cache(maxsize=5000)(self._options)

    def _speller_for(self, lang: str, script: str) -> Speller:
        speller, lesson = speller_for(self.kb, lang, script), self.lessons.get(f"{lang} {script}")
        return speller.taught(*lesson) if lesson else speller

    def _options(self, name: Name) -> list[Option]:
        """The KB's likeliest entities, each by its name that fits best."""

        def promise(option: Option) -> float:
            known = 0.5 * option.named.popularity * math.log(self.kb.size + 1) + 4 * option.commonness
            foreign = _FOREIGN * is_foreign(option.named, name.lang)
            return option.fit.total + known - foreign - 3 * type_gap(name.type, option.named.type)

        best: dict[str, Option] = {}
        for option in sorted(self.among(name, self._retrieved), key=promise, reverse=True):
            best.setdefault(option.named.id, option)
        return list(best.values())[:TOP]

    def among(self, name: Name, find: Callable[[Name, list[str]], list[Named]]) -> Iterator[Option]:
        """How the name, and each English form of it, fits the names that `find` gives for its spellings."""
        if not name.parts:
            return
        if not self.translate:
            parts = tuple(part._replace(units=(), meanings=(), forms=(), stems=()) for part in name.parts)
            yield from self._fitted(name._replace(parts=parts, keys=name.keys[:1]), _UNTAUGHT, "name", find)
            return
        yield from self._fitted(name, self._speller(name.lang, script_of(name.text)), "name", find)
        for source, english in [("translation", name.translation), *(("english", own) for own in name.english[:4])]:
            if english and (other := in_english(english, name.type)).parts:
                yield from self._fitted(other, _UNTAUGHT, source, find)

    def _fitted(
        self, name: Name, speller: Speller, source: str, find: Callable[[Name, list[str]], list[Named]]
    ) -> Iterator[Option]:
        words = spelt(name, speller, self.kb)
        rows = list(dict.fromkeys(find(name, [] if source == "english" else list(_spellings(words)))))
        if not rows:
            return
        keys = list(dict.fromkeys([name.keys[0], *(row.key for row in rows)]))
        fit = dict(zip(keys, fits(words, keys, self.kb), strict=True))
        fit |= dict.fromkeys(name.variants, fit[name.keys[0]])
        uses = Counter[str]()
        for row in rows:
            uses[row.key] += row.uses
        for row in rows:
            own = fit[row.key]._replace(cost=fit[row.key].cost + _FROM_LEXICON) if source == "english" else fit[row.key]
            yield Option(row, own, source, row.key in (name.keys[0], *name.variants), row.uses / (uses[row.key] + 1))

    def _retrieved(self, name: Name, spellings: list[str]) -> list[Named]:
        rows = [row for key in (*name.keys, *name.variants) for row in self.kb.exact_names(key, _EXACT)]
        for form, _ in name.parts[0].forms[:10] if len(name.parts) == 1 else ():
            rows += self.kb.exact_names(form, 10)
        if spellings and not is_latin(name.text):
            rows += self.kb.fuzzy_names([name.keys[0], *name.variants], _SAME_SCRIPT)
        if spellings and (self.translate or is_latin(name.text)):
            rows += self.kb.fuzzy_names(spellings, _FUZZY)
            for consonants in {skeleton(sound(spelling)) for spelling in spellings[:3]}:
                rows += self.kb.names_by_skeleton(consonants, _SKELETON)
        return rows


def _spellings(words: Sequence[Spelt]) -> Iterator[str]:
    """What to search for: the likeliest spelling, the romanization, the words in English, and other spellings."""
    kept = [word for word in words if not word.is_generic] or words
    yield " ".join(word.likeliest for word in kept)
    yield " ".join(word.part.roman or word.part.key for word in kept)
    if any(word.meaning for word in kept):
        yield " ".join(word.meaning or word.likeliest for word in kept)
    rng = random.Random(0)
    likely = [(np.flatnonzero(own > 0.1 * own.max()), own) for word in kept for own in word.chances]
    drawn = [
        rng.choices(list(map(chunk_of, chunks.tolist())), own[chunks].tolist(), k=_SAMPLES) for chunks, own in likely
    ]
    yield from map("".join, zip(*drawn, strict=True))
