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

from annotator.models import Job, Project, Upload
from annotator.services import jobs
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
    if project.uploads.filter(kind=Upload.Kind.ARCHIVE, is_imported=False).exists():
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
    upload.save()
    return upload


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
    return upload.project.jobs.filter(
        kind__in=[Job.Kind.PREVIEW, Job.Kind.IMPORT, Job.Kind.KB], params__upload=upload.pk
    )


@transaction.atomic
def submit(upload: Upload, user: User, preview: bool = False, **chosen: Any) -> Job:
    """Record how it is to be read and used, and queue its preview or its import."""
    upload.refresh_from_db(from_queryset=Upload.objects.select_for_update())
    if upload.is_imported or jobs_of(upload).filter(state__in=Job.ACTIVE).exclude(kind=Job.Kind.PREVIEW).exists():
        raise EdlError(f"{upload} is already imported, or being imported.")
    for field in {"use", "person", "credit"} & chosen.keys():
        setattr(upload, field, chosen.pop(field))
    if any(chosen[option] != upload.options.get(option, "") for option in _READING if option in chosen):
        upload.preview = None
    upload.options |= chosen
    upload.save()
    for earlier in jobs_of(upload).filter(state__in=Job.ACTIVE):
        jobs.cancel(earlier)
    kind = Job.Kind.KB if upload.kind == Upload.Kind.KB else Job.Kind.PREVIEW if preview else Job.Kind.IMPORT
    job = jobs.enqueue(kind, upload.project, user, upload.name, upload=upload.pk)
    job.result = {"upload": upload.pk}
    job.save(update_fields=["result"])
    return job


def receive(project: Project, user: User, kind: str, file: Sequence[File], text: str = "", **chosen: Any) -> Job:
    """Pasted `text` is a file like any other."""
    pasted = [ContentFile(text.encode(), f"pasted-{timezone.now():%Y%m%d-%H%M%S}.txt")] if text.strip() else []
    return submit(store(project, user, kind, [*file, *pasted]), user, **chosen)


def upload_of(run: jobs.Run) -> Upload:
    if upload := run.project.uploads.filter(pk=run.job.params["upload"]).first():
        return upload
    raise EdlError("The upload was deleted.")


def mark_imported(upload: Upload, **fields: object) -> None:
    """Call it in the job's last transaction."""
    Upload.objects.filter(pk=upload.pk).update(is_imported=True, **fields)
    transaction.on_commit(partial(shutil.rmtree, upload.folder, ignore_errors=True))
