"""The summary's counts as the figures that a lead reads."""

from itertools import combinations
from typing import Any

from edl_core.curation.agreement import ALL, LINKS, agreement
from edl_core.scoring import Counts

MAX_PEOPLE = 12
"""Up to this many, the pairs with nothing in common are listed too."""
MIN_SECONDS = 30
"""Less work than this gives no pace."""


def pace(summary: dict[str, Any]) -> list[dict[str, Any]]:
    """The counts of each person who has done a sentence, with their sentences an hour of work."""
    people = sorted(summary["people"].items())  # PostgreSQL keeps no order of keys
    return [{"name": name, **counts, "pace": _pace(counts)} for name, counts in people if counts.get("sentences")]


def _pace(counts: dict[str, Any]) -> int | None:
    seconds, sentences = counts.get("seconds", 0), counts.get("timed_sentences", 0)
    if seconds < MIN_SECONDS or not sentences:
        return None
    return round(3600 * sentences / seconds)


def agreements(summary: dict[str, Any], blind: bool) -> list[dict[str, Any]]:
    """Span F1 in all and by type, and the share of links that agree. None is undefined."""
    pairs = {tuple(pair["people"]): pair for pair in summary["pairs"] if pair["blind"] == blind}
    people = [own["name"] for own in pace(summary)]
    if len(people) <= MAX_PEOPLE and not blind:
        pairs = {pair: {"documents": 0, "counts": {}} for pair in combinations(people, 2)} | pairs
    rows = []
    for names, pair in pairs.items():
        scores = {type: agreement(Counts(*counts)) for type, counts in pair["counts"].items()}
        overall = {"all": scores.pop(ALL, None), "links": scores.pop(LINKS, None)}
        rows.append({"people": names, "documents": pair["documents"], **overall, "types": scores})
    return rows


def figures(summary: dict[str, Any]) -> dict[str, Any]:
    return {
        **{name: summary[name] for name in ("made_at", "totals", "finished", "corrections")},
        "people": pace(summary),
        "agreement": agreements(summary, blind=False),
        "blind_agreement": agreements(summary, blind=True),
    }
