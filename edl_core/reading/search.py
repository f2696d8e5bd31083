"""What a typed word may mean in a corpus: by script, romanization or English, inflected forms included."""

from collections.abc import Iterator
from itertools import islice, product

from edl_core.reading.english import english_words
from edl_core.reading.glossary import Glossary, Wanted
from edl_core.reading.reader import Reader
from edl_core.reading.words import Word
from edl_core.romanize.search import is_typed_as, roman_handle
from edl_core.text import loose_key

MAX_PHRASES = 300
_MIN_ROMAN_LETTERS = 3


def meanings_of(typed: str, reader: Reader) -> set[Wanted]:
    """The words and the phrases that one word of a search may stand for."""
    glossary, key = reader.glossary, loose_key(typed)
    if glossary is None or not key:
        return set()
    noted = reader.noted_as(key)
    stems = {key, *(noted_key for noted_key in noted if " " not in noted_key)}
    stems |= glossary.keys_called([*stems, *([roman_handle(key)] if key.isascii() else [])])
    stems |= set(_stems_glossed(key, glossary.words_with(stems), reader))
    if key.isascii():
        stems |= set(_stems_sounding(key, glossary, reader))
    keys = stems.union(*(_forms(stem, glossary, reader) for stem in stems))
    phrases = [*(noted_key for noted_key in noted if " " in noted_key), *glossary.phrases_meaning(key)]
    runs = (run for phrase in phrases for run in _runs(phrase.split(), glossary, reader))
    return {(key,) for key in keys}.union(islice(runs, MAX_PHRASES))


def _stems_glossed(english: str, words: list[Word], reader: Reader) -> Iterator[str]:
    """A corpus may have a word only with its affixes."""
    for word in words:
        is_meant = any(english in english_words(gloss.text) for gloss in word.glosses if gloss.kind != "related")
        if is_meant and word.stem in reader.stems(word.key):
            yield word.stem


def _stems_sounding(typed: str, glossary: Glossary, reader: Reader) -> Iterator[str]:
    """The starts of words that are romanized so."""
    handle = roman_handle(typed)
    if len(handle) < _MIN_ROMAN_LETTERS:
        return
    for word in glossary.words_with(glossary.keys_called_starting(handle)):
        for stem, roman in word.starts():
            if is_typed_as(roman, typed) and _has_stem(word, stem, reader):
                yield stem


def _forms(stem: str, glossary: Glossary, reader: Reader) -> set[str]:
    return {word.key for word in glossary.words_starting(stem) if _has_stem(word, stem, reader)}


def _has_stem(word: Word, stem: str, reader: Reader) -> bool:
    """By known affixes, or by an unknown ending on a word that the lexicon does not explain otherwise."""
    if stem in reader.stems(word.key):
        return True
    is_explained = any(gloss.kind in ("lexicon", "inflected") for gloss in word.glosses)
    return not is_explained and reader.affixes.may_be_stem(stem, word.key)


def _runs(keys: list[str], glossary: Glossary, reader: Reader) -> Iterator[Wanted]:
    """A phrase with each form that the corpus has of its first and last words."""
    first, *inner, last = keys
    firsts = {first} | {key for key in glossary.keys_called([first]) if key.endswith(first)}
    for opening, closing in product(sorted(firsts), sorted(_forms(last, glossary, reader))):
        yield opening, *inner, closing
