"""Asking for a score against the gold set, and reading one."""

from typing import Any

from django.contrib.auth.models import User

from annotator.job_kinds import JobKind
from annotator.models import Job, Project, Score
from annotator.services.jobs import runs
from annotator.services.team import members
from edl_core.errors import EdlError
from edl_core.scoring import measured

MODEL, VOTE = "(model)", "(vote)"
SEARCHED = ("document", "text", "kind", "gold", "system", "system_text", "gold_entity", "system_entity")
ERROR_DEFAULTS = {"system_start": None, "system_end": None, "system_text": "", "gold_entity": "", "system_entity": ""}
"""For the fields that an older score's errors lack."""


def systems(project: Project) -> dict[str, str]:
    return {MODEL: "The live model", VOTE: "The annotators’ vote"} | {
        name: name for name in members.people_with_work(project)
    }


def request_score(project: Project, user: User, system: str = MODEL) -> Job:
    if system not in (known := systems(project)):
        raise EdlError(f"Choose what to score from {', '.join(known)}.")
    return runs.enqueue(JobKind.SCORE, project, user, known[system], system=system)


def errors_of(score: Score, q: str = "") -> list[dict[str, Any]]:
    errors = (ERROR_DEFAULTS | error for error in score.errors)
    return [error for error in errors if any(q.casefold() in error[field].casefold() for field in SEARCHED)]


def figures_of(score: Score, measure: str) -> dict[str, Any]:
    """Its precision, recall, F1 and interval, with None where there was nothing to measure."""
    result = score.results[measure]
    # An older score counts only the gold, and only in its parts.
    gold = sum(part["gold"] for part in result["mention_type"].values())
    return measured({"gold": gold, "system": gold} | result)


def fscore_of_part(score: Score, measure: str, breakdown: str, value: str) -> float | None:
    part = score.results[measure][breakdown][value]
    return part["fscore"] if part["gold"] else None
