"""Suggestions that need no training: the team's, gazetteers' and KB's names, designators, the translation."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from edl_core.kb import Entity, KnowledgeBase
from edl_core.reading import Reader, Word
from edl_core.reading.english import FUNCTION_WORDS, commonness
from edl_core.tagging.known_names import KnownNames
from edl_core.tagging.translated import english_names, sounding_like
from edl_core.text import Document, Mention, Sentence, is_word, is_word_or_number, map_type, phrase_key
from edl_core.text.bio import labelled
from edl_core.transliteration.sound import similarity, skeleton, sound

MAX_KB_WORDS = 4


@dataclass(frozen=True)
class Rules:
    """Each finding is a mention whose origin names its rule. One with no type only says "look here"."""

    reader: Reader
    kb: KnowledgeBase
    team: KnownNames
    types: Collection[str]

    def find(self, document: Document, read: Sequence[Sequence[Word]], without: str | None = None) -> list[Mention]:
        """Everything that may be a name, overlapping or not. `without` leaves one document's verdicts out."""
        capitalised = {word.key for words in read for word in words if word.text[0].isupper()}
        glossary = self.reader.glossary
        common = glossary.written_in_lower_case(capitalised, self.reader.lang) if glossary else set()
        found: list[Mention] = []
        for sentence, words, translated in zip(document.sentences, read, english_names(document), strict=True):
            by_token = [
                *self._team_names(words, without),
                *self._noted_names(words),
                *self._listed(words, common),
                *self._kb_names(words, common),
                *self._designated(words),
                *sounding_like(words, translated),
                *_capitals(words, common),
            ]
            found += (_in_text(mention, sentence) for mention in by_token)
        return found

    def _team_names(self, words: Sequence[Word], without: str | None) -> Iterator[Mention]:
        has_capitals = any(word.text[0].isupper() for word in words)
        for first, last, keys in phrases_in(words, self.reader, self.team.longest):
            for position, key in enumerate(keys):
                word = words[first]
                # A short stem is weak evidence, unless the reader takes the word apart in just that way.
                inflected = position > 0
                doubtful = inflected and last - first == 1 and not self._may_be_inflected(word, key)
                if (tally := self.team.tally(key, without)) and not doubtful:
                    times = "once" if tally.times == 1 else f"{tally.times} times"
                    what = "this stem" if inflected else "this"
                    if not tally.label:
                        yield Mention(first, last, "", origin="rejected", confidence=0.0)
                    else:
                        lacks_capital = has_capitals and word.text.islower() and ".NOM" not in tally.label
                        sure = 0.45 if lacks_capital else 0.8 if inflected else 0.9
                        reasons = (f"The team tagged {what} {tally.label} {times}",)
                        yield replace(
                            labelled(first, last, tally.label),
                            origin="team",
                            confidence=sure,
                            reasons=reasons,
                        )
                    break

    def _noted_names(self, words: Sequence[Word]) -> Iterator[Mention]:
        for first, last, note in self.reader.noted_names(words):
            reasons = (f"{note.author or 'The team'} says that this is the name {note.value}",)
            yield Mention(first, last, "", translation=note.value, origin="note", confidence=0.45, reasons=reasons)

    def _listed(self, words: Sequence[Word], common: set[str]) -> Iterator[Mention]:
        glossary, has_capitals = self.reader.glossary, any(word.text[0].isupper() for word in words)
        if glossary is None or not glossary.has_gazetteer:
            return
        phrases = list(phrases_in(words, self.reader, MAX_KB_WORDS + 2))
        listed = glossary.gazetteer_types({key for _, _, keys in phrases for key in keys}, self.reader.lang)
        for first, last, keys in phrases:
            word, key = words[first], next((key for key in keys if key in listed), None)
            if key is None or (last - first == 1 and key != keys[0] and not self._may_be_inflected(word, key)):
                continue
            is_ordinary = (has_capitals and word.text.islower()) or (last - first == 1 and word.key in common)
            if kind := map_type(listed[key], self.types):
                sure, reasons = 0.3 if is_ordinary else 0.7, (f"A gazetteer has this as {listed[key]}",)
                yield Mention(first, last, kind, origin="gazetteer", confidence=sure, reasons=reasons)

    def _may_be_inflected(self, word: Word, stem: str) -> bool:
        return word.stem == stem or self.reader.affixes.bits(stem) >= 18

    def _kb_names(self, words: Sequence[Word], common: set[str]) -> Iterator[Mention]:
        for first, last, keys in phrases_in(words, self.reader, MAX_KB_WORDS):
            word = words[first]
            if word.text.islower() or words[last - 1].text.islower() or not is_word(word.text):
                continue
            if last - first == 1:
                options = list(self._one_word(word, first == 0)) if word.key not in common else []
            else:
                named = (match.entity for key in keys[:4] for match in self.kb.entities_by_alias(key, 1))
                options = [
                    (0.6 + 0.4 * e.popularity, e, f"The knowledge base has this name for {e.name}") for e in named
                ]
            for sure, entity, reason in sorted(options, key=lambda option: -option[0])[:1]:
                if kind := map_type(entity.type, self.types):
                    yield Mention(first, last, kind, origin="kb", confidence=min(sure, 0.85), reasons=(reason,))

    def _one_word(self, word: Word, starts_sentence: bool) -> Iterator[tuple[float, Entity, str]]:
        """One word matches some name by chance quite often, so it must be long, or the entity well known."""
        meanings = [g.text.partition(" + ")[0] for g in word.glosses if g.kind in ("team", "lexicon", "inflected")]
        spoken = sound(word.roman_of(word.split))
        if len(spoken) < 3:
            return
        length = 0.05 * min(len(skeleton(spoken)), 5)
        for key in dict.fromkeys([word.key, word.stem]):
            for entity, _ in self.kb.entities_by_alias(key, 1):
                alike = similarity(spoken, sound(entity.name))
                agrees = not meanings or any(similarity(sound(m), sound(entity.name)) > 0.7 for m in meanings)
                capital = 0.1 * (word.text[0].isupper() and not starts_sentence)
                sure = entity.popularity + length + capital + 0.1 * alike - (0 if agrees else 0.35)
                yield sure, entity, f"The knowledge base has this name for {entity.name}"
        for meaning in meanings[:2]:
            name = " ".join(part for part in phrase_key(meaning).split() if part not in FUNCTION_WORDS)
            # An English gloss says nothing for an entity that has this alias in some other language.
            for entity in (e for e, _ in self.kb.entities_by_alias(name, 3) if phrase_key(e.name) == name):
                alike = max(similarity(sound(entity.name), said) for said in (spoken, spoken[: len(entity.name)]))
                sure = (
                    entity.popularity + 0.5 * (alike - 0.5) - 0.15 * (commonness(name) > 20 and entity.popularity < 0.6)
                )
                yield sure, entity, f"Its gloss is “{meaning}”, and the knowledge base has {entity.name}"
        for entity in self.kb.get([word.entity] if word.entity else []).values():
            sure = entity.popularity + length + 0.1 - (1 - similarity(spoken, sound(entity.name)))
            yield sure, entity, f"Sounds like {entity.name}"

    def _designated(self, words: Sequence[Word]) -> Iterator[Mention]:
        """Up to three name-like words on the side of a designator that the team named."""
        for at, word in enumerate(words):
            note = self.reader.designator(word)
            if note is None or note.value not in self.types:
                continue
            step = 1 if note.kind == "before" else -1
            beside = at + step + (step == 1 and at + 1 < len(words) and words[at + 1].text == ".")
            run: list[int] = []
            while len(run) < 3 and 0 <= beside < len(words) and _is_name_like(words[beside]):
                run.append(beside)
                beside += step
            if run:
                reason = f"“{word.roman}” comes {note.kind} a {note.value} name, says {note.author or 'the team'}"
                yield Mention(
                    min(run),
                    max(run) + 1,
                    note.value,
                    origin="designator",
                    confidence=0.55,
                    reasons=(reason,),
                )


