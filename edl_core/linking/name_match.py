"""How well a mention fits each of some KB names, word by word or as one string. Everything is in nats.

A word of the mention is evidence by how surprising it would be to meet by chance (mention_words.py). Against that
stands the cost of getting to it from the KB's word (word_costs.py), and that of the words that find no partner.
"""

import math
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from edl_core.kb import KnowledgeBase
from edl_core.linking.mention_words import LatinStrings, MentionWord
from edl_core.linking.settings import MATCH
from edl_core.linking.word_costs import costs_from
from edl_core.reading.english import FUNCTION_WORDS
from edl_core.transliteration.sound import is_latin

# These only keep exponentials and logs in range.
_MAX_COST = 200
_MIN_FREQUENCY = 1e-6


class Fit(NamedTuple):
    evidence: float = 0.0
    """Of the mention's words that found a partner."""
    cost: float = 0.0
    """Of getting to them from their partners."""
    spare: float = 0.0
    """The cost of the mention's words with no partner."""
    lacking: float = 0.0
    """The cost of the KB name's words with no partner."""

    @property
    def total(self) -> float:
        return self.evidence - self.cost - self.spare - self.lacking


class _Pairing(NamedTuple):
    """The best that a word of the KB can do. Pairings sort with the surest first."""

    loss: float
    """The cost of getting to its partner, less the partner's evidence."""
    partner: int
    """The position of the mention's word that suits it best."""
    unmatched_cost: float
    """If it stays without a partner."""


def fits(words: Sequence[MentionWord], keys: Sequence[str], kb: KnowledgeBase) -> list[Fit]:
    """How well the mention's words fit each of the KB's names, given by their keys."""
    kb_names = [key.split() for key in keys]
    vocabulary = list(dict.fromkeys(chain.from_iterable(kb_names)))
    latin = LatinStrings(vocabulary, kb)
    costs = np.stack([costs_from(vocabulary, latin, [word]) for word in words])  # [words, vocabulary]
    frequencies = _frequencies(vocabulary, kb)  # [vocabulary]
    evidence = _evidence(words, costs, frequencies)
    pairings = _pairings(vocabulary, evidence, costs, frequencies)

    unmatched_costs = [word.unmatched_cost for word in words]
    best_fits = [_fit_word_by_word(kb_name, pairings, evidence, unmatched_costs) for kb_name in kb_names]
    for i, cost in _joined_costs(words, keys, kb_names, kb).items():
        joined_fit = Fit(evidence=sum(evidence), cost=cost)
        if joined_fit.total > best_fits[i].total:
            best_fits[i] = joined_fit
    return best_fits


def _frequencies(vocabulary: list[str], kb: KnowledgeBase) -> np.ndarray:
    """Roughly each word's share of the words in the KB's names, not counting one entity that has it."""
    entity_counts = kb.word_counts(vocabulary)
    other_entities = np.array([entity_counts.get(word, 1) - 1 for word in vocabulary])
    return other_entities / (MATCH.words_per_entity * kb.size + MATCH.extra_words)


def _evidence(words: Sequence[MentionWord], costs: np.ndarray, frequencies: np.ndarray) -> list[float]:
    """A word may be met by chance as any string of letters, or as a word that other entities have in their names."""
    as_other_words = (np.exp(-np.clip(costs, 0, _MAX_COST)) * frequencies).sum(axis=1).tolist()
    evidence = []
    for word, as_other_word in zip(words, as_other_words, strict=True):
        surprisal = -math.log(math.exp(-word.surprisal) + as_other_word)
        if word.is_generic:
            surprisal = min(surprisal, MATCH.generic_word_cost)
        evidence.append(surprisal)
    return evidence


def _pairings(
    vocabulary: list[str], evidence: list[float], costs: np.ndarray, frequencies: np.ndarray
) -> dict[str, _Pairing]:
    losses = costs - np.array(evidence)[:, None]  # [words, vocabulary]
    least_losses = losses.min(axis=0).tolist()
    partners = losses.argmin(axis=0).tolist()
    # The rarer a word is, the more it says against a mention that lacks it.
    rarities = -np.log(frequencies + _MIN_FREQUENCY)
    by_rarity = MATCH.unmatched_kb_word_base_cost + rarities / MATCH.unmatched_kb_word_nats_per_cost
    unmatched_costs = np.minimum(by_rarity, MATCH.unmatched_word_cost).tolist()

    pairings = {}
    for word, loss, partner, unmatched_cost in zip(vocabulary, least_losses, partners, unmatched_costs, strict=True):
        is_initial = len(word) == 1 and word.isascii()
        if is_initial or word in FUNCTION_WORDS:
            unmatched_cost = MATCH.unmatched_minor_word_cost
        pairings[word] = _Pairing(loss, partner, unmatched_cost)
    return pairings


def _fit_word_by_word(
    kb_name: list[str], pairings: dict[str, _Pairing], evidence: list[float], unmatched_costs: list[float]
) -> Fit:
    """Each word of the KB's name takes its best partner, the surest first. The two lists are of the mention's words."""
    matched_evidence = 0.0
    cost = 0.0
    lacking = 0.0
    free_words = dict(enumerate(unmatched_costs))
    for loss, partner, unmatched_cost in sorted(map(pairings.__getitem__, kb_name)):
        if partner not in free_words:
            partner = _free_twin(partner, free_words, evidence)
        if partner in free_words and loss < MATCH.pairing_threshold * (unmatched_cost + free_words[partner]):
            matched_evidence += evidence[partner]
            cost = cost + evidence[partner] + loss
            del free_words[partner]
        else:
            lacking += unmatched_cost
    spare = sum(free_words.values())
    return Fit(matched_evidence, cost, spare, lacking)


def _free_twin(taken: int, free_words: dict[int, float], evidence: list[float]) -> int:
    """The mention may have a word twice, which shows as the same evidence. With no such twin, this returns `taken`."""
    for position in free_words:
        if evidence[position] == evidence[taken]:
            return position
    return taken


def _joined_costs(
    words: Sequence[MentionWord], keys: Sequence[str], kb_names: list[list[str]], kb: KnowledgeBase
) -> dict[int, float]:
    """Scripts and spellings differ over where a word ends, so some names are also compared with their words joined.

    Returns the cost of each such name, by its position.
    """
    length = sum(len(word.likeliest_spelling) for word in words if not word.is_generic)
    if length >= MATCH.longest_string:
        return {}
    shortest = length / MATCH.max_length_ratio
    longest = min(MATCH.max_length_ratio * length + MATCH.extra_letters, MATCH.longest_string)
    is_unspaced = words[0].part.is_unspaced

    joined_names = {}
    for i, key in enumerate(keys):
        may_be_split_otherwise = is_unspaced or len(kb_names[i]) != len(words)
        if may_be_split_otherwise and (shortest < len(key) < longest or not is_latin(key)):
            joined_names[i] = "".join(kb_names[i])
    if not joined_names:
        return {}
    strings = list(joined_names.values())
    costs = costs_from(strings, LatinStrings(strings, kb), words)
    if not is_unspaced:
        costs = costs + MATCH.joining_cost
    return dict(zip(joined_names, costs.tolist(), strict=True))
