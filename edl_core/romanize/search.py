"""Finds words by the romanization that a person types."""

from collections.abc import Collection

import regex
from rapidfuzz import fuzz, process

from edl_core.romanize.client import romanizer
from edl_core.text import letters

_SHORTLIST = 200
_VOWELS = "aeiou"


def roman_handle(roman: str) -> str:
    """A romanization without the doubled letters that people leave out when they type one."""
    return regex.sub(r"(.)\1+", r"\1", regex.sub(r"[^a-z0-9]", "", roman.casefold()))


def is_typed_as(roman: str, typed: str) -> bool:
    """A syllable's own vowel is written inside a word and left out at its end, so the typing may lack a last one."""
    handle, wanted = roman_handle(roman), roman_handle(typed)
    return bool(wanted) and (handle == wanted or (handle[:-1] == wanted and handle[-1] in _VOWELS))


def romanized_as(typed: str, words: Collection[str], lang: str) -> list[str]:
    """Those of the words or phrases that have this romanization.

    A whole lexicon takes too long to romanize, so the sounds of single letters pick the words worth it.
    """
    if not typed.isascii() or not roman_handle(typed):
        return []
    spellings = {word: letters(word) for word in words}
    alphabet = {letter for spelling in spellings.values() for letter in spelling}
    alone = {letter: roman_handle("".join(sounds)) for letter, sounds in romanizer.sounds(alphabet, lang).items()}
    rough = {word: "".join(map(alone.__getitem__, spelling)) for word, spelling in spellings.items()}
    nearest = process.extract(roman_handle(typed), rough, scorer=fuzz.ratio, limit=_SHORTLIST, score_cutoff=40)
    shortlist = [word for _, _, word in nearest]
    romanizer.sounds((part for word in shortlist for part in word.split()), lang)  # in one request, and remembered
    return [word for word in shortlist if is_typed_as(romanizer.text(word, lang), typed)]
