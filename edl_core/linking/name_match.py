"""How well a name fits each of some KB names, word by word or as one string. Everything is in nats.

A word of the mention is evidence by how surprising it would be to meet by chance. Against that stands the cost of
getting to it from the KB's word: by inflection, by the learned spelling, or by translation.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein, Prefix

from edl_core.kb import KnowledgeBase
from edl_core.kb.spelling import Speller, letter_surprises
from edl_core.linking.name import Name, Part
from edl_core.reading.english import FUNCTION_WORDS
from edl_core.transliteration.letters import Strings, chunk_of, plain
from edl_core.transliteration.sound import is_latin

_EDIT = 7.0
_ENDING, _PER_KNOWN_LETTER, _PER_OTHER_LETTER = 3.0, 0.8, 1.5
_UNKNOWN_ENDING = 4.0
_KNOWN, _GLOSS, _ACRONYM, _ENGLISH = 1.0, 1.5, 10.0, 4.0
_SPARE_WORD, _MINOR_WORD, _GENERIC = 6.0, 1.0, 2.0
_PER_LETTER = 2.3
"""The surprise of any letter."""
_OWN, _LM = 0.5, 0.85
"""How far the KB's letter statistics stand in for that: in a mention's word, and in a KB's."""
_REFUND = 0.7
"""The share of a known affix's surprise that is given back."""
_FLOOR = 0.5
"""The share of its unlikeliness that a respelling costs at least."""
_LONGEST = 45


class Fit(NamedTuple):
    evidence: float
    """Of the mention's words that found a partner."""
    cost: float
    spare: float
    """For the mention's words with no partner."""
    lacking: float
    """For the KB name's words with no partner."""

    @property
    def total(self) -> float:
        return self.evidence - self.cost - self.spare - self.lacking


class Spelt(NamedTuple):
    part: Part
    chances: list[np.ndarray]
    likeliest: str
    doubt: float
    """How unlikely even that spelling is."""
    surprise: float
    """Of its letters."""
    known: dict[str, float]
    """Its other forms and its translations, each with a cost."""
    meaning: str
    spare: float
    strictness: float
    """What any change of spelling costs besides: acronyms and English names are rarely respelt."""

    @property
    def is_generic(self) -> bool:
        return self.spare < _GENERIC


def spelt(name: Name, speller: Speller, kb: KnowledgeBase) -> list[Spelt]:
    words = []
    for part in name.parts:
        meanings = {word: -math.log(chance) for word, chance in speller.meanings(part.key).items()}
        dropped = meanings.pop("", _SPARE_WORD)
        can_drop = len(name.parts) > 1 and name.type != "PER"
        spare = min(dropped if can_drop else _SPARE_WORD, _MINOR_WORD if part.is_minor else _SPARE_WORD)
        meanings |= dict.fromkeys(part.meanings, _GLOSS)
        chances = list(speller.chances(part.units))
        best = [int(own.argmax()) for own in chances]
        likeliest = "".join(map(chunk_of, best)) or part.key
        doubt = -sum(math.log(own[chunk]) for own, chunk in zip(chances, best, strict=True))
        letters = float(_Latin([plain(likeliest)[: _LONGEST - 1] or "a" * min(len(likeliest), 9)], kb).surprises[0])
        surprise = max(_OWN * letters + (1 - _OWN) * _PER_LETTER * (len(likeliest) + 1) - 0.5 * doubt, 1.0)
        surprise += _PER_LETTER * sum(map(str.isdigit, part.key)) * bool(chances)
        known = meanings | dict(part.forms) | ({part.roman: _KNOWN} if name.is_acronym else {})
        strictness = _ACRONYM if name.is_acronym and len(part.key) < 5 else _ENGLISH if name.lang == "eng" else 0.0
        meaning = min(meanings, key=meanings.__getitem__, default="")
        words.append(Spelt(part, chances, likeliest, doubt, surprise, known, meaning, spare, strictness))
    if all(word.is_generic for word in words):
        return [word._replace(spare=_SPARE_WORD) for word in words]
    return words


def fits(words: Sequence[Spelt], keys: Sequence[str], kb: KnowledgeBase) -> list[Fit]:
    split = [key.split() for key in keys]
    vocabulary = list(dict.fromkeys(word for own in split for word in own))
    latin, counts = _Latin(vocabulary, kb), kb.word_counts(vocabulary)
    costs = np.stack([_costs([word], vocabulary, latin) for word in words])

    # A word is also met by chance as one that other entities have in their names.
    shares = np.array([counts.get(word, 1) - 1 for word in vocabulary]) / (4 * kb.size + 1000)
    by_words = (np.exp(-np.clip(costs, 0, 200)) * shares).sum(1).tolist()
    evidence = [
        min(-math.log(math.exp(-word.surprise) + chance), _GENERIC if word.is_generic else math.inf)
        for word, chance in zip(words, by_words, strict=True)
    ]
    gains = np.array(evidence)[:, None] - costs
    lacks = np.minimum(1.5 - np.log(shares + 1e-6) / 3, _SPARE_WORD).tolist()
    facts = {
        word: (-gain, partner, _MINOR_WORD if word in FUNCTION_WORDS or (len(word) == 1 and word.isascii()) else lack)
        for word, gain, partner, lack in zip(
            vocabulary, gains.max(0).tolist(), gains.argmax(0).tolist(), lacks, strict=True
        )
    }
    spares = [word.spare for word in words]
    found = [_by_words(own, facts, evidence, spares) for own in split]

    # Scripts and spellings differ over where a word ends.
    size = sum(len(word.likeliest) for word in words if not word.is_generic)
    uneven = [
        i
        for i, own in enumerate(split)
        if (len(own) != len(words) or words[0].part.is_unspaced)
        and (not is_latin(keys[i]) or 0.5 * size < len(keys[i]) < min(2 * size + 3, _LONGEST))
    ]
    if uneven and size < _LONGEST:
        joined = ["".join(split[i]) for i in uneven]
        for i, cost in zip(uneven, _costs(words, joined, _Latin(joined, kb)).tolist(), strict=True):
            whole = Fit(sum(evidence), cost + 1.5 * (not words[0].part.is_unspaced), 0.0, 0.0)
            found[i] = max(found[i], whole, key=lambda fit: fit.total)
    return found


