"""Models, scores, and tagging raw text."""

import threading
import time
from typing import Any

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api import shapes
from annotator.api.base import operation, user_of
from annotator.job_kinds import JobKind
from annotator.models import Job, ModelVersion, Project, Score
from annotator.serializers import inputs
from annotator.services.jobs import runs, workers
from annotator.services.review import scores
from annotator.services.schedule import retraining
from annotator.services.training import borrowing, versions

PATIENCE = 60
"""Seconds that a call to tag text waits for a worker."""
MAX_WAITING_CALLS = 8
"""Each holds one of the web process's threads, which has as many more for them."""
_waiting_calls = threading.BoundedSemaphore(MAX_WAITING_CALLS)


@operation("GET projects/<int:pk>/models/", gives=shapes.ModelData, is_list=True)
def list_models(request: Request, project: Project) -> Any:
    """Its model versions, the newest first"""
    return project.models.defer("revisions")


@operation("POST projects/<int:pk>/models/", takes=inputs.Training, gives=shapes.JobData, status=202)
def retrain(request: Request, project: Project, preset: str) -> Job:
    """Train a new one"""
    return retraining.request_training(project, user_of(request), preset)


@operation("PUT projects/<int:pk>/lenders/", takes=inputs.Lenders)
def set_lenders(request: Request, project: Project, lenders: list[int]) -> None:
    """Borrow from exactly these projects of yours"""
    borrowing.set_lenders(project, user_of(request), lenders)


@operation("POST models/<int:pk>/pin/")
def pin(request: Request, version: ModelVersion) -> None:
    """Make a model live, and keep it so"""
    versions.pin(version)


@operation("DELETE models/<int:pk>/pin/")
def unpin(request: Request, version: ModelVersion) -> None:
    """Let new models go live again"""
    versions.unpin(version.project)


@operation("GET models/<int:pk>/file/", gives=OpenApiTypes.BINARY)
def model_file(request: Request, version: ModelVersion) -> FileResponse:
    """Download a model's folder as a zip file"""
    return FileResponse(
        versions.archive(version).open("rb"), as_attachment=True, filename=f"model-{version.number}.zip"
    )


@operation("POST projects/<int:pk>/tag/", takes=inputs.RawText, gives=OpenApiTypes.OBJECT)
def tag_text(request: Request, project: Project, text: str, lang: str = "") -> Any:
    """Find and link the names in raw text, with the live model

    It gives a JSONL document. It answers 202 with the job if no worker has done it within a minute, or at once if
    eight calls are waiting already.
    """
    job = runs.enqueue(JobKind.TAG_TEXT, project, user_of(request), text=text, lang=lang or project.lang)
    if not workers.lack_a_worker([job.kind]) and _waiting_calls.acquire(blocking=False):
        try:
            _wait_for(job)
        finally:
            _waiting_calls.release()
    if job.state == Job.State.DONE:
        return job.result
    return Response(shapes.JobData(job).data, 202) if job.is_active else Response({"detail": job.message}, 400)


def _wait_for(job: Job) -> None:
    deadline = time.monotonic() + PATIENCE
    while job.is_active and time.monotonic() < deadline:
        time.sleep(0.05)
        job.refresh_from_db(fields=["state", "result", "message"])


@operation("GET projects/<int:pk>/scores/", takes=inputs.Query, gives=shapes.ScoreData, is_list=True)
def list_scores(request: Request, project: Project, q: str) -> Any:
    """Scores against the gold set, with their breakdowns and intervals"""
    return project.scores.filter(system__icontains=q).defer("errors")


@operation("POST projects/<int:pk>/scores/", takes=inputs.Scoring, gives=shapes.JobData, status=202)
def start_score(request: Request, project: Project, system: str) -> Job:
    """Score the live model, the vote or a person"""
    return scores.request_score(project, user_of(request), system)


@operation("GET scores/<int:pk>/errors/", takes=inputs.Query, gives=shapes.ErrorData, is_list=True)
def list_errors(request: Request, score: Score, q: str) -> Any:
    """A score's errors"""
    return scores.errors_of(score, q)
