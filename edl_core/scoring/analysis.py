"""Scores with their breakdowns and intervals, and the errors behind them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from edl_core.scoring.bootstrap import resampled_fscores
from edl_core.scoring.measures import MEASURES, Item, Sides, by_measure, counted

BREAKDOWNS: dict[str, Callable[[Item], str]] = {
    "type": lambda item: item.type[0],
    "mention_type": lambda item: item.type[1],
    "lang": lambda item: item.lang,
    "genre": lambda item: item.genre,
}


def report(sides: Sides, by: Iterable[str] = (), intervals: bool = False) -> dict[str, dict[str, Any]]:
    """For each measure: precision, recall and F1; the same for each value of each breakdown; F1's interval."""
    whole = counted(sides)
    results: dict[str, dict[str, Any]] = {name: dict(counts.as_dict()) for name, counts in whole.items()}
    for breakdown in by:
        parts: defaultdict[str, Sides] = defaultdict(lambda: Sides([], []))
        for position, side in enumerate(sides):
            for item in side:
                parts[BREAKDOWNS[breakdown](item)][position].append(item)
        counts = {value: whole if len(parts) == 1 else counted(parts[value]) for value in sorted(parts)}
        for name, result in results.items():
            result[breakdown] = {value: own[name].as_dict() | {"gold": own[name].gold} for value, own in counts.items()}
    for name, interval in _intervals(sides).items() if intervals else ():
        results[name]["interval"] = interval
    return results


def _intervals(sides: Sides) -> dict[str, list[float]]:
    """95%, for the measures that compare sets. Clusters span documents, so they cannot be resampled."""
    row = {document: i for i, document in enumerate(sorted({item.document for side in sides for item in side}))}
    names = [name for name, measure in MEASURES.items() if measure.cluster is None]
    if len(row) < 2:
        return {}
    counts = np.zeros((len(row), len(names), 3))
    for column, (_, measure, own) in enumerate(by_measure(sides, names)):
        right, given = ({measure.key(item): row[item.document] for item in side} for side in own)
        for i, rows in enumerate(([right[key] for key in right.keys() & given.keys()], given.values(), right.values())):
            counts[:, column, i] = np.bincount(np.fromiter(rows, int), minlength=len(row))
    return dict(zip(names, np.percentile(resampled_fscores(counts), [2.5, 97.5], axis=1).T.tolist(), strict=True))


class Error(NamedTuple):
    document: str
    start: int
    end: int
    kind: str
    gold: str
    system: str


def errors_in(sides: Sides) -> Iterator[Error]:
    """In order. A name that is found with other edges is one error, not two."""
    by_document: defaultdict[str, Sides] = defaultdict(lambda: Sides([], []))
    for position, side in enumerate(sides):
        for item in side:
            by_document[item.document][position].append(item)
    for document, (gold, system) in by_document.items():
        given, wanted, errors = {item.span: item for item in system}, {item.span for item in gold}, []
        spare = [item for item in system if item.span not in wanted]
        for item in gold:
            found = given.get(item.span)
            if found is None:
                found = next((s for s in spare if s.span[0] < item.span[1] and item.span[0] < s.span[1]), None)
                spare = [other for other in spare if other is not found]
                kind = "wrong edges" if found else "missed"
            elif found.type != item.type:
                kind = "wrong type"
            elif isinstance(item.link, str) and found.link != item.link:
                kind = "wrong link"
            else:
                continue
            errors.append(Error(document, *item.span, kind, _told(item), _told(found) if found else ""))
        yield from sorted([*errors, *(Error(document, *item.span, "not a name", "", _told(item)) for item in spare)])


def _told(item: Item) -> str:
    return " ".join(
        [item.type[0], *(["NOM"] * (item.type[1] == "NOM")), *([item.link] if isinstance(item.link, str) else [])]
    )
