"""Reads text in one language: the glossary, with the team's notes laid over it so that they show at once."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import chain

from edl_core.reading.affixes import Affixes
from edl_core.reading.glossary import Glossary
from edl_core.reading.notes import DESIGNATORS, Note, Notes
from edl_core.reading.phrases import PhraseFinder, without_outer_affixes
from edl_core.reading.words import Gloss, Phrase, Split, Word
from edl_core.romanize import romanizer
from edl_core.text import Document, phrase_key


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
        return self.romans([phrase])[phrase]

    def romans(self, phrases: Collection[str]) -> dict[str, str]:
        words = self.words(form for phrase in phrases for form in phrase.split())
        return {phrase: " ".join(words[form].roman for form in phrase.split()) for phrase in phrases}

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
        return without_outer_affixes(keys, self.stems)

    def designator(self, word: Word) -> Note | None:
        """The team's note that this word comes before or after a name."""
        kinds = [notes for kind in DESIGNATORS if (notes := self.notes[kind])]
        return next((notes[stem] for notes in kinds for stem in self.stems(word.key) if stem in notes), None)

    def name_note(self, name: str) -> Note | None:
        """The team's English for a name, in any of its forms."""
        keys = self.name_keys(phrase_key(name).split()) if self._names else []
        return next((self._names[key] for key in keys if key in self._names), None)

    def noted_names(self, sentence: Sequence[Word]) -> Iterator[tuple[int, int, Note]]:
        """Each name that the team has given its English: its first token, the token after its last, and the note."""
        if not self._names:
            return
        for position, word in enumerate(sentence):
            if stem := next((stem for stem in self.stems(word.key) if stem in self._names), None):
                yield position, position + 1, self._names[stem]
        for first, last, key in self._noted_phrases.find([word.key for word in sentence]):
            if key in self._names:
                yield first, last, self._names[key]

    def noted_as(self, english: str) -> list[str]:
        """The keys of the words and phrases whose notes have this English word."""
        return [
            key
            for key, notes in self._meanings.items()
            if any(english in phrase_key(note.value).split() for note in notes)
        ]

    def phrases(self, sentences: Sequence[Sequence[Word]]) -> list[list[Phrase]]:
        """For each sentence, the glosses that go beside its words' own. None overlap, and the team's come first."""
        heads = {word.key for sentence in sentences for word in sentence}
        listed = self.glossary.phrases(heads, self.lang) if self.glossary else {}
        in_lexicon = PhraseFinder(listed, stems=self.stems)
        found = []
        for sentence in sentences:
            keys = [word.key for word in sentence]
            noted = (Phrase(a, b, _together(self._meanings[key])) for a, b, key in self._noted_phrases.find(keys))
            from_lexicon = (
                Phrase(first, last, Gloss(listed[key], "lexicon"))
                for first, last, key in in_lexicon.find(keys)
                if key.startswith(f"{keys[first]} ")  # a prefix may change what a lexicon's phrase means
            )
            found.append(_apart(chain(noted, _second_notes(sentence), from_lexicon)))
        return found

    @cached_property
    def _names(self) -> dict[str, Note]:
        """By their keys and, since a name is noted in the form in which it was met, by those without affixes."""
        names = dict(self.notes["name"])
        for key, note in self.notes["name"].items():
            if " " in key:
                for bare in self.name_keys(key.split()):
                    names.setdefault(bare, note)
        # A name of one word often ends like an affix by chance, so it loses only those that the glossary shows.
        for word in self.glossary.words_with(names) if self.glossary and names else ():
            if word.stem in self.stems(word.key):
                names.setdefault(word.stem, names[word.key])
        return names

    @cached_property
    def _meanings(self) -> dict[str, list[Note]]:
        """For each key, its gloss and then its English as a name."""
        meanings: dict[str, list[Note]] = {}
        for key, note in chain(self.notes["gloss"].items(), self._names.items()):
            meanings.setdefault(key, []).append(note)
        return meanings

    @cached_property
    def _noted_phrases(self) -> PhraseFinder:
        return PhraseFinder(self._meanings, stems=self.stems)

    def _finished(self, word: Word) -> Word:
        """Add the team's glosses of the word and of its stem, and the meanings of the affixes."""
        glosses, split = word.glosses, word.split
        if split:
            glosses = tuple(gloss._replace(text=self.affixes.explain(split, gloss.text)) for gloss in glosses)
        if not self._meanings:
            return replace(word, glosses=glosses) if split else word

        # A corpus with tokens of its own may have a phrase, such as a name with a hyphen, in one token.
        notes = self._meanings.get(word.key) or self._meanings.get(phrase_key(word.text), [])
        of_word = tuple(Gloss(note.value, "team", note.author) for note in notes)
        noted_split, of_stem = self._stem_glosses(word, without=notes)
        if of_word:
            return replace(word, glosses=(*of_word, *of_stem, *glosses), split=None)
        # The lexicon's entry for the whole word beats a guess at its parts.
        if not of_stem or (glosses and glosses[0].kind == "lexicon"):
            return replace(word, glosses=(*glosses[:1], *of_stem, *glosses[1:]))
        return replace(word, glosses=(*of_stem, *glosses), split=noted_split)

    def _stem_glosses(self, word: Word, without: Sequence[Note]) -> tuple[Split | None, tuple[Gloss, ...]]:
        """Of the longest stem that has notes, those of other kinds than the word has itself."""
        kinds = {note.kind for note in without}
        for split in self.affixes.splits(word.key):
            notes = [note for note in self._meanings.get(split.stem, ()) if note.kind not in kinds]
            if notes:
                return split, tuple(Gloss(self.affixes.explain(split, n.value), "team", n.author) for n in notes)
        return None, ()


def _together(notes: Sequence[Note]) -> Gloss:
    meanings = dict.fromkeys(note.value for note in notes)
    authors = dict.fromkeys(note.author for note in notes)
    return Gloss("; ".join(meanings), "team", " and ".join(authors))


def _second_notes(sentence: Sequence[Word]) -> Iterator[Phrase]:
    """A word shows only its first gloss. Where the team gave it two, the other goes where a phrase's would."""
    for position, word in enumerate(sentence):
        if len(word.glosses) > 1:
            first, second = word.glosses[:2]
            if first.kind == second.kind == "team" and first.text != second.text:
                yield Phrase(position, position + 1, second)


def _apart(phrases: Iterable[Phrase]) -> list[Phrase]:
    """In the sentence's order, those that overlap no earlier one."""
    kept, taken = [], set[int]()
    for phrase in phrases:
        positions = range(phrase.first, phrase.last)
        if taken.isdisjoint(positions):
            kept.append(phrase)
            taken.update(positions)
    return sorted(kept, key=lambda phrase: phrase.first)
