"""A mention's name, with all that is known of how an English KB might write it."""

from functools import cache
from typing import NamedTuple

import opencc
import regex

from edl_core.linking.countries import country_called
from edl_core.reading import Reader, Word
from edl_core.reading.english import FUNCTION_WORDS, english_words
from edl_core.reading.words import Split
from edl_core.text import MAX_NAME_CHARACTERS, phrase_key, words_in
from edl_core.transliteration.letters import Unit, latin_of, plain, units_of
from edl_core.transliteration.sound import script_of

# Whatever goes beyond these limits is ignored.
_MAX_WORDS = 12
_LONGEST_WORD = 100
_MAX_UNITS = 40
_MAX_KEYS = 6
_MAX_GLOSSES = 3
_MAX_SPLITS = 4
_MAX_OTHER_FORMS = 80

_AFFIX_COST = 2.0
"""In nats, for each affix that a form of a word drops."""
_MAX_MEANING_WORDS = 3
"""A longer gloss explains a word, and does not translate it."""
_MAX_MINOR_WORD_UNITS = 2
_SHORTEST_ACRONYM = 2
_LONGEST_ACRONYM = 6
_TRUSTED_GLOSS_KINDS = ("team", "lexicon", "inflected")
_CHINESE_CONVERSIONS = ("s2t", "s2tw", "t2s")
"""OpenCC's names for simplified to traditional, simplified to Taiwan's traditional, and traditional to simplified."""
_UNSPACED = regex.compile(r"[\p{Line_Break=Ideographic}\p{Line_Break=Complex_Context}]")


class Form(NamedTuple):
    """A word's key without affixes, or with another ending."""

    key: str
    cost: float


class Stem(NamedTuple):
    """The range of a word's units that is left without its affixes."""

    start: int
    end: int
    cost: float


class Part(NamedTuple):
    """One word of a name."""

    key: str
    units: tuple[Unit, ...]
    """The letters of its romanization."""
    forms: tuple[Form, ...]
    stems: tuple[Stem, ...]
    """These and the forms come with the cheapest first."""
    meanings: tuple[str, ...]
    """The English words of its glosses."""
    is_minor: bool
    """Such as "of", or an initial."""

    @property
    def is_unspaced(self) -> bool:
        """Its script has no spaces, so where it ends is only a guess."""
        return _UNSPACED.match(self.key) is not None

    @property
    def roman(self) -> str:
        return latin_of(self.units)


class Name(NamedTuple):
    text: str
    type: str
    lang: str
    parts: tuple[Part, ...]
    keys: tuple[str, ...]
    """As written, then without affixes."""
    variants: tuple[str, ...]
    """Its keys in traditional Chinese if it is in simplified, and the other way round."""
    roman: str
    """Its romanization, without the last word's affixes."""
    english: tuple[str, ...]
    """English for the whole name: the country that it stands for, and what a lexicon gives."""
    translation: str
    """The English that a person gave, if any."""

    @property
    def is_acronym(self) -> bool:
        """Whether it is a few letters, most of them capitals."""
        letters = regex.sub(r"[.\s]", "", self.text)
        if not _SHORTEST_ACRONYM <= len(letters) <= _LONGEST_ACRONYM or not letters.isalpha():
            return False
        return sum(map(str.isupper, letters)) > len(letters) / 2


def name_of(text: str, type: str, reader: Reader, translation: str = "") -> Name:
    """With no `translation`, the team's note on the name is taken for one."""
    text = text[:MAX_NAME_CHARACTERS]
    word_texts = [word[:_LONGEST_WORD] for word in words_in(text)[:_MAX_WORDS]]
    words_by_text = reader.words(word_texts)
    words = [words_by_text[word_text] for word_text in word_texts]
    keys = tuple(reader.name_keys([word.key for word in words])[:_MAX_KEYS])
    if not translation:
        note = reader.name_note(text)
        translation = note.value if note else ""

    english = _glosses_of_whole(words, reader)
    if type != "PER":
        possible_demonyms = [translation, *english]
        if reader.lang == "eng":
            possible_demonyms.append(text)
        countries = filter(None, map(country_called, possible_demonyms))
        english = [*countries, *english]

    parts = [_part(word, reader) for word in words]
    if len(parts) == 1:
        parts = [parts[0]._replace(is_minor=False)]
    return Name(
        text=text,
        type=type,
        lang=reader.lang,
        parts=tuple(parts),
        keys=keys,
        variants=_chinese_variants(text, keys),
        roman=_romanization(words),
        english=tuple(dict.fromkeys(english)),
        translation=translation,
    )


