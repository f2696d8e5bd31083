"""Aligns foreign names with their English ones, letter by letter. Words that find no partner are left over.

What is left over on both sides is a translation ("North"), and on one side a generic word ("District").
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from edl_core.transliteration.letters import LONGEST_CHUNK, chunk_number, chunks, prior

_ROUNDS, _SAMPLE = 4, 1200
_SKIP = -3.0
_MAX_LETTERS = 40
_Odds = dict[str, dict[str, float]]
"""For each unit, the log of how much likelier each chunk is than by chance. A doubled unit is written twice."""


class Pair(NamedTuple):
    keys: list[str]
    units: list[str]
    """Of each foreign word."""
    english: list[str]


class Aligned(NamedTuple):
    chunks: dict[int, list[str]]
    """For each foreign word that has a partner, by its position, the chunk of each unit."""
    english_left: list[str]


def align_all(pairs: Sequence[Pair]) -> list[Aligned]:
    """Hard EM: align with the correspondences so far, count, and go again."""
    letters = Counter("".join(word for pair in pairs for word in pair.english) + ascii_lowercase)
    shares = {letter: count / letters.total() for letter, count in letters.items()}
    numbers = np.array([chunk_number(chunk) for chunk in chunks()])
    by_chance = np.array([math.prod(shares[letter] for letter in chunk) for chunk in chunks()])
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    aligned: list[Aligned] = []
    for left in reversed(range(_ROUNDS + 1)):
        odds: _Odds = {}
        for unit in (letter * times for letter in ascii_lowercase for times in (1, 2)):
            chances = 30 * prior(unit[0], len(unit) == 2).astype(float)
            chances[[chunk_number(chunk) for chunk in counts[unit]]] += list(counts[unit].values())
            chances = chances[numbers] / chances.sum()
            logs = np.log(chances / by_chance)
            odds[unit] = {chunks()[i]: float(logs[i]) for i in np.flatnonzero(chances > 2e-4)}
        sample = pairs[:: len(pairs) // _SAMPLE + 1] if left else pairs
        aligned, counts = [_align(pair, odds) for pair in sample], defaultdict(Counter)
        for pair, found in zip(sample, aligned, strict=True):
            for position, own in found.chunks.items():
                for unit, chunk in zip(_marked(pair.units[position]), own, strict=True):
                    counts[unit][chunk] += 1
    return aligned


def _marked(units: str) -> list[str]:
    return [unit * 2 if unit == units[i - 1 : i] else unit for i, unit in enumerate(units)]


def _align(pair: Pair, odds: _Odds) -> Aligned:
    """Viterbi over units and English letters. Either side may skip a whole word."""
    units, english = [unit for word in pair.units for unit in _marked(word)], "".join(pair.english)
    if max(len(units), len(english)) > _MAX_LETTERS:
        return Aligned({}, pair.english)
    word_end, english_end = (_ends(words) for words in (pair.units, pair.english))
    onward = [
        [(j + size, english[j : j + size]) for size in range(min(LONGEST_CHUNK, len(english) - j) + 1)]
        for j in range(len(english) + 1)
    ]
    # best[i][j] is the score of spelling j letters with i units, and where that path came from.
    best: list[dict[int, tuple[float, int, int]]] = [{} for _ in range(len(units) + 1)]
    best[0][0] = (0.0, 0, 0)

    def offer(i: int, j: int, score: float, from_i: int, from_j: int) -> None:
        if j not in best[i] or score > best[i][j][0]:
            best[i][j] = score, from_i, from_j

    for i, row in enumerate(best):
        for start, end in english_end.items() if i in word_end or i == len(units) else ():
            if start in row:
                offer(i, end, row[start][0] + _SKIP, i, start)
        floor = max((score for score, _, _ in row.values()), default=0.0) - 9
        for j, (score, _, _) in row.items() if i < len(units) else ():
            if i in word_end:
                offer(word_end[i], j, score + _SKIP, -1 - i, j)
            for end, chunk in onward[j] if score > floor else ():
                if (gain := odds[units[i]].get(chunk)) is not None:
                    offer(i + 1, end, score + gain, i, j)
    return _traced(pair, best, english) if len(english) in best[-1] else Aligned({}, pair.english)


def _ends(words: Iterable[str]) -> dict[int, int]:
    """Where each word ends, by where it starts."""
    edges = list(dict.fromkeys(accumulate(map(len, words), initial=0)))
    return dict(pairwise(edges))


def _traced(pair: Pair, best: list[dict[int, tuple[float, int, int]]], english: str) -> Aligned:
    spelt: dict[int, str] = {}
    left: list[str] = []
    i, j, gained = len(best) - 1, len(english), 0.0
    while i or j:
        score, from_i, from_j = best[i][j]
        if from_i == i:
            left.append(english[from_j:j])
        elif from_i >= 0:
            spelt[from_i] = english[from_j:j]
            gained += score - best[from_i][from_j][0]
        i, j = max(from_i, -1 - from_i), from_j
    if gained < 1.0:  # no likelier than chance
        return Aligned({}, pair.english)
    starts = accumulate(map(len, pair.units), initial=0)
    words = enumerate(zip(starts, pair.units, strict=False))
    return Aligned({n: [spelt[at + k] for k in range(len(own))] for n, (at, own) in words if own and at in spelt}, left)


def left_over(pairs: Sequence[Pair], aligned: Sequence[Aligned]) -> dict[str, dict[str, float]]:
    """For each foreign word, the chance of each English word that it stands for; of "" that it is left out."""
    seen = Counter(key for pair in pairs for key in set(pair.keys))
    rests = [
        ({key for i, key in enumerate(pair.keys) if i not in found.chunks}, set(found.english_left))
        for pair, found in zip(pairs, aligned, strict=True)
    ]
    foreign, english = (Counter(word for rest in rests for word in rest[side]) for side in (0, 1))
    together = Counter((key, word) for keys, words in rests for key in keys for word in words)
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for keys, words in rests:
        links = ((together[k, w] / math.sqrt(foreign[k] * english[w]), k, w) for k in keys for w in words)
        for strength, key, word in sorted(links, reverse=True):
            if key in keys and word in words and strength > 0.15:
                counts[key][word] += 1
                keys, words = keys - {key}, words - {word}
        for key in keys:
            counts[key][""] += 1
    # What happened once is mostly an accident.
    return {
        key: {word: round((n - 0.8) / (seen[key] + 1), 3) for word, n in own.items()} for key, own in counts.items()
    }
