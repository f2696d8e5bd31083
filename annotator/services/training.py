"""Asking for training, and choosing the live model. The job itself is in learning.py, which needs torch."""

import shutil
from pathlib import Path

from django.contrib.auth.models import User
from django.db import transaction

from annotator.models import Job, ModelVersion, Project, Upload
from annotator.services import jobs, upkeep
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


@transaction.atomic
def pin(version: ModelVersion) -> None:
    """Make a version live, and keep it so until it is unpinned."""
    if version.trouble:
        raise EdlError(f"{version} cannot be used. {version.trouble}")
    ModelVersion.objects.filter(pk=version.pk).update(is_asked_for=True)
    Project.objects.filter(pk=version.project_id).update(live_model=version, is_pinned=True)
    upkeep.learned_something(version.project)


@transaction.atomic
def unpin(project: Project) -> None:
    newest = project.models.filter(is_worse=False, trouble="").first()
    Project.objects.filter(pk=project.pk).update(live_model=newest, is_pinned=False)
    upkeep.learned_something(project)


@transaction.atomic
def retire(version: ModelVersion, trouble: str) -> None:
    """If it was live, the last good model takes over."""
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
