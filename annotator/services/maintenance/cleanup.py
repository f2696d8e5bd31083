"""Keeps what can be made again from growing without end, and removes the files of what was deleted.

Every removal has a reason, which is logged. A file that the database knows nothing of is left alone.
"""

import io
import logging
import shutil
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.utils import timezone
from filelock import FileLock, Timeout

from annotator.job_kinds import JobKind
from annotator.models import Discard, Job, Project, Suggestions, Worker
from annotator.services import locks
from annotator.services.imports import holdings
from annotator.services.visibility import model_choice
from edl_core.files import is_scratch

EXPORTS, MODELS, SCORES = 20, 20, 100
"""The newest that each project keeps. It also keeps the models that a lead trained or pinned, and those
that a second annotator is still to get suggestions from."""
DERIVED = 100
"""The newest day-zero taggers and learned spellings that are kept. Any other is made again when it is needed."""
_REMOVED = "It was one of the older routine models, whose files are removed to save space."
DAY = timedelta(days=1)
GRACE = timedelta(hours=1)
"""A job or a download that began before a deletion may use the files for a while after it."""

logger = logging.getLogger(__name__)


def files_lock() -> FileLock:
    """Held by whatever deletes files, and by a backup."""
    return FileLock(settings.DATA_FOLDER / "files.lock")


def tidy() -> None:
    _delete_old_records()
    try:
        with files_lock().acquire(timeout=0):
            _bound_caches()
            for project_id in list(Project.objects.values_list("pk", flat=True)):
                _tidy_project(project_id)
            _remove_discarded()
            if not Job.objects.filter(kind__in=[JobKind.KB, JobKind.IMPORT], state__in=Job.ACTIVE).exists():
                _remove_scratch(settings.DATA_FOLDER / "knowledge-bases")
    except Timeout:  # a backup is being made, or another worker is at it
        pass


def _delete_old_records() -> None:
    now = timezone.now()
    ended = Job.objects.filter(parent=None).exclude(state__in=Job.ACTIVE)
    for old in (
        ended.filter(user=None, heard_at__lt=now - DAY),
        ended.filter(kind=JobKind.TAG_TEXT, heard_at__lt=now - GRACE),
        ended.filter(heard_at__lt=now - 90 * DAY),
        Suggestions.objects.filter(made_at__lt=now - 14 * DAY),
        Worker.objects.filter(heard_at__lt=now - DAY),
    ):
        old.delete()
    call_command("clearsessions")
    call_command("axes_reset_logs", age=30, stdout=io.StringIO())


def _bound_caches() -> None:
    for cache in (settings.DATA_FOLDER / "primed", settings.DATA_FOLDER / "kb" / "spelling"):
        made = (path for path in cache.glob("[!.]*") if path.suffix != ".lock")
        for path in sorted(made, key=lambda path: path.stat().st_mtime)[:-DERIVED]:
            _remove(path, f"only the newest {DERIVED} are kept, and it can be made again")


def _tidy_project(project_id: int) -> None:
    with locks.changing(project_id):
        project = Project.objects.filter(pk=project_id).first()
        if project is None:
            return
        _bound_rows(project)
        busy = set(project.jobs.filter(state__in=Job.ACTIVE).values_list("kind", flat=True))

    for version in project.models.filter(unusable_reason=_REMOVED).only("project", "folder_name"):
        for path in (version.folder, version.folder.with_suffix(".zip")):
            _remove(path, f"only the newest {MODELS} routine models are kept")
    waiting = [path.name for path in project.folder.glob("uploads/*")]
    for upload in project.uploads.filter(is_imported=True, folder_name__in=waiting):
        _remove(upload.folder, "it has been imported")
    if busy.isdisjoint([JobKind.GLOSSARY, JobKind.TOPICS]):
        _remove_replaced_indexes(project)
    if JobKind.EXPORT not in busy:
        for path in filter(_is_settled, project.folder.glob("chunks/*")):
            _remove(path, "its export has ended")
    if not busy:
        for folder in project.folder.glob("*/"):
            _remove_scratch(folder)


def _bound_rows(project: Project) -> None:
    for rows, kept in ((project.exports, EXPORTS), (project.scores, SCORES)):
        rows.filter(pk__in=list(rows.values_list("pk", flat=True)[kept:])).delete()
    routine = project.models.filter(is_asked_for=False, unusable_reason="").exclude(pk=project.live_model_id or 0)
    if older := set(routine.values_list("pk", flat=True)[MODELS:]):
        project.models.filter(pk__in=older - model_choice.still_needed(project)).update(unusable_reason=_REMOVED)
    being_read = project.jobs.filter(state__in=Job.ACTIVE, params__has_key="upload")
    in_use = [job.params["upload"] for job in being_read]
    abandoned = project.uploads.filter(is_imported=False, created_at__lt=timezone.now() - 7 * DAY)
    for upload in abandoned.exclude(pk__in=in_use):
        if not holdings.holds_anything(upload):
            logger.info("Deleted upload %s of project %s: it was not imported within a week.", upload.pk, project.pk)
            upload.delete()


def _remove_replaced_indexes(project: Project) -> None:
    current = [project.folder / "indexes" / name for name in (project.glossary, project.survey) if name]
    written_at = [path.stat().st_mtime for path in current if path.exists()]
    if not written_at:
        return
    for path in filter(_is_settled, project.folder.glob("indexes/*")):
        if path not in current and path.stat().st_mtime <= max(written_at):
            _remove(path, "a newer index has replaced it")


def _remove_discarded() -> None:
    for discard in Discard.objects.filter(created_at__lt=timezone.now() - GRACE):
        _remove(settings.DATA_FOLDER / discard.path, discard.reason)
        discard.delete()


def _remove_scratch(folder: Path) -> None:
    for path in folder.glob(".*"):
        if is_scratch(path.name) and _is_settled(path):
            _remove(path, "it was left half written")


def _is_settled(path: Path) -> bool:
    """Whether it is too old for anything to be writing it still."""
    return path.stat().st_mtime < (timezone.now() - GRACE).timestamp()


def _remove(path: Path, reason: str) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    elif path.exists():
        path.unlink()
    else:
        return
    logger.info("Removed %s: %s.", path, reason)
