"""What people and workers do, in a line each."""

import json
import uuid

from django.core.files.base import ContentFile

from annotator import tasks
from annotator.models import Job, Role
from annotator.services import edits, exports, layers, uploads
from edl_core.formats.jsonl import as_record


def work():
    """Run every waiting job, as a worker does."""
    while job := Job.objects.filter(state=Job.State.QUEUED).last():
        tasks.work_on(job.pk)


def finished(job):
    work()
    job.refresh_from_db()
    return job


def lead_of(project):
    return project.memberships.filter(role=Role.LEAD).first().user


def upload(project, name, content, kind="documents"):
    data = content.encode() if isinstance(content, str) else content
    job = finished(uploads.receive(project, lead_of(project), kind, ContentFile(data, name)))
    project.refresh_from_db()
    return job


def upload_documents(project, documents):
    return upload(project, "corpus.jsonl", "\n".join(json.dumps(as_record(document)) for document in documents))


def add_text(project, text):
    upload(project, f"{uuid.uuid4().hex}.txt", text)
    return project.documents.last()


def edit(user, document, *changes, **fields):
    """Each change is (slot, after) or (slot, before, after)."""
    changes = [
        dict(zip(("slot", "before", "after") if len(c) == 3 else ("slot", "after"), c, strict=True)) for c in changes
    ]
    return edits.apply(user, {"id": uuid.uuid4().hex, "document": document.pk, "changes": changes} | fields)


def slots(user, document):
    return layers.snapshot(document.layers.filter(user=user).first())["slots"]


def exported(project, format="jsonl"):
    job = finished(exports.request_export(project, lead_of(project), format))
    assert job.state == Job.State.DONE, job.message
    text = project.exports.first().path.read_text(encoding="utf-8")
    return [json.loads(line) for line in text.split("\n") if line] if format == "jsonl" else text
