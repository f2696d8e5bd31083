"""The TAC measures, named as in neleval."""

from edl_core.scoring.align import aligned
from edl_core.scoring.analysis import BREAKDOWNS, errors_in, report
from edl_core.scoring.bootstrap import clearly_worse
from edl_core.scoring.measures import MEASURES, NERC, Counts, score, sides_of

__all__ = [
    "BREAKDOWNS",
    "MEASURES",
    "NERC",
    "Counts",
    "aligned",
    "clearly_worse",
    "errors_in",
    "report",
    "score",
    "sides_of",
]
