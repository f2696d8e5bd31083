"""The English spelling of each proper word in one document's names, so that all the forms of a word get the same."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

from edl_core.kb import KnowledgeBase
from edl_core.reading.affixes import LONG_STEM_BITS, MAX_UNKNOWN_AFFIX_CHARACTERS
from edl_core.reading.english_names.latin import is_known_to_english, uninflected
from edl_core.reading.english_names.respelling import inoffensive
from edl_core.reading.english_names.spellings import NameSpeller, sounds_like
from edl_core.reading.english_names.word_list import UNKNOWN_CAPITALISED_SHARE, is_proper, listed
from edl_core.reading.notes import WRONG_SEPARATOR
from edl_core.reading.reader import Reader
from edl_core.reading.words import Split, Word
from edl_core.text import PLACES, letters
from edl_core.transliteration.letters import plain
from edl_core.transliteration.sound import is_latin, script_of, sound

SURE = 0.5
"""A spelling that is this likely is preferred to a translation."""
_CERTAIN = 0.8
"""A word that spells a name so well is not taken for an inflection of another of the document's names."""
_LIKELY = 0.3
_POSSIBLE = 0.1
_CLOSE = 0.75
"""A spelling that is only possible is used if it is this like the word's respelling."""
_MIN_SIMILARITY = 0.5
"""Between a word and the word of a known English name that it is taken to be."""
_LIKELY_COMPOUND = 0.35
_LONG_SUFFIX_UNITS = 5
_MIN_PART_UNITS = 3
_COMPOUND_UNITS = range(7, 30)
_FAMILY_NAME_FIRST_SCRIPTS = ("CJK", "HANGUL")
_LETTERS_OF_NATIVE_NAME = (2, 3)
"""In those scripts, a person's name of this length is a family name of one letter and a given name."""


class Sounded(NamedTuple):
    english: str
    probability: float = 0.0
    """0 for a respelling."""
    split: Split | None = None


