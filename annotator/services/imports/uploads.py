"""Takes files in, and queues their preview or their import."""

import hashlib
import shutil
import uuid
from collections.abc import Sequence
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from django.contrib.auth.models import User
from django.core.files import File
from django.core.files.base import ContentFile
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotator.job_kinds import JobKind
from annotator.models import ADJUDICATED, Job, Project, Upload
from annotator.services import locks
from annotator.services.imports import holdings
from annotator.services.jobs import runs
from annotator.services.wording import counted
from edl_core.errors import EdlError, InputError
from edl_core.files import whole_folder
from edl_core.formats import Report, Source, open_all
from edl_core.formats.source import MAX_FILE_BYTES
from edl_core.progress import Progress

_READING = ("format", "column", "encoding")
"""The options that change what the files are found to hold."""


def store(project: Project, user: User, kind: str, files: Sequence[File]) -> Upload:
    """The user's name for a file never becomes part of a path."""
    names = [
        "".join(filter(str.isprintable, getattr(file, "path_given", file.name) or ""))[-200:] or "upload"
        for file in files
    ]
    if not files:
        raise EdlError("Choose a file, or paste some text.")
    if unrestored_archive(project):
        raise EdlError("This project is being restored from an archive. Wait for that or, if it failed, start another.")
    if sum(file.size for file in files) > MAX_FILE_BYTES:
        raise InputError(f"is over the limit of {MAX_FILE_BYTES // 10**6:,} MB an upload. Split it.", names[0])
    top, digest = {PurePosixPath(f"{name}/").parts[0] for name in names}, hashlib.sha256()
    title = top.pop() if len(top) == 1 else f"{names[0]} and {len(names) - 1:,} more"
    upload = Upload(
        project=project, author=user.username, kind=kind, name=title, files=names, folder_name=uuid.uuid4().hex
    )
    with whole_folder(upload.folder, None) as folder:
        for number, file in enumerate(files):
            with (folder / str(number)).open("wb") as out:
                for chunk in file.chunks():
                    digest.update(chunk)
                    out.write(chunk)
    upload.digest = digest.hexdigest()
    with locks.changing(project.pk):
        upload.save()
    return upload


def unrestored_archive(project: Project) -> Upload | None:
    """The one that it is being restored from, or was to be."""
    return project.uploads.filter(kind=Upload.Kind.ARCHIVE, is_imported=False).first()


def sources_of(upload: Upload, report: Report, progress: Progress) -> list[Source]:
    paths = [(upload.folder / str(number), name) for number, name in enumerate(upload.files)]
    if not all(path.is_file() for path, _ in paths):
        raise InputError("is no longer in the data folder. Upload it again.", upload.name)
    limit = None if upload.kind == Upload.Kind.KB else MAX_FILE_BYTES
    return open_all(paths, report, limit, progress, encoding=upload.options.get("encoding", ""))


def listing(project: Project, q: str = "") -> QuerySet[Upload]:
    own = project.uploads.filter(kind__in=[Upload.Kind.DOCUMENTS, Upload.Kind.LEXICON], name__icontains=q)
    return own.order_by("-pk")


def jobs_of(upload: Upload) -> QuerySet[Job]:
    return upload.project.jobs.filter(kind__in=[JobKind.PREVIEW, JobKind.IMPORT, JobKind.KB], params__upload=upload.pk)


def contribution(upload: Upload) -> list[str]:
    """What it added to the project, in a few words each."""
    documents = upload.documents.count()
    layers = upload.held_layers.values("layer__document").distinct()
    gold = layers.filter(layer__name=ADJUDICATED, layer__upload=upload).count()
    annotated = layers.filter(layer__upload=upload).exclude(layer__name=ADJUDICATED).count()
    suggested = upload.held_documents.filter(proposed__isnull=False).count()
    glosses, translations = upload.entries.count(), holdings.translations_added(upload)
    phrases = [
        (documents, counted(documents, "document")),
        (translations, counted(translations, "translation")),
        (annotated, f"names in {counted(annotated, 'document')}"),
        (gold, f"gold for {counted(gold, 'document')}"),
        (suggested, f"suggestions for {counted(suggested, 'document')}"),
        (upload.is_imported and upload.use == Upload.Use.BORROW, "a corpus to borrow"),
        (glosses, counted(glosses, "gloss", "glosses")),
    ]
    return [phrase for count, phrase in phrases if count]


def repeats(upload: Upload) -> list[str]:
    """What it holds that another upload added, in a few words each."""
    documents = upload.held_documents.exclude(document__upload=upload).count()
    glosses = upload.repeated_entries.count()
    phrases = [(documents, counted(documents, "document")), (glosses, counted(glosses, "gloss", "glosses"))]
    return [phrase for count, phrase in phrases if count]


def being_deleted(project: Project) -> list[int]:
    """The uploads' ids."""
    deletions = project.jobs.filter(kind=JobKind.DELETE, state__in=Job.ACTIVE)
    return [params["upload"] for params in deletions.values_list("params", flat=True)]


def read_again(upload: Upload) -> None:
    """Call it under the project's lock."""
    try:
        upload.refresh_from_db()
    except Upload.DoesNotExist as error:
        raise EdlError("The upload was deleted.") from error


def submit(upload: Upload, user: User, preview: bool = False, **chosen: Any) -> Job:
    """Record how it is to be read and used, and queue its preview or its import."""
    with locks.changing(upload.project_id):
        read_again(upload)
        under_way = jobs_of(upload).filter(state__in=Job.ACTIVE)
        if upload.is_imported or under_way.exclude(kind=JobKind.PREVIEW).exists():
            raise EdlError(f"{upload} is already imported, or being imported.")
        if upload.pk in being_deleted(upload.project):
            raise EdlError(f"{upload} is being deleted.")
        for field in {"use", "person", "credit"} & chosen.keys():
            setattr(upload, field, chosen.pop(field))
        if any(chosen[option] != upload.options.get(option, "") for option in _READING if option in chosen):
            upload.preview = None
        upload.options |= chosen
        upload.save()
        for earlier in under_way:
            runs.cancel(earlier)
        job = runs.enqueue(_job_kind(upload, preview), upload.project, user, upload.name, upload=upload.pk)
        job.result = {"upload": upload.pk}
        job.save(update_fields=["result"])
    return job


def _job_kind(upload: Upload, preview: bool) -> str:
    if upload.kind == Upload.Kind.KB:
        return JobKind.KB
    if preview and upload.kind != Upload.Kind.ARCHIVE:
        return JobKind.PREVIEW
    return JobKind.IMPORT


def receive(project: Project, user: User, kind: str, file: Sequence[File], text: str = "", **chosen: Any) -> Job:
    """Pasted `text` is a file like any other."""
    pasted = [ContentFile(text.encode(), f"pasted-{timezone.now():%Y%m%d-%H%M%S}.txt")] if text.strip() else []
    return submit(store(project, user, kind, [*file, *pasted]), user, **chosen)


def upload_of(run: runs.Run) -> Upload:
    if upload := run.project.uploads.filter(pk=run.job.params["upload"]).first():
        return upload
    raise EdlError("The upload was deleted.")


def mark_imported(upload: Upload, **fields: object) -> None:
    """Call it in the job's last transaction."""
    Upload.objects.filter(pk=upload.pk).update(is_imported=True, **fields)
    transaction.on_commit(partial(shutil.rmtree, upload.folder, ignore_errors=True))
