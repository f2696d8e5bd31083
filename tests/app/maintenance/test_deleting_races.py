"""Deletions beside real threads that save edits. The sample texts are model-written."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from annotator import tasks
from annotator.job_kinds import JobKind
from annotator.models import Document, Job, Mention, Project
from annotator.services.jobs import runs
from annotator.services.maintenance import delete_job, deletion
from tests.app.steps import edit, join, upload

pytestmark = pytest.mark.django_db(transaction=True)
WORDS = 20
PEOPLE = 3


@pytest.fixture
def documents(project, monkeypatch):
    monkeypatch.setattr(runs, "send", lambda *queued: None)  # each test runs the jobs itself
    monkeypatch.setattr(delete_job, "BATCH_DOCUMENTS", 1)
    upload(project, "a.jsonl", "\n".join(json.dumps({"text": "Ali " * WORDS + str(number)}) for number in range(9)))
    return list(project.documents.all())


def saved_during(deletion, project, documents):
    """Each person tags words in turn while `deletion` runs. Returns the document of each edit that was saved."""
    people = [join(project, f"person{number}") for number in range(PEOPLE)]
    start = threading.Barrier(PEOPLE + 1)

    def annotate(person, document):
        start.wait()
        try:
            results = [edit(person, document, (f"span:{4 * i}-{4 * i + 3}", {"type": "PER"})) for i in range(WORDS)]
        finally:
            connection.close()
        return [document.pk for result in results if result.status == "saved"]

    with ThreadPoolExecutor(PEOPLE) as pool:
        annotating = [pool.submit(annotate, *pair) for pair in zip(people, documents[2::3], strict=True)]
        start.wait()
        deletion()
        return [pk for future in annotating for pk in future.result()]


def test_an_upload_is_deleted_or_says_why_not_and_no_later_edit_is_lost(project, lead, documents):
    deletion.delete_upload(project.uploads.get(), lead)
    job = project.jobs.get(kind=JobKind.DELETE)
    saved = saved_during(lambda: tasks.claim_and_run(job.pk), project, documents)
    job.refresh_from_db()
    assert sorted(Mention.objects.values_list("layer__document", flat=True)) == sorted(saved)
    if saved:
        assert (job.state, "has worked on" in job.message) == ("failed", True), job.message
    else:
        assert (job.state, Document.objects.count()) == ("done", 0), job.message


def test_a_project_is_deleted_whole_while_people_edit(project, documents):
    names_when_confirmed = []

    def delete():
        deletion.delete_project(project)
        names_when_confirmed.append(Mention.objects.count())
        tasks.claim_and_run(Job.objects.get(kind=JobKind.DELETE).pk)

    saved = saved_during(delete, project, documents)
    assert (Job.objects.get().state, Project.objects.exists()) == ("done", False)
    assert [len(saved)] == names_when_confirmed
