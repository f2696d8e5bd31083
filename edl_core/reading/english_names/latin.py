"""A name in Latin letters stands as it is written, less the affixes that its language has put on it."""

import math
from collections.abc import Iterator
from functools import lru_cache

from edl_core.reading.affixes import Affixes
from edl_core.reading.english import commonness
from edl_core.reading.english_names.word_list import is_proper
from edl_core.reading.words import Split, Word
from edl_core.text import is_capitalised, lacks_capitals

_UNKNOWN_COMMONNESS = 0.02
"""In uses per million words, what a name that English lacks counts for."""
_KNOWN_COMMONNESS = 1.0
"""A name that English uses this often is not taken for an inflection of another, as "Paula" might be."""
_AFFIX_COST = 2.5
"""In nats. A form must be so much commoner in English than the word, for each affix that it drops."""
_EXCHANGE_COST = 2.0
"""Added to what the corpus says that an exchange of endings costs."""
_UNKNOWN_ENDING_COST = 5.0
_UNKNOWN_ENDING_LENGTHS = (1, 2)
_MIN_STEM_CHARACTERS = 4
_APOSTROPHES = "'’"
_CACHED_WORDS = 20_000


def is_known_to_english(word: Word) -> bool:
    return commonness(word.key) > _KNOWN_COMMONNESS


@lru_cache(maxsize=_CACHED_WORDS)
def uninflected(written: str, affixes: Affixes) -> str:
    """Such as "Trump" for "Trumpem", "Zuma" for "uZuma" and "Ankara" for "Ankara'da"."""
    word = Word(written, sounds=())
    text = _without_marked_affixes(word.text)
    if text != word.text or not is_capitalised(text) or text.isupper() or is_known_to_english(word):
        return text
    scores = {text: _log_commonness(word.key)}
    for form, cost in _other_forms(word, affixes):
        if is_proper(form.lower()):
            scores.setdefault(form, _log_commonness(form.lower()) - cost)
    return max(scores, key=scores.__getitem__)


def _without_marked_affixes(text: str) -> str:
    """Some spellings show where a name starts, by its capital, or where it ends, by an apostrophe."""
    first_capital = next((position for position, letter in enumerate(text) if letter.isupper()), 0)
    if len(text) - first_capital >= _MIN_STEM_CHARACTERS and not commonness(text.casefold()):
        text = text[first_capital:]
    for apostrophe in _APOSTROPHES:
        stem, _, ending = text.partition(apostrophe)
        is_known_stem = len(stem) > 1 and commonness(stem.casefold()) > _KNOWN_COMMONNESS
        is_known_whole = commonness(f"{stem}'{ending}".casefold()) > 0 and ending != "s"
        if is_known_stem and lacks_capitals(ending) and not is_known_whole:
            return stem
    return text


def _other_forms(word: Word, affixes: Affixes) -> Iterator[tuple[str, float]]:
    """Each as it would be written, with its cost."""
    for split in affixes.splits(word.key):
        if not split.prefixes and len(split.stem) >= _MIN_STEM_CHARACTERS:
            yield _written_stem(word, split), _AFFIX_COST * split.affix_count
    for cost, stem, ending in affixes.other_forms(word.key):
        if len(stem) >= _MIN_STEM_CHARACTERS and len(stem + ending) <= len(word.key):
            split = Split(prefixes=(), stem=stem, suffixes=(word.key[len(stem) :],))
            yield _written_stem(word, split) + ending, _EXCHANGE_COST + cost
    for length in _UNKNOWN_ENDING_LENGTHS:
        if len(word.text) - length > _MIN_STEM_CHARACTERS:
            yield word.text[:-length], _UNKNOWN_ENDING_COST


def _written_stem(word: Word, split: Split) -> str:
    start, end = word.text_span(split)
    return word.text[start:end]


def _log_commonness(word: str) -> float:
    return math.log(commonness(word) + _UNKNOWN_COMMONNESS)
