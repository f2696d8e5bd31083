"""The TAC measures, named as in neleval."""

from edl_core.scoring.align import aligned
from edl_core.scoring.analysis import BREAKDOWNS, report, shown_figures
from edl_core.scoring.bootstrap import clearly_worse
from edl_core.scoring.items import Sides, sides_of, unlinked_documents
from edl_core.scoring.measures import MEASURES, NERC, Counts, score
from edl_core.scoring.mistakes import error_record, errors_in, kb_ids_in, warnings_about

__all__ = [
    "BREAKDOWNS",
    "MEASURES",
    "NERC",
    "Counts",
    "Sides",
    "aligned",
    "clearly_worse",
    "error_record",
    "errors_in",
    "kb_ids_in",
    "report",
    "score",
    "shown_figures",
    "sides_of",
    "unlinked_documents",
    "warnings_about",
]
