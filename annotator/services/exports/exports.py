"""Exports: of the silver corpus, the gold set, one person's work or the model's output, and of the whole project."""

from pathlib import Path

from django.contrib.auth.models import User
from django.utils.text import slugify

from annotator.job_kinds import JobKind
from annotator.models import Export, Job, Project
from annotator.services.exports import export_sources
from annotator.services.jobs import runs
from annotator.services.team import members
from edl_core.errors import EdlError
from edl_core.formats import WRITERS

ARCHIVE = "archive"
SILVER, GOLD, MODEL = export_sources.SILVER, export_sources.GOLD, export_sources.MODEL
CHUNK = 100
"""Documents that one worker tags at a time."""


def sources(project: Project) -> dict[str, str]:
    named = {SILVER: "The silver corpus", GOLD: "The gold set", MODEL: "The model’s output, unchecked"}
    return named | {name: f"Only the work of {name}" for name in members.people_with_work(project)}


def request_export(project: Project, user: User, format: str, of: str = SILVER, split: bool = False) -> Job:
    if of not in (known := sources(project)):
        raise EdlError(f"Choose what to export from {', '.join(known)}.")
    title = "Project archive" if format == ARCHIVE else f"{known[of]}, as {WRITERS[format].title}{', split' * split}"
    return runs.enqueue(JobKind.EXPORT, project, user, title, format=format, source=of, split=split)


def download_name(export: Export) -> str:
    what = slugify(export.title.partition(", as ")[0].removeprefix("The "))
    return f"{slugify(export.project.name) or 'project'}-{what}-{export.pk}{Path(export.file_name).suffix}"


def chunk_path(part: Job) -> Path:
    assert part.project
    return part.project.folder / "chunks" / str(part.parent_id) / f"{part.pk}.jsonl"
