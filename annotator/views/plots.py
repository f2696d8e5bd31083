"""Coordinates for templates/parts/plot.html, which is 640 by 220."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from annotator.models import Project

LEFT, RIGHT, TOP, BOTTOM = 56, 600, 10, 180


def _round_up(value: float) -> float:
    """To a number whose quarters are round too."""
    unit = 10 ** max(0, math.floor(math.log10(max(value, 4) / 4)))
    return float(next(4 * step * unit for step in (1, 2, 3, 5, 10) if 4 * step * unit >= value))


def line(
    points: Sequence[Sequence[float]],
    x_title: str,
    y_title: str,
    y_top: float = 0,
    x_label: Callable[[float], str] | None = None,
) -> dict[str, Any] | None:
    """Both axes start at 0, unless `x_label` names the values along x."""
    if not points:
        return None
    xs, y_top = [x for x, _ in points], y_top or _round_up(max(y for _, y in points))
    low, high = (min(xs), max(max(xs), min(xs) + 240)) if x_label else (0, _round_up(max(xs)))

    def at(x: float, y: float) -> tuple[int, int]:
        return round(LEFT + (RIGHT - LEFT) * (x - low) / (high - low)), round(BOTTOM - (BOTTOM - TOP) * y / y_top)

    steps = [(low + (high - low) * i / 4, y_top * i / 4) for i in range(5)]
    return {
        "x_title": x_title,
        "y_title": y_title,
        "points": [(*at(x, y), f"{y:,.0f}") for x, y in points],
        "x_ticks": [(at(x, 0)[0], x_label(x) if x_label else f"{x:,.0f}") for x, _ in steps],
        "y_ticks": [(at(low, y)[1], f"{y:,.0f}") for _, y in steps],
    }


def learning_curve(project: Project) -> dict[str, Any] | None:
    scored = (
        project.models.filter(scores__isnull=False).order_by("sentences", "number").values_list("sentences", "scores")
    )
    points = {sentences: 100 * scores["all"]["fscore"] for sentences, scores in scored if scores}
    return line(list(points.items()), "Sentences learned from", "Held-out F1", 100)
