"""Asking for training, and choosing the live model. The job itself is in learning.py, which needs torch."""

import shutil
from pathlib import Path

from django.contrib.auth.models import User
from django.db.models import QuerySet

from annotator.models import Job, ModelVersion, Project, Upload
from annotator.services import jobs, locks, upkeep
from edl_core.errors import EdlError
from edl_core.files import whole_file
from edl_core.pretrained import encoder_setting
from edl_core.tagging.settings import PRESETS


def request_training(project: Project, user: User | None, preset: str = "quick") -> Job:
    if preset not in PRESETS:
        raise EdlError(f"There is no preset “{preset}”. Choose from {', '.join(PRESETS)}.")
    return jobs.enqueue(Job.Kind.TRAIN, project, user, preset, preset=preset)


def retrain_if_due(project: Project) -> None:
    """After a document is finished, or what is borrowed changes.

    A light model that a lead made is followed by light ones.
    """
    live = project.live_model
    preset = "light" if live and live.settings["preset"] == "light" else "quick"
    lacks_encoder = not encoder_setting() or jobs.recent_failure(project, Job.Kind.PRIME, upkeep.RETRY_AFTER)
    has_lent = project.loans.exists() or project.uploads.filter(use=Upload.Use.BORROW, is_imported=True).exists()
    if (has_lent or project.mentions.exists()) and not (preset == "quick" and lacks_encoder):
        request_training(project, None, preset)


def pin(version: ModelVersion) -> None:
    """Make a version live, and keep it so until it is unpinned."""
    with locks.changing(version.project_id):
        version.refresh_from_db(fields=["trouble"])
        if version.trouble:
            raise EdlError(f"{version} cannot be used. {version.trouble}")
        ModelVersion.objects.filter(pk=version.pk).update(is_asked_for=True)
        Project.objects.filter(pk=version.project_id).update(live_model=version, is_pinned=True)
        upkeep.learned_something(version.project)


def unpin(project: Project) -> None:
    with locks.changing(project.pk):
        best = _best_comparable(_usable(project))
        Project.objects.filter(pk=project.pk).update(live_model=best, is_pinned=False)
        upkeep.learned_something(project)


def best_scored(project: Project) -> ModelVersion | None:
    """The one that a new model must not clearly lose to, whichever is live.

    A model with no scores was trained on everything, the held-out documents too, so it would win unfairly.
    """
    return _best_comparable(_usable(project).filter(scores__isnull=False))


def _usable(project: Project) -> QuerySet[ModelVersion]:
    return project.models.filter(is_worse=False, trouble="")


def _best_comparable(versions: QuerySet[ModelVersion]) -> ModelVersion | None:
    """The newest, unless an earlier one scored higher on the very same work."""
    newest = versions.first()
    if newest is None or not newest.scores:
        return newest
    alike = versions.filter(held_out_names=newest.held_out_names, scores__isnull=False)
    comparable = [version for version in alike if version.revisions == newest.revisions]
    return max(comparable, key=_held_out_f1)


def _held_out_f1(version: ModelVersion) -> float:
    assert version.scores
    return float(version.scores["all"]["fscore"])


def retire(version: ModelVersion, trouble: str) -> None:
    """If it was live, the last good model takes over."""
    with locks.changing(version.project_id):
        ModelVersion.objects.filter(pk=version.pk).update(trouble=trouble)
        if Project.objects.filter(live_model=version).exists():
            unpin(version.project)


def archive(version: ModelVersion) -> Path:
    """The model's folder as a zip file, made on first request."""
    path = version.folder.with_suffix(".zip")
    if not version.folder.exists():
        raise EdlError(f"{version} has no files. {version.trouble}")
    if not path.exists():
        with whole_file(path) as scratch:
            shutil.make_archive(str(scratch.with_suffix("")), "zip", version.folder)
    return path
