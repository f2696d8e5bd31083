"""Breakdowns, intervals and lists of errors."""

import pytest

from edl_core.scoring import NERC, errors_in, report, sides_of
from tests.engine.documents import annotated

TEXT = "Abu Ali na Juma mjini Dodoma leo"
RIGHT_NAMES = [(0, 7, "PER", "NAM", "NIL1"), (11, 15, "PER", "NAM", "NIL2"), (22, 28, "GPE", "NAM", "Q1")]
WRONG_NAMES = [(4, 7, "PER", "NAM", "NIL1"), (22, 28, "GPE", "NAM", "Q2"), (29, 32, "ORG")]


@pytest.fixture(scope="module")
def sides():
    """The system is wrong on one forum post, and right on nineteen articles."""
    articles = [annotated(TEXT, *RIGHT_NAMES, id=str(number), genre="news") for number in range(1, 20)]
    gold_post = annotated(TEXT, *RIGHT_NAMES, id="0", genre="forum")
    system_post = annotated(TEXT, *WRONG_NAMES, id="0")
    return sides_of([gold_post, *articles], [system_post, *articles])


@pytest.fixture(scope="module")
def nerc(sides):
    return report(sides, ["genre", "type"], intervals=True)[NERC]


def test_a_score_is_broken_down_by_the_golds_genre(nerc):
    assert nerc["genre"]["news"]["fscore"] == 1
    assert nerc["genre"]["forum"]["recall"] == 1 / 3


def test_a_score_is_broken_down_by_type(nerc):
    assert nerc["type"]["PER"]["recall"] == 38 / 40


def test_the_interval_lies_around_the_score(nerc):
    low, high = nerc["interval"]
    assert 0.85 < low < nerc["fscore"] < high
    assert high == 1


def test_each_error_is_listed_with_its_kind(sides):
    assert [error.kind for error in errors_in(sides)] == ["wrong edges", "missed", "wrong link", "not a name"]
