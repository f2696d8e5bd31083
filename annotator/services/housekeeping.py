"""Keeps what can be made again from growing without end, and removes the files that no row names."""

import io
import shutil
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.utils import timezone
from filelock import FileLock, Timeout

from annotator.models import Job, KnowledgeBase, Project, Suggestions, Worker
from annotator.services import deleting

EXPORTS, MODELS, SCORES = 20, 20, 100
"""The newest that each project keeps. It also keeps the models that a lead trained or pinned."""
DERIVED = 100
"""The newest day-zero taggers and learned spellings that are kept. Any other is made again when it is needed."""
_REMOVED = "It was one of the older routine models, whose files are removed to save space."
DAY = timedelta(days=1)
GRACE = timedelta(hours=1)
"""A file is written before the row that names it, so a newer one is left alone."""


def files_lock() -> FileLock:
    """Held by whatever deletes files, and by a backup."""
    return FileLock(settings.DATA_FOLDER / "files.lock")


def tidy() -> None:
    now = timezone.now()
    ended = Job.objects.filter(parent=None).exclude(state__in=Job.ACTIVE)
    for old in (
        ended.filter(user=None, heard_at__lt=now - DAY),
        ended.filter(kind=Job.Kind.TAG, heard_at__lt=now - GRACE),
        ended.filter(heard_at__lt=now - 90 * DAY),
        Suggestions.objects.filter(made_at__lt=now - 14 * DAY),
        Worker.objects.filter(heard_at__lt=now - DAY),
    ):
        old.delete()
    call_command("clearsessions")
    call_command("axes_reset_logs", age=30, stdout=io.StringIO())
    try:
        with files_lock().acquire(timeout=0):
            for cache in (settings.DATA_FOLDER / "primed", settings.DATA_FOLDER / "kb" / "spelling"):
                made = (path for path in cache.glob("[!.]*") if path.suffix != ".lock")
                for path in sorted(made, key=lambda path: path.stat().st_mtime)[:-DERIVED]:
                    _remove(path)
            for project in Project.objects.all():
                _tidy(project)
            _remove_others(
                settings.DATA_FOLDER / "projects", set(map(str, Project.objects.values_list("pk", flat=True)))
            )
            if not Job.objects.filter(kind__in=[Job.Kind.KB, Job.Kind.IMPORT], state__in=Job.ACTIVE).exists():
                _remove_others(
                    settings.DATA_FOLDER / "knowledge-bases",
                    set(KnowledgeBase.objects.values_list("folder_name", flat=True)),
                )
    except Timeout:  # a backup is being made, or another worker is at it
        pass


def _tidy(project: Project) -> None:
    for rows, kept in ((project.exports, EXPORTS), (project.scores, SCORES)):
        rows.filter(pk__in=list(rows.values_list("pk", flat=True)[kept:])).delete()
    routine = project.models.filter(is_asked_for=False, trouble="").exclude(pk=project.live_model_id or 0)
    old = project.models.filter(pk__in=list(routine.values_list("pk", flat=True)[MODELS:]))
    old.update(trouble=_REMOVED)
    for upload in project.uploads.filter(is_imported=False, created_at__lt=timezone.now() - 7 * DAY):
        if not any(deleting.at_stake(upload).values()):
            upload.delete()
    busy = set(project.jobs.filter(state__in=Job.ACTIVE).values_list("kind", flat=True))
    project.refresh_from_db()
    for folder, writers, named in (
        ("exports", ["export"], project.exports.values_list("file_name", flat=True)),
        ("chunks", ["export"], []),
        ("models", ["train", "import"], project.models.exclude(trouble=_REMOVED).values_list("folder_name", flat=True)),
        ("indexes", ["study", "survey"], [project.glossary, project.survey]),
        ("uploads", [], project.uploads.filter(is_imported=False).values_list("folder_name", flat=True)),
        ("borrowed", ["import", "kb", "train"], project.uploads.values_list("folder_name", flat=True)),
    ):
        if busy.isdisjoint(writers):
            _remove_others(project.folder / folder, {name.partition(".")[0] for name in named})


def _remove_others(folder: Path, stems: set[str]) -> None:
    for path in folder.glob("*"):
        if (
            path.name.partition(".")[0] not in stems - {""}
            and path.stat().st_mtime < (timezone.now() - GRACE).timestamp()
        ):
            _remove(path)


def _remove(path: Path) -> None:
    (shutil.rmtree if path.is_dir() else Path.unlink)(path)