def in_english(text: str, type: str) -> Name:
    return name_of(text, type, Reader("eng"))


def _chinese_variants(text: str, keys: tuple[str, ...]) -> tuple[str, ...]:
    if script_of(text) != "CJK":
        return ()
    variants = {phrase_key(_converter(conversion).convert(text)) for conversion in _CHINESE_CONVERSIONS}
    return tuple(sorted(variants - set(keys)))


@cache
def _converter(conversion: str) -> opencc.OpenCC:
    return opencc.OpenCC(conversion)


def _romanization(words: list[Word]) -> str:
    if not words:
        return ""
    *earlier_words, last_word = words
    romans = [word.roman for word in earlier_words]
    romans.append(last_word.roman_of(last_word.split))
    return " ".join(romans)


def _glosses_of_whole(words: list[Word], reader: Reader) -> list[str]:
    (phrases,) = reader.phrases([words])
    glosses = [phrase.gloss.text for phrase in phrases if phrase.last - phrase.first == len(words)]
    if len(words) == 1:
        for gloss in words[0].glosses[:_MAX_GLOSSES]:
            if gloss.kind in _TRUSTED_GLOSS_KINDS:
                glosses.append(_stem_gloss(gloss.text))
    return glosses


def _stem_gloss(gloss: str) -> str:
    """Without the meanings of affixes: "Kathmandu + in" gives "Kathmandu"."""
    return max(gloss.split(" + "), key=lambda piece: (piece != "plural", len(piece)))


def _part(word: Word, reader: Reader) -> Part:
    units = tuple(units_of(word.text, word.sounds)[:_MAX_UNITS])
    trusted_glosses = [gloss.text for gloss in word.glosses if gloss.kind in _TRUSTED_GLOSS_KINDS]
    words_by_gloss = [english_words(_stem_gloss(gloss)) for gloss in trusted_glosses]
    meanings = []
    for gloss_words in words_by_gloss:
        if len(gloss_words) <= _MAX_MEANING_WORDS:
            meanings += gloss_words

    form_costs: dict[str, float] = {}
    split_costs: dict[Split, float] = {}
    for cost, split, new_ending in _inflections(word, reader):
        form_costs.setdefault(split.stem + new_ending, cost)
        split_costs.setdefault(split, cost)
    return Part(
        key=word.key,
        units=units,
        forms=tuple(Form(key, cost) for key, cost in form_costs.items()),
        stems=tuple(_stem(word, split, cost) for split, cost in split_costs.items()),
        meanings=tuple(meanings),
        is_minor=_is_particle_or_initial(word, units) or _is_function_word(word, words_by_gloss, reader.lang),
    )


def _inflections(word: Word, reader: Reader) -> list[tuple[float, Split, str]]:
    """The ways to undo a word's inflection, the cheapest first: a cost, a split, and an ending to put on its stem."""
    # English names are written as the KB writes them, and so are words in capitals.
    if reader.lang == "eng" or word.text.isupper():
        return []
    inflections = []
    for split in reader.affixes.splits(word.key)[:_MAX_SPLITS]:
        affix_count = len(split.prefixes) + len(split.suffixes)
        inflections.append((_AFFIX_COST * affix_count, split, ""))
    for cost, stem, new_ending in reader.affixes.other_forms(word.key)[:_MAX_OTHER_FORMS]:
        ending = word.key[len(stem) :]
        inflections.append((cost, Split(prefixes=(), stem=stem, suffixes=(ending,)), new_ending))
    return sorted(inflections)


def _stem(word: Word, split: Split, cost: float) -> Stem:
    first_letter, last_letter = word.letter_range(split)
    return Stem(start=_units_before(word, first_letter), end=_units_before(word, last_letter), cost=cost)


def _units_before(word: Word, letter: int) -> int:
    roman = plain("".join(word.sounds[:letter]))
    return min(len(roman), _MAX_UNITS)


def _is_particle_or_initial(word: Word, units: tuple[Unit, ...]) -> bool:
    if not 0 < len(units) <= _MAX_MINOR_WORD_UNITS:
        return False
    is_initial = len(word.text) == 1 and word.text.isupper()
    return is_initial or word.text.islower()


def _is_function_word(word: Word, words_by_gloss: list[list[str]], lang: str) -> bool:
    """In a language other than English, the word's first gloss decides."""
    if lang == "eng":
        return word.key in FUNCTION_WORDS
    if not words_by_gloss or not words_by_gloss[0]:
        return False
    return FUNCTION_WORDS.issuperset(words_by_gloss[0])
