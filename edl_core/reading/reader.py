"""Reads text in one language: the glossary, with the team's notes laid over it so that they show at once."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from edl_core.reading.affixes import Affixes
from edl_core.reading.glossary import Glossary, roman_handle
from edl_core.reading.notes import DESIGNATORS, Note, Notes
from edl_core.reading.words import Gloss, Phrase, Word
from edl_core.romanize import romanizer
from edl_core.text import Document, loose_key

MAX_PHRASE = 6


class Reader:
    """With no glossary yet, words are romanized and the team's notes still apply."""

    def __init__(self, lang: str, glossary: Glossary | None = None, notes: Iterable[Note] = ()) -> None:
        self.lang, self.glossary, self.notes = lang, glossary, Notes(notes)
        learned = (glossary.affixes.get(lang) if glossary else None) or Affixes()
        self.affixes = Affixes(
            learned.prefixes | {key: note.value for key, note in self.notes["prefix"].items()},
            learned.suffixes | {key: note.value for key, note in self.notes["suffix"].items()},
            learned.letter_bits,
            learned.endings,
        )
        self._meanings = self.notes["gloss"] | self.notes["name"]
        self.stems = lru_cache(maxsize=50_000)(self._stems)

    def words(self, forms: Iterable[str]) -> dict[str, Word]:
        wanted = dict.fromkeys(forms)
        words = self.glossary.words(wanted, self.lang) if self.glossary else {}
        new = romanizer.sounds((form for form in wanted if form not in words), self.lang)
        words |= {form: Word(form, sounds) for form, sounds in new.items()}
        return {form: self._finished(words[form]) for form in wanted}

    def sentences(self, document: Document) -> list[list[Word]]:
        forms = [document.words(sentence) for sentence in document.sentences]
        words = self.words(form for sentence in forms for form in sentence)
        return [[words[form] for form in sentence] for sentence in forms]

    def roman(self, phrase: str) -> str:
        words = self.words(phrase.split())
        return " ".join(words[form].roman for form in phrase.split())

    def unknown(self, limit: int) -> list[Word]:
        """The corpus's most frequent words that have no gloss, not even from the team."""
        words = map(
            self._finished,
            self.glossary.unknown(self.lang, limit + 5 * len(self._meanings)) if self.glossary else (),
        )
        return [word for word in words if not word.glosses or word.glosses[0].kind == "related"][:limit]

    def _stems(self, key: str) -> tuple[str, ...]:
        """A key, then whatever is left of it without its affixes."""
        return tuple(dict.fromkeys([key, *(split.stem for split in self.affixes.splits(key))]))

    def name_keys(self, keys: Sequence[str]) -> list[str]:
        """A phrase's key, then its keys without the first word's prefixes or the last word's suffixes."""
        if len(keys) < 2:
            return [stem for key in keys for stem in self.stems(key)]
        firsts = [stem for stem in self.stems(keys[0]) if keys[0].endswith(stem)]
        lasts = [stem for stem in self.stems(keys[-1]) if keys[-1].startswith(stem)]
        return [" ".join([first, *keys[1:-1], last]) for first in firsts for last in lasts]

    def designator(self, word: Word) -> Note | None:
        """The team's note that this word comes before or after a name."""
        kinds = [notes for kind in DESIGNATORS if (notes := self.notes[kind])]
        return next((notes[stem] for notes in kinds for stem in self.stems(word.key) if stem in notes), None)

    def phrases(self, sentences: Sequence[Sequence[Word]]) -> list[list[Phrase]]:
        """For each sentence, the glosses of several words together; longest first from the left."""
        heads = {word.key for sentence in sentences for word in sentence}
        listed = self.glossary.phrases(heads, self.lang) if self.glossary else {}
        known = {key: Gloss(text, "lexicon") for key, text in listed.items()}
        known |= {key: Gloss(note.value, "team", note.author) for key, note in self._meanings.items() if " " in key}
        starts = {key.partition(" ")[0] for key in known}
        return [self._phrases_in([word.key for word in sentence], known, starts) for sentence in sentences]

    def _phrases_in(self, keys: list[str], known: dict[str, Gloss], starts: set[str]) -> list[Phrase]:
        found: list[Phrase] = []
        for first, key in enumerate(keys):
            if key in starts and (not found or found[-1].last <= first):
                for last in range(min(len(keys), first + MAX_PHRASE), first + 1, -1):
                    parts = [part for part in keys[first:last] if any(map(str.isalnum, part))]
                    if parts[-1] == keys[last - 1] and (match := _first_in(self.name_keys(parts), known)):
                        found.append(Phrase(first, last, known[match]))
                        break
        return found

    def search_keys(self, typed: str) -> set[str]:
        """The corpus words that one search word may mean: by script, romanization or English, inflected too."""
        if self.glossary is None:
            return set()
        key = loose_key(typed)
        noted = [k for k, note in self._meanings.items() if key in loose_key(note.value).split()]
        stems = {key, *(part for k in noted for part in k.split())}
        stems |= self.glossary.keys_called([*stems, *([roman_handle(key)] if key.isascii() else [])])
        inflected = {k for stem in stems for k in self.glossary.keys_starting(stem) if stem in self.stems(k)}
        return stems | inflected

    def _finished(self, word: Word) -> Word:
        """Add the team's gloss of the word or of its stem, and the meanings of the affixes."""
        glosses, split = list(word.glosses), word.split
        if split:
            glosses = [gloss._replace(text=self.affixes.explain(split, gloss.text)) for gloss in glosses]
        if note := self._meanings.get(word.key):
            return replace(word, glosses=(Gloss(note.value, "team", note.author), *glosses), split=None)
        if self._meanings:
            for noted in self.affixes.splits(word.key):
                if note := self._meanings.get(noted.stem):
                    gloss = Gloss(self.affixes.explain(noted, note.value), "team", note.author)
                    # The lexicon's entry for the whole word beats a guess at its parts.
                    if glosses and glosses[0].kind == "lexicon":
                        return replace(word, glosses=(*glosses, gloss))
                    return replace(word, glosses=(gloss, *glosses), split=noted)
        return replace(word, glosses=tuple(glosses)) if split else word


def _first_in(keys: Iterable[str], known: Collection[str]) -> str | None:
    return next((key for key in keys if key in known), None)