def phrases_in(words: Sequence[Word], reader: Reader, longest: int) -> Iterator[tuple[int, int, list[str]]]:
    """Each run of up to `longest` words, with its keys: as written, then without affixes."""
    real = [i for i, word in enumerate(words) if is_word_or_number(word.text)]
    for at, first in enumerate(real):
        keys: list[str] = []
        for last in real[at : at + longest]:
            if keys and any(word.text in ",;،" for word in words[first:last]):
                break
            keys.append(words[last].key)
            yield first, last + 1, reader.name_keys(keys)


def _is_name_like(word: Word) -> bool:
    """Capitalised or, in a script with no capitals, with no meaning but its own sound."""
    if not is_word(word.text) or word.text.islower():
        return False
    if word.text[0].isupper() or not word.glosses or word.glosses[0].kind in ("sound", "related"):
        return True
    meaning = word.glosses[0].text.partition(" + ")[0]
    return similarity(sound(meaning), sound(word.roman_of(word.split))) > 0.7


def _capitals(words: Sequence[Word], common: set[str]) -> Iterator[Mention]:
    if any(word.text.islower() for word in words):
        for at, word in enumerate(words[1:], start=1):
            if (
                word.text[0].isupper()
                and word.key not in common
                and (is_word(words[at - 1].text) or words[at - 1].text == ",")
            ):
                reasons = ("Has a capital letter in the middle of a sentence",)
                yield Mention(at, at + 1, "", origin="capital", confidence=0.25, reasons=reasons)


def _in_text(mention: Mention, sentence: Sentence) -> Mention:
    """The rules count in tokens; everything else counts in code points."""
    return replace(mention, start=sentence.tokens[mention.start].start, end=sentence.tokens[mention.end - 1].end)
