"""Points to words that sound like a name in the document's English translation."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import regex

from edl_core.reading import Word
from edl_core.reading.english import FUNCTION_WORDS, commonness
from edl_core.text import Document, Mention
from edl_core.transliteration.sound import similarity, skeleton, sound

MAX_NAMES = 100
"""Where one line of the translation has more, a sentence is compared with those at about its place in the line."""

_CAPITALISED_INSIDE = regex.compile(r"(?<=[\p{L},] [\"“(]?)\p{Lu}\p{Ll}{2,}")


def english_names(document: Document) -> Iterator[list[str]]:
    """For each sentence, the names in its line of the translation."""
    for line, sentences in groupby(document.translated_sentences()):
        sentence_count = len(list(sentences))
        names = [word for word in _CAPITALISED_INSIDE.findall(line) if _may_be_name(word)]
        distinct = list(dict.fromkeys(names))
        for position in range(sentence_count):
            if len(distinct) <= MAX_NAMES:
                yield distinct
            else:
                first = (len(names) - MAX_NAMES) * position // max(sentence_count - 1, 1)
                yield list(dict.fromkeys(names[first : first + MAX_NAMES]))


def _may_be_name(word: str) -> bool:
    key = word.casefold()
    return key not in FUNCTION_WORDS and commonness(key) <= 60 and len(skeleton(sound(word))) >= 2


def sounding_like(words: Sequence[Word], names: Sequence[str]) -> Iterator[Mention]:
    """The words of a sentence that sound like one of the names. Their spans count in tokens."""
    if not names:
        return
    spoken = {at: sound(word.roman_of(word.split)) for at, word in enumerate(words) if not word.text.islower()}
    for name in names:
        wanted = sound(name)
        for at, said in spoken.items():
            if abs(len(said) - len(wanted)) < 5 and similarity(said, wanted) >= 0.75:
                reasons = (f"Sounds like “{name}” in the translation",)
                yield Mention(at, at + 1, "", origin="translation", confidence=0.35, reasons=reasons)