class SoundingOut:
    def __init__(self, reader: Reader, kb: KnowledgeBase, name_words: Iterable[Word] = ()) -> None:
        """`name_words` are those of the document's names."""
        self._reader = reader
        self._speller = NameSpeller(kb, reader.lang, reader.affixes)
        self._name_words = {word.key: word for word in name_words}
        self._settled: dict[str, Sounded] = {}

    def settle(self, words: Sequence[Word], english: str) -> None:
        """Learn from a name whose English is known: each of its words is that English word which sounds like it."""
        for word, english_word in paired(words, english.split()):
            for key in (word.key, word.stem):
                self._settled.setdefault(key, Sounded(english_word, probability=1.0))

    def of(self, word: Word, type: str) -> Sounded:
        if word.key not in self._settled:
            self._settled[word.key] = self._first_time(word, type)
        return self._settled[word.key]

    def known_name(self, word: Word, type: str, has_affixes: bool = True) -> Sounded:
        """The likeliest of the names and words that English has, however unlikely it is."""
        struck_out = self._struck_out(word)
        for spelled in self._speller.spellings(word, type, has_affixes):
            if spelled.text.casefold() not in struck_out:
                return Sounded(*spelled)
        return Sounded("")

    def _struck_out(self, word: Word) -> list[str]:
        """The glosses that the team has said are wrong for the word."""
        notes = self._reader.notes["wrong"]
        values = [notes[stem].value for stem in self._reader.stems(word.key) if stem in notes]
        return WRONG_SEPARATOR.join(values).casefold().split(WRONG_SEPARATOR)

    def _first_time(self, word: Word, type: str) -> Sounded:
        if is_latin(word.text):
            barer = None if is_known_to_english(word) else self._barer_form(word, type)
            return barer or Sounded(uninflected(word.text, self._reader.affixes))
        best = self.known_name(word, type)
        if best.probability >= _CERTAIN and best.split is None:
            return best
        if barer := self._barer_form(word, type):
            return barer
        if best.probability >= SURE:
            return best
        if compound := self._compound(word, type):
            return compound
        if best.probability >= _LIKELY or (best.probability >= _POSSIBLE and self._is_harmless(best, word, type)):
            return best
        return Sounded(self._respelled(word, type))

    def _is_harmless(self, sounded: Sounded, word: Word, type: str) -> bool:
        """Whether a doubtful spelling still reads as the name if it is wrong. "Calamity" for Kalimati does not."""
        if sounded.split and sounded.split not in self._reader.affixes.splits(word.key):
            return False
        english = plain(sounded.english)
        is_common_word = listed(english).capitalised_share < UNKNOWN_CAPITALISED_SHARE
        if (type == "PER" and is_common_word) or (type in PLACES and not is_proper(english)):
            return False
        respelling = self._speller.respelling(word, sounded.split)
        return Indel.normalized_similarity(sound(english), sound(respelling)) >= _CLOSE

    def _barer_form(self, word: Word, type: str) -> Sounded | None:
        """That of another of the names' words, which is this one without an affix."""
        key = word.key
        starts = [key[:-length] for length in range(1, MAX_UNKNOWN_AFFIX_CHARACTERS + 1)]
        stems = [*self._reader.stems(key)[1:], *(s for s in starts if self._reader.affixes.may_be_stem(s, key))]
        for stem in stems:
            if stem in self._settled:
                return self._settled[stem]
            if stem in self._name_words:
                return self.of(self._name_words[stem], type)
        return None

    def _compound(self, word: Word, type: str) -> Sounded | None:
        """Two English words that are written as one, such as "Red Cross", if they are likely."""
        if len(word.roman) not in _COMPOUND_UNITS:
            return None
        compounds = []
        for start, rest in _halves(word):
            first = self.known_name(start, type, has_affixes=False)
            if first.probability >= _LIKELY_COMPOUND:
                second = self.known_name(rest, type)
                compounds.append(Sounded(f"{first.english} {second.english}", first.probability * second.probability))
        likely = [compound for compound in compounds if compound.probability >= _LIKELY_COMPOUND]
        return max(likely, key=lambda compound: compound.probability, default=None)

    def _respelled(self, word: Word, type: str) -> str:
        if script_of(word.text) in _FAMILY_NAME_FIRST_SCRIPTS:
            if type == "PER" and len(word.sounds) in _LETTERS_OF_NATIVE_NAME:
                family_name, *given_name = word.sounds
                return " ".join(inoffensive(part).capitalize() for part in (family_name, "".join(given_name)))
            return inoffensive(word.roman).capitalize()
        return self._speller.respelling(word, self._likely_split(word))

    def _likely_split(self, word: Word) -> Split | None:
        """A name may end like an affix by chance, so it loses a short one only if the corpus has another form of it."""
        glossary = self._reader.glossary
        affixes = self._reader.affixes
        if glossary is None:
            return None
        for split in affixes.splits(word.key):
            if affixes.bits(split.stem) < LONG_STEM_BITS:
                continue
            has_one_suffix = not split.prefixes and len(split.suffixes) == 1
            if has_one_suffix and len(word.roman) - len(word.roman_of(split)) >= _LONG_SUFFIX_UNITS:
                return split
            forms = {split.stem}
            forms.update(prefix + split.stem for prefix in affixes.prefixes)
            forms.update(split.stem + suffix for suffix in affixes.suffixes)
            if glossary.words_with(form for form in forms if word.key not in form):
                return split
        return None


def paired(words: Sequence[Word], english_words: Sequence[str]) -> list[tuple[Word, str]]:
    """Each word that sounds like one of the English words, with that one. They are in the English order."""
    options = []
    for position, word in enumerate(words):
        for english_position, english in enumerate(english_words):
            options.append((likeness(word, english), position, english_position))
    partners: dict[int, int] = {}
    for similarity, position, english_position in sorted(options, reverse=True):
        if similarity >= _MIN_SIMILARITY and english_position not in partners and position not in partners.values():
            partners[english_position] = position
    return [(words[partners[english]], english_words[english]) for english in sorted(partners)]


def likeness(word: Word, english: str) -> float:
    """Of the word, or of most of it, to the spelling or the pronunciation of an English one."""
    long_starts = [roman for _, roman in word.starts() if 2 * len(roman) > len(word.roman)]
    return max(sounds_like(roman, plain(english)) for roman in (word.stem_roman, *long_starts))


def _halves(word: Word) -> Iterator[tuple[Word, Word]]:
    spelling = letters(word.text)
    for cut in range(1, len(spelling)):
        start = Word("".join(spelling[:cut]), word.sounds[:cut])
        rest = Word("".join(spelling[cut:]), word.sounds[cut:])
        if min(len(start.roman), len(rest.roman)) >= _MIN_PART_UNITS:
            yield start, rest
