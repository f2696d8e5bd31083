"""Takes a file in, and queues its import."""

import hashlib
from pathlib import Path

from django.contrib.auth.models import User
from django.core.files import File
from django.db import transaction

from annotator.models import Job, Project, Upload
from annotator.services import jobs
from edl_core.errors import InputError
from edl_core.files import whole_file
from edl_core.formats.source import MAX_FILE_BYTES


def path_of(upload: Upload) -> Path:
    """The user's name for a file never becomes part of a path."""
    return upload.project.folder / "uploads" / upload.digest


def receive(project: Project, user: User, kind: str, file: File) -> Job:
    name = (file.name or "upload")[-200:]
    if file.size > MAX_FILE_BYTES:
        raise InputError(f"is over the limit of {MAX_FILE_BYTES // 10**6} MB. Split it.", name)
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    upload = Upload(project=project, user=user, kind=kind, name=name, digest=digest.hexdigest())
    with whole_file(path_of(upload)) as scratch, scratch.open("wb") as out:
        out.writelines(file.chunks())
    with transaction.atomic():
        upload.save()
        return jobs.enqueue(Job.Kind.IMPORT, project, user, name, upload=upload.pk)
