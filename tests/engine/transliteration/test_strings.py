import itertools
import math

import pytest

from edl_core.transliteration.letters import LONGEST_CHUNK, chunk_number, prior
from edl_core.transliteration.strings import StringBatch


def by_every_division(units, string):
    """The probability that the units spell the string, summed over each way to cut it into their chunks."""
    total = 0.0
    for sizes in itertools.product(range(LONGEST_CHUNK + 1), repeat=len(units)):
        if sum(sizes) == len(string):
            edges = itertools.pairwise(itertools.accumulate(sizes, initial=0))
            chunks = [string[start:end] for start, end in edges]
            spellings = zip(units, chunks, strict=True)
            total += math.prod(float(prior(unit, False)[chunk_number(chunk)]) for unit, chunk in spellings)
    return total


def test_the_forward_algorithm_agrees_with_going_through_every_division():
    units = "kana"
    strings = ["kana", "ghana", "cannes", "k", "", "schwarzwald", "farlongerthanthat"]
    batch = StringBatch(strings)
    forward = batch.start()
    for unit in units:
        forward = batch.step(forward, prior(unit, False))
    expected = [by_every_division(units, string) for string in strings]
    assert batch.finish(forward).tolist() == pytest.approx(expected, rel=1e-5, abs=0)


def test_the_mask_covers_each_strings_letters_and_its_end():
    assert StringBatch(["abc", "a"]).mask().T.tolist() == [[True, True, True, True], [True, True, False, False]]
