"""Finds words by the romanization that a person types."""

from collections.abc import Collection
from itertools import chain

import regex
from rapidfuzz import fuzz, process

from edl_core.romanize.client import romanizer
from edl_core.text import letters

_SHORTLIST_WORDS = 200
_MIN_ROUGH_SIMILARITY = 40
"""Out of 100. A word whose letters, each romanized alone, are less like the typing is not worth romanizing."""
_VOWELS = "aeiou"


def roman_handle(roman: str) -> str:
    """A romanization without the doubled letters that people leave out when they type one."""
    letters_and_digits = regex.sub(r"[^a-z0-9]", "", roman.casefold())
    return regex.sub(r"(.)\1+", r"\1", letters_and_digits)


def is_typed_as(roman: str, typed: str) -> bool:
    """Whether a person may type the romanization so.

    A syllable's inherent vowel is written inside a word and left out at its end, so the typing may lack a last vowel.
    """
    handle = roman_handle(roman)
    typed_handle = roman_handle(typed)
    if not typed_handle:
        return False
    lacks_last_vowel = handle[:-1] == typed_handle and handle[-1] in _VOWELS
    return handle == typed_handle or lacks_last_vowel


def romanized_as(typed: str, words: Collection[str], lang: str) -> list[str]:
    """Those of the words or phrases that have this romanization.

    A whole lexicon takes too long to romanize, so the sounds of single letters pick the words worth it.
    """
    if not typed.isascii() or not roman_handle(typed):
        return []
    nearest = process.extract(
        roman_handle(typed),
        _rough_handles(words, lang),
        scorer=fuzz.ratio,
        limit=_SHORTLIST_WORDS,
        score_cutoff=_MIN_ROUGH_SIMILARITY,
    )
    shortlist = [word for _handle, _score, word in nearest]
    # This asks for all of them in one request. The romanizer remembers the answers.
    romanizer.sounds(" ".join(shortlist).split(), lang)
    return [word for word in shortlist if is_typed_as(romanizer.text(word, lang), typed)]


def _rough_handles(words: Collection[str], lang: str) -> dict[str, str]:
    """For each word, the handles of its letters, each romanized alone."""
    spellings = {word: letters(word) for word in words}
    alphabet = set(chain.from_iterable(spellings.values()))
    handle_of = {letter: roman_handle("".join(sounds)) for letter, sounds in romanizer.sounds(alphabet, lang).items()}
    rough_handles = {}
    for word, spelling in spellings.items():
        rough_handles[word] = "".join([handle_of[letter] for letter in spelling])
    return rough_handles
