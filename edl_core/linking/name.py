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
from edl_core.transliteration.letters import plain, units_of
from edl_core.transliteration.sound import script_of

MAX_WORDS = 12
MAX_UNITS = 40

_AFFIX, _MAX_FORMS = 2.0, 80
_KNOWN = ("team", "lexicon", "inflected")
_UNSPACED = regex.compile(r"[\p{Line_Break=Ideographic}\p{Line_Break=Complex_Context}]")


class Part(NamedTuple):
    """One word of a name."""

    key: str
    units: tuple[tuple[str, str], ...]
    forms: tuple[tuple[str, float], ...]
    """Its keys without affixes or with other endings, each with a cost."""
    stems: tuple[tuple[int, int, float], ...]
    """The ranges of units that may be left without its affixes, each with a cost."""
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
        return "".join(unit for unit, _ in self.units)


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
    """Without affixes."""
    english: tuple[str, ...]
    """The whole name's, from a lexicon or as the country that it stands for."""
    translation: str
    """The one that a person gave, if any."""

    @property
    def is_acronym(self) -> bool:
        bare = regex.sub(r"[.\s]", "", self.text)
        return 2 <= len(bare) <= 6 and bare.isalpha() and 2 * sum(map(str.isupper, bare)) > len(bare)


def name_of(text: str, type: str, reader: Reader, translation: str = "") -> Name:
    text = text[:MAX_NAME_CHARACTERS]
    forms = [form[:100] for form in words_in(text)[:MAX_WORDS]]
    words = list(map(reader.words(forms).__getitem__, forms))
    keys = tuple(reader.name_keys([word.key for word in words])[:6])
    ways = ("s2t", "s2tw", "t2s") if script_of(text) == "CJK" else ()
    variants = tuple(sorted({phrase_key(_converter(way).convert(text)) for way in ways} - set(keys)))
    if not translation and (note := reader.name_note(text)):
        translation = note.value
    english = [p.gloss.text for p in reader.phrases([words])[0] if p.last - p.first == len(words)]
    if len(words) == 1:
        english += (_bare(gloss.text) for gloss in words[0].glosses[:3] if gloss.kind in _KNOWN)
    if type != "PER":
        english[:0] = filter(None, map(country_called, [translation, *english, text if reader.lang == "eng" else ""]))
    roman = " ".join([*(word.roman for word in words[:-1]), *(word.roman_of(word.split) for word in words[-1:])])
    parts = tuple(_part(word, reader) for word in words)
    if len(parts) == 1:
        parts = (parts[0]._replace(is_minor=False),)
    return Name(text, type, reader.lang, parts, keys, variants, roman, tuple(dict.fromkeys(english)), translation)


def in_english(text: str, type: str) -> Name:
    return name_of(text, type, Reader("eng"))


@cache
def _converter(way: str) -> opencc.OpenCC:
    return opencc.OpenCC(way)


def _bare(gloss: str) -> str:
    """Without the meanings of affixes: "Kathmandu + in"."""
    return max(gloss.split(" + "), key=lambda part: (part != "plural", len(part)))


def _part(word: Word, reader: Reader) -> Part:
    found = [(_AFFIX * len(own.prefixes + own.suffixes), own, "") for own in reader.affixes.splits(word.key)[:4]]
    for cost, stem, other in reader.affixes.other_forms(word.key)[:_MAX_FORMS]:
        found.append((cost, Split((), stem, (word.key[len(stem) :],)), other))
    forms: dict[str, float] = {}
    splits: dict[Split, float] = {}
    # English names are written as the KB writes them.
    for cost, split, other in sorted(found) if reader.lang != "eng" and not word.text.isupper() else ():
        forms.setdefault(split.stem + other, cost)
        splits.setdefault(split, cost)
    stems = []
    for split, cost in splits.items():
        first, last = (min(len(plain("".join(word.sounds[:at]))), MAX_UNITS) for at in word.letter_range(split))
        stems.append((first, last, cost))
    glosses = [english_words(_bare(gloss.text)) for gloss in word.glosses if gloss.kind in _KNOWN]
    meanings = tuple(meaning for own in glosses if len(own) <= 3 for meaning in own)
    units = tuple(units_of(word.text, word.sounds)[:MAX_UNITS])
    own = [word.key] if reader.lang == "eng" else glosses[0] if glosses else []
    is_short = 0 < len(units) <= 2 and (word.text.islower() or (len(word.text) == 1 and word.text.isupper()))
    return Part(
        word.key,
        units,
        tuple(forms.items()),
        tuple(stems),
        meanings,
        is_short or (bool(own) and FUNCTION_WORDS.issuperset(own)),
    )
