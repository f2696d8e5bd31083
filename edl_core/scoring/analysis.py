"""Scores with their breakdowns and intervals."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

from edl_core.scoring.bootstrap import fscore_intervals
from edl_core.scoring.items import Item, Sides
from edl_core.scoring.measures import MEASURES, Counts, Measure, by_measure, counted

BREAKDOWNS: dict[str, Callable[[Item], str]] = {
    "type": lambda item: item.type,
    "mention_type": lambda item: item.mention_type,
    "lang": lambda item: item.lang,
    "genre": lambda item: item.genre,
}
_MIN_DOCUMENTS_TO_RESAMPLE = 2

Figures = dict[str, Any]
"""One measure's "precision", "recall" and "fscore", and how many items its "gold" and "system" sides have.

It is stored and printed as JSON. `report` may add an "interval", and a key for each breakdown that it is asked for.
"""


def report(sides: Sides, by: Iterable[str] = (), intervals: bool = False) -> dict[str, Figures]:
    """The figures of each measure.

    Under the name of each breakdown in `by`, they hold the figures for each of its values. With `intervals`, they hold
    the 95% interval of F1, where it can be found.
    """
    overall = counted(sides)
    results = {name: _figures(counts) for name, counts in overall.items()}
    for breakdown in by:
        counts_by_value = _counted_by(BREAKDOWNS[breakdown], sides, overall)
        for name, result in results.items():
            result[breakdown] = {value: _figures(counts[name]) for value, counts in counts_by_value.items()}
    if intervals:
        for name, interval in _all_intervals(sides).items():
            results[name]["interval"] = interval
    return results


def _figures(counts: Counts) -> Figures:
    return counts.as_dict() | {"gold": counts.gold, "system": counts.system}


def _counted_by(
    value_of: Callable[[Item], str], sides: Sides, overall: dict[str, Counts]
) -> dict[str, dict[str, Counts]]:
    """For each value, the counts of each measure."""
    parts = sides.grouped(value_of)
    if len(parts) == 1:
        return dict.fromkeys(parts, overall)
    return {value: counted(parts[value]) for value in sorted(parts)}


def shown_figures(figures: Mapping[str, Any]) -> Figures:
    """Figures from `report` as people are shown them, with None where there was nothing to measure."""
    shown = dict(figures)
    if not figures["system"]:
        shown["precision"] = None
    if not figures["gold"]:
        shown |= {"recall": None, "fscore": None, "interval": None}
    return shown


def _all_intervals(sides: Sides) -> dict[str, list[float]]:
    name_measures = []
    link_measures = []
    for name, measure in MEASURES.items():
        if measure.cluster is not None:
            continue  # clusters run across documents, so they cannot be resampled
        if measure.needs_links:
            link_measures.append(name)
        else:
            name_measures.append(name)
    return _intervals(sides, name_measures) | _intervals(sides.with_known_links(), link_measures)


def _intervals(sides: Sides, names: list[str]) -> dict[str, list[float]]:
    """The intervals of these measures, over the documents that have an item."""
    document_ids = sorted({item.document for item in sides.gold + sides.system})
    if len(document_ids) < _MIN_DOCUMENTS_TO_RESAMPLE:
        return {}
    row_of = {document_id: row for row, document_id in enumerate(document_ids)}
    counts = [_counts_by_document(measure, items, row_of) for _, measure, items in by_measure(sides, names)]
    intervals = fscore_intervals(np.stack(counts, axis=1))
    return dict(zip(names, intervals, strict=True))


def _counts_by_document(measure: Measure, sides: Sides, row_of: dict[str, int]) -> np.ndarray:
    """[documents, 3]: how many keys are matched, how many the system has, and how many the gold has."""
    gold_rows = {measure.key(item): row_of[item.document] for item in sides.gold}
    system_rows = {measure.key(item): row_of[item.document] for item in sides.system}
    matched_rows = [gold_rows[key] for key in gold_rows.keys() & system_rows.keys()]

    def per_document(rows: Iterable[int]) -> np.ndarray:
        return np.bincount(np.fromiter(rows, int), minlength=len(row_of))

    columns = [per_document(matched_rows), per_document(system_rows.values()), per_document(gold_rows.values())]
    return np.stack(columns, axis=1)
