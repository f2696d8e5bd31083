"""Asking for a score against the gold set, and reading one."""

from typing import Any

from django.contrib.auth.models import User

from annotator.job_kinds import JobKind
from annotator.models import Job, Project, Score
from annotator.services.jobs import runs
from annotator.services.team import members
from edl_core.errors import EdlError
from edl_core.scoring import shown_figures

# What can be scored, besides a person's name.
MODEL = "(model)"
VOTE = "(vote)"
VOTE_TITLE = "The annotators’ vote"

_SEARCHED_FIELDS = ("document", "text", "kind", "gold", "system", "system_text", "gold_entity", "system_entity")
_ERROR_DEFAULTS = {"system_start": None, "system_end": None, "system_text": "", "gold_entity": "", "system_entity": ""}
"""For the fields that an older score's errors lack."""


def systems(project: Project) -> dict[str, str]:
    """The title of each thing that can be scored."""
    titles = {MODEL: "The live model", VOTE: VOTE_TITLE}
    for name in members.people_with_work(project):
        titles[name] = name
    return titles


def request_score(project: Project, user: User, system: str = MODEL) -> Job:
    titles = systems(project)
    if system not in titles:
        raise EdlError(f"Choose what to score from {', '.join(titles)}.")
    return runs.enqueue(JobKind.SCORE, project, user, subject=titles[system], system=system)


def errors_of(score: Score, q: str = "") -> list[dict[str, Any]]:
    """Those that have the query in any of their texts. Each is a `scoring.error_record` with its document's `id`."""
    query = q.casefold()
    matching = []
    for stored in score.errors:
        error = _ERROR_DEFAULTS | stored
        if any(query in error[field].casefold() for field in _SEARCHED_FIELDS):
            matching.append(error)
    return matching


def figures_of(score: Score, measure: str) -> dict[str, Any]:
    """The measure's precision, recall, F1 and interval, with None where there was nothing to measure."""
    result = score.results[measure]
    # An older score counts only the gold, and only in its parts.
    gold = sum(part["gold"] for part in result["mention_type"].values())
    return shown_figures({"gold": gold, "system": gold} | result)


def fscore_of_part(score: Score, measure: str, breakdown: str, value: str) -> float | None:
    """The F1 on one part of a breakdown, such as the type PER. None if the gold has no such names."""
    part = score.results[measure][breakdown][value]
    return part["fscore"] if part["gold"] else None
