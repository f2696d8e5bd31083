"""The primer: the model-written sentences in the folder beside this file, which the day-zero tagger learns from.

A file is named for its language. After a line about the file, it has one sentence a line, with each name written as
[Amina|PER]. `people.txt` has names to put in the place of those.
"""

import random
from collections.abc import Iterator
from pathlib import Path

import regex

from edl_core.kb import starter_kb
from edl_core.text import Document, Mention, segmented
from edl_core.transliteration.sound import is_latin

FOLDER = Path(__file__).with_name("primer")
SENTENCES_A_DOCUMENT = 12
SUBSTITUTE_PLACES = 3000
"""How many of the starter KB's best-known places may take the place of the primer's."""
LOWER_CASE_SHARE = 0.5
"""This share of the sentences with substitutes lose their capitals, as most scripts have none."""

_INNERMOST_NAME = regex.compile(r"\[(?P<text>[^\[\]|]+)\|(?P<type>\w+)\]")
_NAME_END = regex.compile(r"\|\w+\]")
_BRACKET_OR_TEXT = regex.compile(r"\[|\|(?P<type>\w+)\]|[^\[|]+")


def parse(name: str, marked: str, lang: str) -> Document:
    """A document from text in which names are written [Amina|PER], nested or not."""
    text = ""
    open_starts = []
    mentions = []
    for part in _BRACKET_OR_TEXT.finditer(marked):
        if part.group() == "[":
            open_starts.append(len(text))
        elif part["type"]:
            mentions.append(Mention(start=open_starts.pop(), end=len(text), type=part["type"]))
        else:
            text += part.group()
    return segmented(Document(id=name, text=text, lang=lang, mentions=tuple(mentions), annotated=True))


def primer() -> Iterator[Document]:
    """Each sentence as it is written and, in Latin script, again with other people and places."""
    substitutes = _Substitutes()
    for lang in sorted(path.stem for path in FOLDER.glob("???.txt")):
        lines = _lines(lang)
        lines += [substitutes.variant_of(line) for line in lines if is_latin(line)]
        for start in range(0, len(lines), SENTENCES_A_DOCUMENT):
            marked = "\n".join(lines[start : start + SENTENCES_A_DOCUMENT])
            yield parse(f"primer-{lang}-{start}", marked, lang)


def _lines(file_stem: str) -> list[str]:
    _heading, *lines = (FOLDER / f"{file_stem}.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line]


class _Substitutes:
    """Draws other names, the same ones on every run."""

    def __init__(self) -> None:
        self._rng = random.Random(0)
        self._people = _lines("people")
        self._places = [entity.name for entity in starter_kb().most_popular("GPE", SUBSTITUTE_PLACES)]

    def variant_of(self, line: str) -> str:
        variant = _INNERMOST_NAME.sub(self._substitute, line)
        if self._rng.random() < LOWER_CASE_SHARE:
            # The types must stay in capitals.
            variant = _NAME_END.sub(lambda name_end: name_end.group().upper(), variant.lower())
        return variant

    def _substitute(self, name: regex.Match) -> str:
        is_one_word = " " not in name["text"]
        if name["type"] == "PER":
            person = self._rng.choice(self._people)
            if is_one_word:
                person = self._rng.choice(person.split())
            return f"[{person}|PER]"
        if name["type"] == "GPE" and is_one_word:
            return f"[{self._rng.choice(self._places)}|GPE]"
        return name.group()
