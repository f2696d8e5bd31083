"""The summary's counts as the figures that a lead reads."""

from itertools import combinations
from typing import Any

from edl_core.curation.agreement import ALL, LINKS, agreement
from edl_core.scoring import Counts

MAX_PEOPLE = 12
"""Up to this many, the pairs with nothing in common are listed too."""


def pace(summary: dict[str, Any]) -> list[dict[str, Any]]:
    """Sentences an hour of work, for each person with half a minute of it."""
    return [
        {
            "name": name,
            **own,
            "pace": round(3600 * own["timed_sentences"] / own["seconds"]) if own.get("seconds", 0) >= 30 else None,
        }
        for name, own in sorted(summary["people"].items())  # PostgreSQL keeps no order of keys
        if own.get("sentences")
    ]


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
