"""Aligns foreign names with their English ones, letter by letter. Words that find no partner are left over."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from edl_core.transliteration.letters import LONGEST_CHUNK, all_chunks, chunk_number, prior

_LEARNING_ROUNDS = 4
_PAIRS_PER_ROUND = 1200
_PRIOR_STRENGTH = 30
"""The prior counts as this many observations of each unit."""
_MIN_CHUNK_PROBABILITY = 2e-4
"""Less likely spellings of a unit are not tried."""
_MAX_LETTERS = 40
"""Longer names are not aligned."""

# Scores are logs of how much likelier an alignment is than chance.
_SKIPPED_WORD_SCORE = -3.0
_BEAM_WIDTH = 9
"""A path that scores this much less than the best one spells no more letters."""
_MIN_SCORE = 1.0
"""Letters that score less than this in all are no likelier than chance, so the pair is no transliteration."""

_LogOdds = dict[str, dict[str, float]]
"""For each marked unit, the log of how much likelier each chunk is as its spelling than by chance."""
_ChunkCounts = defaultdict[str, Counter[str]]
"""For each marked unit, how often each chunk spelt it."""
_Cell = tuple[float, int, int, bool]
"""A path's score; how many units and letters it had before its last move; and whether that move skipped a word.

It is a plain tuple because millions are made.
"""
_Table = list[dict[int, _Cell]]
"""table[units][letters] is the best path that spells so many English letters with so many units."""


class NamePair(NamedTuple):
    """A foreign name and its English one."""

    keys: list[str]
    """The key of each foreign word."""
    units: list[str]
    """The units of each foreign word, joined."""
    english: list[str]
    """The English words."""


class Alignment(NamedTuple):
    chunks: dict[int, list[str]]
    """For each foreign word that has a partner, by its position, the chunk that spells each of its units."""
    english_left: list[str]
    """The English words with no partner."""


def align_all(pairs: Sequence[NamePair]) -> list[Alignment]:
    """Hard EM: align a sample with the correspondences so far, count them, and go again. Then align every pair."""
    by_chance = _chunk_probabilities_by_chance(pairs)
    stride = len(pairs) // _PAIRS_PER_ROUND + 1
    sample = pairs[::stride]
    log_odds = _log_odds(defaultdict(Counter), by_chance)
    for _ in range(_LEARNING_ROUNDS):
        log_odds = _log_odds(_count_chunks(sample, log_odds), by_chance)
    return [_align(pair, log_odds) for pair in pairs]


def _chunk_probabilities_by_chance(pairs: Sequence[NamePair]) -> np.ndarray:
    """For each of `all_chunks`, from the frequencies of the English letters."""
    counts = Counter(ascii_lowercase)
    for pair in pairs:
        counts.update("".join(pair.english))
    shares = {letter: count / counts.total() for letter, count in counts.items()}
    return np.array([math.prod(map(shares.__getitem__, chunk)) for chunk in all_chunks()])


def _log_odds(counts: _ChunkCounts, by_chance: np.ndarray) -> _LogOdds:
    chunks = all_chunks()
    chunk_numbers = np.array([chunk_number(chunk) for chunk in chunks])
    log_odds: _LogOdds = {}
    for letter in ascii_lowercase:
        for unit in (letter, letter + letter):
            weights = _PRIOR_STRENGTH * prior(letter, is_repeat=unit != letter).astype(float)
            for chunk, count in counts[unit].items():
                weights[chunk_number(chunk)] += count
            probabilities = weights[chunk_numbers] / weights.sum()
            logs = np.log(probabilities / by_chance)
            likely = np.flatnonzero(probabilities > _MIN_CHUNK_PROBABILITY)
            log_odds[unit] = {chunks[i]: float(logs[i]) for i in likely}
    return log_odds


def _count_chunks(pairs: Sequence[NamePair], log_odds: _LogOdds) -> _ChunkCounts:
    counts: _ChunkCounts = defaultdict(Counter)
    for pair in pairs:
        for position, chunks in _align(pair, log_odds).chunks.items():
            for unit, chunk in zip(_marked_units(pair.units[position]), chunks, strict=True):
                counts[unit][chunk] += 1
    return counts


def _marked_units(word: str) -> list[str]:
    """A unit that repeats the one before it is written twice, so that it gets odds of its own: anna is a, n, nn, a."""
    marked = []
    previous = ""
    for unit in word:
        marked.append(unit + unit if unit == previous else unit)
        previous = unit
    return marked


def _align(pair: NamePair, log_odds: _LogOdds) -> Alignment:
    units = []
    for word in pair.units:
        units.extend(_marked_units(word))
    english = "".join(pair.english)
    if max(len(units), len(english)) > _MAX_LETTERS:
        return _unaligned(pair)
    table = _viterbi(pair, units, english, log_odds)
    if len(english) not in table[-1]:
        return _unaligned(pair)
    return _trace_back(pair, table, english)


def _unaligned(pair: NamePair) -> Alignment:
    return Alignment(chunks={}, english_left=pair.english)


def _viterbi(pair: NamePair, units: list[str], english: str, log_odds: _LogOdds) -> _Table:
    """A move spells one unit with one chunk, or skips a whole word on either side."""
    foreign_word_ends = _ends_by_start(pair.units)
    english_word_ends = _ends_by_start(pair.english)
    chunks_from = [_chunks_from(start, english) for start in range(len(english) + 1)]
    table: _Table = [{} for _ in range(len(units) + 1)]
    table[0][0] = (0.0, 0, 0, False)

    for unit_count, row in enumerate(table):
        starts_word = unit_count in foreign_word_ends
        is_last_row = unit_count == len(units)
        if starts_word or is_last_row:
            for start, end in english_word_ends.items():
                if start in row:
                    _offer(row, end, (row[start][0] + _SKIPPED_WORD_SCORE, unit_count, start, True))
        if is_last_row or not row:
            continue

        lowest_score = max(cell[0] for cell in row.values()) - _BEAM_WIDTH
        chunk_scores = log_odds[units[unit_count]]
        next_row = table[unit_count + 1]
        for letter_count, (score, _, _, _) in row.items():
            if starts_word:
                row_after_word = table[foreign_word_ends[unit_count]]
                _offer(row_after_word, letter_count, (score + _SKIPPED_WORD_SCORE, unit_count, letter_count, True))
            if score <= lowest_score:
                continue
            for end, chunk in chunks_from[letter_count]:
                if chunk in chunk_scores:
                    _offer(next_row, end, (score + chunk_scores[chunk], unit_count, letter_count, False))
    return table


def _offer(row: dict[int, _Cell], letter_count: int, cell: _Cell) -> None:
    """Keeps the cell if it has the best score so far."""
    if letter_count not in row or cell[0] > row[letter_count][0]:
        row[letter_count] = cell


def _chunks_from(start: int, english: str) -> list[tuple[int, str]]:
    """The end and the letters of each chunk that starts there."""
    last_end = min(start + LONGEST_CHUNK, len(english))
    return [(end, english[start:end]) for end in range(start, last_end + 1)]


def _ends_by_start(words: Iterable[str]) -> dict[int, int]:
    """Where each word that is not empty ends, by where it starts, when the words are joined."""
    edges = dict.fromkeys(accumulate(map(len, words), initial=0))
    return dict(pairwise(edges))


def _trace_back(pair: NamePair, table: _Table, english: str) -> Alignment:
    chunk_by_unit: dict[int, str] = {}
    english_left: list[str] = []
    spelling_score = 0.0
    unit_count = len(table) - 1
    letter_count = len(english)
    while unit_count or letter_count:
        score, units_before, letters_before, is_skip = table[unit_count][letter_count]
        letters = english[letters_before:letter_count]
        if not is_skip:
            chunk_by_unit[units_before] = letters
            spelling_score += score - table[units_before][letters_before][0]
        elif letters:
            english_left.append(letters)
        unit_count = units_before
        letter_count = letters_before
    if spelling_score < _MIN_SCORE:
        return _unaligned(pair)
    return Alignment(chunks=_chunks_by_word(pair.units, chunk_by_unit), english_left=english_left)


def _chunks_by_word(words: list[str], chunk_by_unit: dict[int, str]) -> dict[int, list[str]]:
    chunks = {}
    start = 0
    for position, word in enumerate(words):
        end = start + len(word)
        if word and start in chunk_by_unit:
            chunks[position] = [chunk_by_unit[i] for i in range(start, end)]
        start = end
    return chunks