def _by_words(
    name: list[str], facts: dict[str, tuple[float, int, float]], evidence: list[float], spares: list[float]
) -> Fit:
    """Each of the name's words takes its best partner, the surest first."""
    matched = cost = lacking = 0.0
    left = dict(enumerate(spares))
    for loss, partner, alone in sorted(map(facts.__getitem__, name)):
        if partner not in left:  # the name may have the word twice
            partner = next((twin for twin in left if evidence[twin] == evidence[partner]), partner)
        if partner in left and loss < 0.5 * (alone + left[partner]):
            matched, cost = matched + evidence[partner], cost + evidence[partner] + loss
            del left[partner]
        else:
            lacking += alone
    return Fit(matched, cost, sum(left.values()), lacking)


class _Latin:
    """Those of some strings that are in Latin letters."""

    def __init__(self, strings: Sequence[str], kb: KnowledgeBase) -> None:
        self.places = [i for i, string in enumerate(strings) if is_latin(string) and 0 < len(plain(string)) < _LONGEST]
        self.strings = Strings([plain(strings[i]) for i in self.places] or [""])
        by_letters = (letter_surprises(kb).take(self.strings.three) * self.strings.inside()).sum(0)
        self.surprises = _LM * by_letters + (1 - _LM) * _PER_LETTER * (self.strings.lengths + 1)


def _costs(words: Sequence[Spelt], strings: Sequence[str], latin: _Latin) -> np.ndarray:
    """Of getting from each string to the words, joined."""
    key = "".join(word.part.key for word in words)
    # A letter of a syllabary, or a Chinese character, counts as several.
    weight = max(1.0, 0.8 * sum(len(word.likeliest) for word in words) / len(key))
    edits, shared = (
        process.cdist([key], strings, scorer=s, dtype=np.int32)[0] for s in (Levenshtein.distance, Prefix.similarity)
    )
    costs = _EDIT * weight * edits
    if len(words) == 1:
        # Kindred words start alike. What the mention has beyond that, and beyond a known ending, is unexplained.
        stem = min([len(key), *(len(form) for form, _ in words[0].part.forms if key.startswith(form))])
        own_ending = (
            np.maximum(stem - shared, 0) * _PER_LETTER + (len(key) - np.maximum(shared, stem)) * _PER_KNOWN_LETTER
        )
        other_ending = (np.array([len(string) for string in strings]) - shared) * _PER_OTHER_LETTER
        costs = np.minimum(
            costs, np.where(shared * weight >= 3, _ENDING + weight * (own_ending + other_ending), np.inf)
        )
    if latin.places and any(word.chances for word in words):
        costs[latin.places] = np.minimum(costs[latin.places], _by_sound(words, latin))
    costs += words[0].strictness * (edits > 0)
    if len(words) == 1 and (known := words[0].known):
        costs = np.minimum(costs, [known.get(string, np.inf) for string in strings])
    return np.asarray(np.where(edits > 0, 100.0, 0.0) if key.isdigit() else costs)


def _by_sound(words: Sequence[Spelt], latin: _Latin) -> np.ndarray:
    """By Bayes' rule, from the chance of each string as the words' spelling.

    A word may lose its affixes on the way, and a generic one may drop out.
    """
    reached = latin.strings.start()
    for word in words:
        size, before = len(word.chances), reached
        refund = _REFUND * word.surprise / (size + 1)  # a known affix need not be explained by chance
        endings = {size - n: _UNKNOWN_ENDING + 0.5 * n for n in range(1, min(3, size - 4) + 1)}
        endings |= {end: cost - refund * (size - end) for _, end, cost in word.part.stems[::-1] if end < size}
        starts = {start: cost - refund * start for start, _, cost in word.part.stems[::-1] if start}
        after = before * math.exp(-word.spare) if word.is_generic else 0.0
        for i, chances in enumerate(word.chances):
            if i in starts:
                reached = reached + before * math.exp(-starts[i])
            if i in endings and word is words[-1] and not word.part.is_unspaced:
                after = after + reached * math.exp(-endings[i])
            reached = latin.strings.step(reached, chances)
        reached = reached + after
    unlikeliness = -np.log(latin.strings.whole(reached) + 1e-300)
    kept = [word for word in words if not word.is_generic] or words
    surprise = sum(word.surprise - _PER_LETTER for word in kept) + _PER_LETTER
    # A string of rare letters must not win by its rarity alone, and no respelling is as good as the same letters.
    floor = _FLOOR * (unlikeliness - sum(word.doubt for word in kept))
    costs = np.maximum(surprise - latin.surprises + unlikeliness, floor)
    return np.asarray(2 * np.logaddexp(costs / 2, 0) + _GENERIC * (len(words) - len(kept)))
