"""Asking for a score against the gold set. The job is in scoring.py."""

from typing import Any

from django.contrib.auth.models import User

from annotator.models import Job, Project, Score
from annotator.services import jobs, team
from edl_core.errors import EdlError

MODEL, VOTE = "(model)", "(vote)"


def systems(project: Project) -> dict[str, str]:
    return {MODEL: "The live model", VOTE: "The annotators’ vote"} | {
        name: name for name in team.people_with_work(project)
    }


def request_score(project: Project, user: User, system: str = MODEL) -> Job:
    if system not in (known := systems(project)):
        raise EdlError(f"Choose what to score from {', '.join(known)}.")
    return jobs.enqueue(Job.Kind.SCORE, project, user, known[system], system=system)


def errors_of(score: Score, q: str = "") -> list[dict[str, Any]]:
    fields = ("document", "text", "kind", "gold", "system")
    return [error for error in score.errors if any(q.casefold() in error[field].casefold() for field in fields)]
