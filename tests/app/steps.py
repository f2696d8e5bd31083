"""What people and workers do, in a line each."""

import json
import uuid
import zipfile

from django.contrib.auth.models import User
from django.core.files.base import ContentFile

from annotator import tasks
from annotator.job_kinds import JobKind
from annotator.models import Job, Membership, Role
from annotator.services.exports import exports
from annotator.services.imports import uploads
from annotator.services.jobs import runs
from annotator.services.layers import edits, layers
from annotator.services.review import dashboard, stats
from edl_core.formats.jsonl import as_record


def work():
    """Run every waiting job, as a worker does."""
    while job := Job.objects.filter(state=Job.State.QUEUED).last():
        tasks.claim_and_run(job.pk)


def finished(job):
    work()
    job.refresh_from_db()
    return job


def lead_of(project):
    return project.memberships.filter(role=Role.LEAD).first().user


def upload(project, name, content, /, kind="documents", **options):
    data = content.encode() if isinstance(content, str) else content
    job = finished(uploads.receive(project, lead_of(project), kind, [ContentFile(data, name)], **options))
    project.refresh_from_db()
    return job


def upload_documents(project, documents, **options):
    return upload(
        project, "corpus.jsonl", "\n".join(json.dumps(as_record(document)) for document in documents), **options
    )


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
    return layers.snapshot(document.layers.filter(name=user.username).first())["slots"]


def exported(project, format="jsonl", **options):
    job = finished(exports.request_export(project, lead_of(project), format, **options))
    assert job.state == Job.State.DONE, job.message
    if project.exports.first().path.suffix == ".zip":
        return zipfile.ZipFile(project.exports.first().path)
    text = project.exports.first().path.read_text(encoding="utf-8")
    return [json.loads(line) for line in text.split("\n") if line] if format == "jsonl" else text


def join(project, name, role=Role.ANNOTATOR):
    user = User.objects.get_or_create(username=name)[0]
    Membership.objects.create(project=project, user=user, role=role)
    return user


def mark(user, document, *names, done=None, **fields):
    """Tag each (text, type) or (text, type, link) where it first occurs, and mark sentences done: by default all."""
    changes = []
    for text, type, *link in names:
        start, value = document.text.index(text), {"type": type, "link": link[0] if link else None}
        changes.append((f"span:{start}-{start + len(text)}", value if type != "rejected" else type))
    sentences = range(document.sentence_count) if done is None else done
    result = edit(user, document, *changes, *((f"sentence:{i}", "done") for i in sentences), **fields)
    assert result.status == "saved", result.message


def names_in(records):
    return [(m["text"], m["type"]) for record in records for m in record["mentions"]]


def figures(project):
    runs.enqueue(JobKind.STATS, project)
    work()
    return dashboard.figures(stats.summary_of(project))


def add_named(project, **texts):
    """Each keyword is a document's name."""
    upload(project, "a.jsonl", "\n".join(json.dumps({"id": name, "text": text}) for name, text in texts.items()))
