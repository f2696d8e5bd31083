"""The ways in which a name might be written in an English KB."""

from typing import NamedTuple

from edl_core.reading import Reader, Word
from edl_core.text import segment

MAX_WORDS = 12


class Name(NamedTuple):
    text: str
    type: str
    keys: list[str]
    """As written, then without affixes."""
    romans: list[str]
    """The likeliest bare form first."""
    english: list[str]
    """Translations, the most trusted first."""
    translation: str = ""
    """The one that a person gave, if any."""


def name_of(text: str, type: str, reader: Reader, translation: str = "") -> Name:
    forms = [text[start:end] for sentence in segment(text) for start, end in sentence.tokens]
    forms = [form for form in forms if any(map(str.isalnum, form))][:MAX_WORDS]
    if not forms:
        return Name(text, type, [], [], [])
    words = list(map(reader.words(forms).__getitem__, forms))
    keys = reader.name_keys([word.key for word in words])
    *start, last = words
    splits = [last.split, None, *reader.affixes.splits(last.key)[:2]]
    romans = [" ".join([*(word.roman for word in start), last.roman_of(split)]) for split in splits]
    translation = translation or next((note.value for key in keys if (note := reader.notes["name"].get(key))), "")
    phrases = (p.gloss.text for p in reader.phrases([words])[0] if p.last - p.first == len(words))
    english = [translation, *phrases, " ".join(map(_meaning, words))]
    return Name(text, type, keys, list(dict.fromkeys(romans)), list(dict.fromkeys(filter(None, english))), translation)


def _meaning(word: Word) -> str:
    """A word's best gloss without its affixes', or else its sound."""
    if not word.glosses or word.glosses[0].kind == "related":
        return word.roman
    return max(word.glosses[0].text.split(" + "), key=lambda part: (part != "plural", len(part)))
