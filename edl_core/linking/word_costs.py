"""What it costs, in nats, to get from a KB's word to a mention's: by edits, inflection, sound or translation."""

import math
from collections.abc import Sequence

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein, Prefix

from edl_core.linking.mention_words import LatinStrings, MentionWord, without_generic
from edl_core.linking.settings import MATCH
from edl_core.transliteration.strings import StringBatch

_NEARLY_ZERO = 1e-300
"""Keeps the log of an impossible spelling's probability finite."""


def costs_from(strings: Sequence[str], latin: LatinStrings, words: Sequence[MentionWord]) -> np.ndarray:
    """[strings]: the cheapest way from each string to the words, joined. `latin` is made from the same strings."""
    key = "".join(word.part.key for word in words)
    edits = process.cdist([key], strings, scorer=Levenshtein.distance, dtype=np.int32)[0]
    differs = edits > 0
    if key.isdigit():
        return np.where(differs, MATCH.different_number_cost, 0.0)

    # A letter of a syllabary, or a Chinese character, counts as several.
    spelt_length = sum(len(word.likeliest_spelling) for word in words)
    letter_weight = max(1.0, MATCH.letters_per_romanized_letter * spelt_length / len(key))
    costs = MATCH.edit_cost * letter_weight * edits
    first_word = words[0]
    is_one_word = len(words) == 1
    if is_one_word:
        costs = np.minimum(costs, _inflection_costs(strings, first_word, letter_weight))
    if latin.positions and any(word.chunk_probabilities for word in words):
        costs[latin.positions] = np.minimum(costs[latin.positions], _sound_costs(latin, words))
    costs += first_word.respelling_cost * differs
    if is_one_word and first_word.form_costs:
        costs = np.minimum(costs, [first_word.form_costs.get(string, np.inf) for string in strings])
    return np.asarray(costs)


def _inflection_costs(strings: Sequence[str], word: MentionWord, letter_weight: float) -> np.ndarray:
    """Forms of one word start alike. What the mention has beyond that is unexplained, unless it is a known ending."""
    key = word.part.key
    shared_lengths = process.cdist([key], strings, scorer=Prefix.similarity, dtype=np.int32)[0]
    stem_length = min((len(form) for form, _ in word.part.forms if key.startswith(form)), default=len(key))

    unexplained_letters = np.maximum(stem_length - shared_lengths, 0)
    known_ending_letters = len(key) - np.maximum(shared_lengths, stem_length)
    kb_ending_letters = np.array([len(string) for string in strings]) - shared_lengths
    letter_costs = (
        unexplained_letters * MATCH.letter_surprisal
        + known_ending_letters * MATCH.known_ending_letter_cost
        + kb_ending_letters * MATCH.kb_ending_letter_cost
    )
    shares_stem = shared_lengths * letter_weight >= MATCH.shortest_shared_stem
    return np.where(shares_stem, MATCH.ending_cost + letter_weight * letter_costs, np.inf)


def _sound_costs(latin: LatinStrings, words: Sequence[MentionWord]) -> np.ndarray:
    """By Bayes' rule, from the probability of each string as the words' spelling."""
    spelling_costs = -np.log(_spelling_probabilities(latin.batch, words) + _NEARLY_ZERO)
    kept_words = without_generic(words)
    # Each word's surprisal counts its end as a letter, but the joined words have only one end.
    mention_surprisal = sum(word.surprisal - MATCH.letter_surprisal for word in kept_words) + MATCH.letter_surprisal
    costs = mention_surprisal - latin.surprisals + spelling_costs

    # A string of rare letters must not win by its rarity alone.
    likeliest_cost = sum(word.likeliest_spelling_cost for word in kept_words)
    costs = np.maximum(costs, MATCH.min_sound_cost_share * (spelling_costs - likeliest_cost))
    # No respelling is as good as the same letters, so a softplus keeps the cost above zero.
    costs = MATCH.sound_cost_softness * np.logaddexp(costs / MATCH.sound_cost_softness, 0)
    generic_word_count = len(words) - len(kept_words)
    return np.asarray(costs + MATCH.generic_word_cost * generic_word_count)


def _spelling_probabilities(batch: StringBatch, words: Sequence[MentionWord]) -> np.ndarray:
    """[strings], by the forward algorithm. A word may lose its affixes on the way, and a generic one may drop out."""
    forward = batch.start()  # [places, strings]
    for word in words:
        before_word = forward
        start_costs = _start_costs(word)
        may_lose_ending = word is words[-1] and not word.part.is_unspaced
        end_costs = _end_costs(word) if may_lose_ending else {}
        # The paths that leave the word before its last unit.
        left_early: np.ndarray | float = 0.0
        if word.is_generic:
            left_early = before_word * math.exp(-word.unmatched_cost)
        for i, probabilities in enumerate(word.chunk_probabilities):
            if i in start_costs:
                forward = forward + before_word * math.exp(-start_costs[i])
            if i in end_costs:
                left_early = left_early + forward * math.exp(-end_costs[i])
            forward = batch.step(forward, probabilities)
        forward = forward + left_early
    return batch.finish(forward)


def _start_costs(word: MentionWord) -> dict[int, float]:
    """By the unit at which a stem starts, the cost of dropping the prefixes before it."""
    refund = _refund_per_unit(word)
    costs: dict[int, float] = {}
    for stem in word.part.stems:
        if stem.start > 0:
            costs.setdefault(stem.start, stem.cost - refund * stem.start)
    return costs


def _end_costs(word: MentionWord) -> dict[int, float]:
    """By the unit at which an ending starts, the cost of dropping it. It may be a known suffix, or any short ending."""
    unit_count = len(word.chunk_probabilities)
    refund = _refund_per_unit(word)
    costs: dict[int, float] = {}
    for stem in word.part.stems:
        if stem.end < unit_count:
            costs.setdefault(stem.end, stem.cost - refund * (unit_count - stem.end))
    longest_ending = min(MATCH.longest_unknown_ending, unit_count - MATCH.shortest_stem_of_unknown_ending)
    for length in range(1, longest_ending + 1):
        costs.setdefault(unit_count - length, MATCH.unknown_ending_cost + MATCH.unknown_ending_unit_cost * length)
    return costs


def _refund_per_unit(word: MentionWord) -> float:
    """A known affix need not be explained by chance, so some of its share of the word's surprisal is given back."""
    return MATCH.affix_refund * word.surprisal / (len(word.chunk_probabilities) + 1)
