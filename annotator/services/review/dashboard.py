"""The summary's counts as the figures that a lead reads."""

from datetime import datetime
from itertools import combinations
from typing import TypedDict

from annotator.services.review.counts import PairCounts, PersonCounts, Totals
from annotator.services.review.stats import DatedCounts
from edl_core.curation.agreement import ALL, LINKS, agreement
from edl_core.scoring import Counts

MAX_PEOPLE_FOR_ALL_PAIRS = 12
"""In a team of up to this many, the pairs with no work in common are listed too."""
MIN_SECONDS_FOR_PACE = 30
SECONDS_PER_HOUR = 3600


class PersonFigures(PersonCounts):
    name: str
    pace: int | None
    """Sentences an hour of work. None if too little work has been timed."""


class PairFigures(TypedDict):
    """How far two people agree. A figure is None where they have nothing to compare."""

    people: tuple[str, str]
    documents: int
    all: float | None
    """Span F1 over all types."""
    links: float | None
    """The share of their links that agree."""
    types: dict[str, float | None]
    """Span F1 for each type."""


class Figures(TypedDict):
    made_at: datetime | None
    totals: Totals
    finished: list[list[float]]
    """The points of a plot: a time in seconds since 1970, and how many documents were finished by then."""
    corrections: list[list[float]]
    """The points of a plot: how many documents had been worked on, and the corrections to 100 names in the latest."""
    people: list[PersonFigures]
    agreement: list[PairFigures]
    blind_agreement: list[PairFigures]


def figures(summary: DatedCounts) -> Figures:
    people = _people(summary["people"])
    blind_pairs = [pair for pair in summary["pairs"] if pair["blind"]]
    other_pairs = [pair for pair in summary["pairs"] if not pair["blind"]]
    if len(people) <= MAX_PEOPLE_FOR_ALL_PAIRS:
        other_pairs = _with_empty_pairs(other_pairs, [person["name"] for person in people])
    return Figures(
        made_at=summary["made_at"],
        totals=summary["totals"],
        finished=summary["finished"],
        corrections=summary["corrections"],
        people=people,
        agreement=[_agreement_of(pair) for pair in other_pairs],
        blind_agreement=[_agreement_of(pair) for pair in blind_pairs],
    )


def _people(counts_by_name: dict[str, PersonCounts]) -> list[PersonFigures]:
    """Everybody who has done a sentence."""
    people: list[PersonFigures] = []
    for name in sorted(counts_by_name):  # PostgreSQL does not keep the order of keys
        counts = counts_by_name[name]
        if counts.get("sentences"):
            people.append({"name": name, **counts, "pace": _pace(counts)})
    return people


def _pace(counts: PersonCounts) -> int | None:
    seconds = counts.get("seconds", 0)
    sentences = counts.get("timed_sentences", 0)
    if seconds < MIN_SECONDS_FOR_PACE or not sentences:
        return None
    return round(SECONDS_PER_HOUR * sentences / seconds)


def _with_empty_pairs(pairs: list[PairCounts], names: list[str]) -> list[PairCounts]:
    by_people = {}
    for people in combinations(names, 2):
        by_people[people] = PairCounts(people=people, blind=False, documents=0, counts={})
    for pair in pairs:
        first, second = pair["people"]
        by_people[first, second] = pair
    return list(by_people.values())


def _agreement_of(pair: PairCounts) -> PairFigures:
    first, second = pair["people"]
    by_type = {type: agreement(Counts(*counts)) for type, counts in pair["counts"].items()}
    overall = by_type.pop(ALL, None)
    links = by_type.pop(LINKS, None)
    return PairFigures(people=(first, second), documents=pair["documents"], all=overall, links=links, types=by_type)
