"""Learns what the words mean that an alignment leaves over.

What is left over on both sides is a translation ("North"), and on the foreign side alone a generic word ("District").
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from edl_core.transliteration.alignment import Alignment, NamePair

LEFT_OUT = ""
"""Stands for the translation of a word that English leaves out."""
WordTranslations = dict[str, dict[str, float]]
"""For each foreign word, the probability of each English word that it stands for, and of `LEFT_OUT`."""

_MIN_ASSOCIATION = 0.15
"""The cosine between where two words are left over, above which one may translate the other."""
_DISCOUNT = 0.8
"""Taken off each count, because what happened once is mostly an accident."""


class _Leftovers(NamedTuple):
    foreign: set[str]
    english: set[str]


def word_translations(pairs: Sequence[NamePair], alignments: Sequence[Alignment]) -> WordTranslations:
    leftovers = [_leftovers(pair, alignment) for pair, alignment in zip(pairs, alignments, strict=True)]
    associations = _associations(leftovers)
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for words in leftovers:
        for key, english in _pair_off(words, associations).items():
            counts[key][english] += 1

    names_with_key: Counter[str] = Counter()
    for pair in pairs:
        names_with_key.update(set(pair.keys))
    translations = {}
    for key, by_english in counts.items():
        total = names_with_key[key] + 1
        translations[key] = {english: round((count - _DISCOUNT) / total, 3) for english, count in by_english.items()}
    return translations


def _leftovers(pair: NamePair, alignment: Alignment) -> _Leftovers:
    foreign = {key for position, key in enumerate(pair.keys) if position not in alignment.chunks}
    return _Leftovers(foreign=foreign, english=set(alignment.english_left))


def _associations(leftovers: Sequence[_Leftovers]) -> dict[tuple[str, str], float]:
    """From 0 to 1, how regularly each foreign word and each English word are left over together."""
    foreign_counts: Counter[str] = Counter()
    english_counts: Counter[str] = Counter()
    joint_counts: Counter[tuple[str, str]] = Counter()
    for words in leftovers:
        foreign_counts.update(words.foreign)
        english_counts.update(words.english)
        joint_counts.update(product(words.foreign, words.english))
    return {
        (key, english): count / math.sqrt(foreign_counts[key] * english_counts[english])
        for (key, english), count in joint_counts.items()
    }


def _pair_off(words: _Leftovers, associations: dict[tuple[str, str], float]) -> dict[str, str]:
    """The English partner of each foreign word of one name. The strongest association goes first."""
    options = [(associations[key, english], key, english) for key, english in product(words.foreign, words.english)]
    partners: dict[str, str] = {}
    for association, key, english in sorted(options, reverse=True):
        if association > _MIN_ASSOCIATION and key not in partners and english not in partners.values():
            partners[key] = english
    for key in words.foreign:
        partners.setdefault(key, LEFT_OUT)
    return partners
