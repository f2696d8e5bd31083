"""Reads text in one language: the glossary, with the team's notes laid over it so that they show at once."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from edl_core.reading.affixes import Affixes
from edl_core.reading.glossary import Glossary
from edl_core.reading.in_context import InContext, Meaning
from edl_core.reading.kept_words import KeptWords
from edl_core.reading.notes import DESIGNATORS, Note, Notes
from edl_core.reading.phrases import PhraseFinder, without_outer_affixes
from edl_core.reading.struck_out import without_struck_out
from edl_core.reading.words import BY_MEANING, Gloss, Phrase, Split, Word
from edl_core.romanize import romanizer
from edl_core.text import Document, phrase_key

MAX_CACHED_STEMS = 50_000
MAX_KEPT_WORDS = 20_000
FORMS_A_NOTE = 5
"""About how many of the corpus's unknown forms one note of the team's may explain."""

ContextSource = Callable[[Document], InContext | None]


class NotedName(NamedTuple):
    """A name that the team has given its English, in the tokens from `first` up to `last`, exclusive."""

    first: int
    last: int
    note: Note


class Reader:
    """With no glossary yet, words are romanized and the team's notes still apply."""

    def __init__(self, lang: str, glossary: Glossary | None = None, notes: Iterable[Note] = ()) -> None:
        self.lang = lang
        self.glossary = glossary
        self.notes = Notes(notes)
        learned = glossary.affixes.get(lang, Affixes()) if glossary else Affixes()
        noted_prefixes = {key: note.value for key, note in self.notes["prefix"].items()}
        noted_suffixes = {key: note.value for key, note in self.notes["suffix"].items()}
        self.affixes = replace(
            learned, prefixes=learned.prefixes | noted_prefixes, suffixes=learned.suffixes | noted_suffixes
        )
        self.stems = lru_cache(maxsize=MAX_CACHED_STEMS)(self._stems)
        self._kept_words = KeptWords(MAX_KEPT_WORDS)
        self._context_source: ContextSource | None = None

    def with_context(self, source: ContextSource) -> "Reader":
        """A reader that asks `source` what each document's words mean in their sentences."""
        reader = copy(self)
        reader._context_source = source
        return reader

    def words(self, forms: Iterable[str]) -> dict[str, Word]:
        """The reading of each written form, out of context."""
        return self._kept_words.get(forms, self._read_alone)

    def _read_alone(self, forms: list[str]) -> dict[str, Word]:
        return {form: self._with_notes(word) for form, word in self.bare_words(forms, read_alone=True).items()}

    def bare_words(self, forms: Iterable[str], read_alone: bool = False) -> dict[str, Word]:
        """Without the team's notes, and with the encoder's guesses only if `read_alone`.

        A form that the glossary lacks is romanized now.
        """
        distinct_forms = dict.fromkeys(forms)
        words = self.glossary.words(distinct_forms, self.lang, read_alone) if self.glossary else {}
        new_forms = [form for form in distinct_forms if form not in words]
        for form, sounds in romanizer.sounds(new_forms, self.lang).items():
            words[form] = Word(form, sounds)
        return {form: words[form] for form in distinct_forms}

    def sentences(self, document: Document, in_context: InContext | None = None) -> list[list[Word]]:
        """The reading of every token, sentence by sentence."""
        if in_context is None and self._context_source:
            in_context = self._context_source(document)
        forms_by_sentence = [document.words(sentence) for sentence in document.sentences]
        if in_context is not None:
            return self._in_context(forms_by_sentence, in_context)
        words = self.words(chain.from_iterable(forms_by_sentence))
        sentences = []
        for forms in forms_by_sentence:
            sentences.append([words[form] for form in forms])
        return sentences

    def _in_context(self, forms_by_sentence: list[list[str]], in_context: InContext) -> list[list[Word]]:
        bare_words = self.bare_words(chain.from_iterable(forms_by_sentence))

        @cache
        def read(form: str, meaning: Meaning) -> Word:
            word = replace(bare_words[form], glosses=meaning.glosses, near=meaning.near, links=meaning.links)
            return self._with_notes(word)

        sentences = []
        for forms, meanings in zip(forms_by_sentence, in_context.sentences, strict=True):
            sentences.append(list(map(read, forms, meanings)))
        return sentences

    def roman(self, phrase: str) -> str:
        return self.romans([phrase])[phrase]

    def romans(self, phrases: Collection[str]) -> dict[str, str]:
        words = self.words(chain.from_iterable(phrase.split() for phrase in phrases))
        romans = {}
        for phrase in phrases:
            romans[phrase] = " ".join(words[form].roman for form in phrase.split())
        return romans

    def unknown(self, limit: int) -> list[Word]:
        """The corpus's most frequent words that have no gloss, not even from the team."""
        if self.glossary is None:
            return []
        spare = FORMS_A_NOTE * len(self._meanings)
        words = [self._with_notes(word) for word in self.glossary.unknown(self.lang, limit + spare)]
        still_unknown = [word for word in words if not word.glosses]
        return still_unknown[:limit]

    def _stems(self, key: str) -> tuple[str, ...]:
        """A key, then whatever is left of it without its affixes."""
        stems = [split.stem for split in self.affixes.splits(key)]
        return tuple(dict.fromkeys([key, *stems]))

    def name_keys(self, keys: Sequence[str]) -> list[str]:
        """A phrase's key, then its keys without the first word's prefixes or the last word's suffixes."""
        return without_outer_affixes(keys, self.stems)

    def designator(self, word: Word) -> Note | None:
        """The team's note that this word comes before or after a name."""
        for kind in DESIGNATORS:
            notes = self.notes[kind]
            if not notes:
                continue
            if note := _first_note(self.stems(word.key), notes):
                return note
        return None

    def name_note(self, name: str) -> Note | None:
        """The team's English for a name, in any of its forms."""
        if not self._names:
            return None
        return _first_note(self.name_keys(phrase_key(name).split()), self._names)

    def noted_names(self, sentence: Sequence[Word]) -> Iterator[NotedName]:
        """The names in a sentence that the team has given their English."""
        if not self._names:
            return
        for position, word in enumerate(sentence):
            if note := _first_note(self.stems(word.key), self._names):
                yield NotedName(position, position + 1, note)
        for match in self._noted_phrases.find([word.key for word in sentence]):
            if match.key in self._names:
                yield NotedName(match.first, match.last, self._names[match.key])

    def noted_as(self, english: str) -> list[str]:
        """The keys of the words and phrases whose notes have this English word."""
        keys = []
        for key, notes in self._meanings.items():
            if any(english in phrase_key(note.value).split() for note in notes):
                keys.append(key)
        return keys

    def phrases(self, sentences: Sequence[Sequence[Word]]) -> list[list[Phrase]]:
        """For each sentence, the glosses to show beside those of its words. None overlap, and the team's come first."""
        word_keys = {word.key for word in chain.from_iterable(sentences)}
        lexicon_glosses = self.glossary.phrases(word_keys, self.lang) if self.glossary else {}
        lexicon_phrases = PhraseFinder(lexicon_glosses, stems=self.stems)
        phrases_by_sentence = []
        for sentence in sentences:
            keys = [word.key for word in sentence]
            phrases = []
            for match in self._noted_phrases.find(keys):
                phrases.append(Phrase(match.first, match.last, _joint_gloss(self._meanings[match.key])))
            phrases.extend(_second_notes(sentence))
            for match in lexicon_phrases.find(keys):
                # A prefix may change what a lexicon's phrase means, so the first word must be the same.
                if match.key.startswith(f"{keys[match.first]} "):
                    phrases.append(Phrase(match.first, match.last, Gloss(lexicon_glosses[match.key], "lexicon")))
            phrases_by_sentence.append(_without_overlaps(phrases))
        return phrases_by_sentence

    @cached_property
    def _names(self) -> dict[str, Note]:
        """The notes of names by key. A name is noted in the form in which it was met, so its stems are keys too."""
        names = dict(self.notes["name"])
        for key, note in self.notes["name"].items():
            if " " in key:
                for bare_key in self.name_keys(key.split()):
                    names.setdefault(bare_key, note)
        if self.glossary and names:
            # A name of one word often ends like an affix by chance, so it loses only those that the glossary shows.
            for word in self.glossary.words_with(names):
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

    def _with_notes(self, word: Word) -> Word:
        """Add the meanings of the affixes, and the team's glosses of the word and of its stem."""
        if word.glosses and word.split is None and word.glosses[0].kind in BY_MEANING:
            word = self._split_by_noted_affixes(word)
        if word.glosses and (split := word.split):
            explained = tuple(gloss._replace(text=self.affixes.explain(split, gloss.text)) for gloss in word.glosses)
            word = replace(word, glosses=explained)
        if wrong := self.notes["wrong"]:  # what is wrong for a word is wrong for its inflected forms too
            word = without_struck_out(word, (wrong[stem] for stem in self.stems(word.key) if stem in wrong))
        if not self._meanings:
            return word

        # A corpus that came with its tokens may have a phrase, such as a name with a hyphen, in one token.
        notes = self._meanings.get(word.key) or self._meanings.get(phrase_key(word.text), [])
        word_glosses = [Gloss(note.value, "team", note.author) for note in notes]
        noted_split, stem_glosses = self._stem_glosses(word, word_notes=notes)
        if word_glosses:
            return replace(word, glosses=(*word_glosses, *stem_glosses, *word.glosses), split=None)
        if not stem_glosses:
            return word
        # The lexicon's entry for the whole word beats a guess at its parts.
        if word.glosses and word.glosses[0].kind == "lexicon":
            return replace(word, glosses=(word.glosses[0], *stem_glosses, *word.glosses[1:]))
        return replace(word, glosses=(*stem_glosses, *word.glosses), split=noted_split)

    def _split_by_noted_affixes(self, word: Word) -> Word:
        prefixes = self.notes["prefix"].keys()
        suffixes = self.notes["suffix"].keys()
        if not prefixes and not suffixes:
            return word
        for split in self.affixes.splits(word.key):
            if prefixes >= set(split.prefixes) and suffixes >= set(split.suffixes):
                return replace(word, split=split)
        return word

    def _stem_glosses(self, word: Word, word_notes: Sequence[Note]) -> tuple[Split | None, list[Gloss]]:
        """The longest stem that has notes of other kinds than the word itself has, and its glosses from them."""
        word_kinds = {note.kind for note in word_notes}
        for split in self.affixes.splits(word.key):
            notes = [note for note in self._meanings.get(split.stem, ()) if note.kind not in word_kinds]
            if notes:
                return split, [Gloss(self.affixes.explain(split, note.value), "team", note.author) for note in notes]
        return None, []


def _first_note(keys: Iterable[str], notes: dict[str, Note]) -> Note | None:
    for key in keys:
        if key in notes:
            return notes[key]
    return None


def _joint_gloss(notes: Sequence[Note]) -> Gloss:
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


def _without_overlaps(phrases: Iterable[Phrase]) -> list[Phrase]:
    """In the sentence's order, those that overlap no earlier one."""
    kept = []
    taken: set[int] = set()
    for phrase in phrases:
        positions = range(phrase.first, phrase.last)
        if taken.isdisjoint(positions):
            kept.append(phrase)
            taken.update(positions)
    return sorted(kept, key=lambda phrase: phrase.first)
