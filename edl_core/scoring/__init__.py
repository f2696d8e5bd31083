"""The TAC measures, named as in neleval."""

from edl_core.scoring.align import aligned
from edl_core.scoring.bootstrap import clearly_worse
from edl_core.scoring.measures import MEASURES, NERC, Counts, score

__all__ = ["MEASURES", "NERC", "Counts", "aligned", "clearly_worse", "score"]
