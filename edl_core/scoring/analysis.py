"""Scores with their breakdowns and intervals."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

from edl_core.scoring.bootstrap import resampled_fscores
from edl_core.scoring.measures import MEASURES, Counts, Item, Sides, by_measure, counted

BREAKDOWNS: dict[str, Callable[[Item], str]] = {
    "type": lambda item: item.type[0],
    "mention_type": lambda item: item.type[1],
    "lang": lambda item: item.lang,
    "genre": lambda item: item.genre,
}


def report(sides: Sides, by: Iterable[str] = (), intervals: bool = False) -> dict[str, dict[str, Any]]:
    """For each measure: its figures; the same for each value of each breakdown; F1's interval."""
    whole = counted(sides)
    results: dict[str, dict[str, Any]] = {name: _figures(counts) for name, counts in whole.items()}
    for breakdown in by:
        parts = sides.grouped(BREAKDOWNS[breakdown])
        counts = {value: whole if len(parts) == 1 else counted(parts[value]) for value in sorted(parts)}
        for name, result in results.items():
            result[breakdown] = {value: _figures(of_part[name]) for value, of_part in counts.items()}
    if intervals:
        # Clusters span documents, so they cannot be resampled.
        for needs_links in (False, True):
            names = [name for name, m in MEASURES.items() if m.cluster is None and m.needs_links == needs_links]
            items = sides.only(lambda item: item.has_known_link) if needs_links else sides
            for name, interval in _intervals(items, names).items():
                results[name]["interval"] = interval
    return results


def _figures(counts: Counts) -> dict[str, Any]:
    """Precision, recall and F1, and how many each side has."""
    return counts.as_dict() | {"gold": counts.gold, "system": counts.system}


def measured(figures: Mapping[str, Any]) -> dict[str, Any]:
    """Figures from `report` as people are shown them, with None where there was nothing to measure."""
    shown = dict(figures)
    if not figures["system"]:
        shown["precision"] = None
    if not figures["gold"]:
        shown |= {"recall": None, "fscore": None, "interval": None}
    return shown


def _intervals(sides: Sides, names: list[str]) -> dict[str, list[float]]:
    """95%, over the documents that have an item."""
    row = {document: i for i, document in enumerate(sorted({item.document for side in sides for item in side}))}
    if len(row) < 2:
        return {}
    counts = np.zeros((len(row), len(names), 3))
    for column, (_, measure, items) in enumerate(by_measure(sides, names)):
        right, given = ({measure.key(item): row[item.document] for item in side} for side in items)
        for i, rows in enumerate(([right[key] for key in right.keys() & given.keys()], given.values(), right.values())):
            counts[:, column, i] = np.bincount(np.fromiter(rows, int), minlength=len(row))
    return dict(zip(names, np.percentile(resampled_fscores(counts), [2.5, 97.5], axis=1).T.tolist(), strict=True))
