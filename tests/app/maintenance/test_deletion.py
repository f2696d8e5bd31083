"""Deleting an upload or a project, and the work that is at stake."""

import pytest
from django.urls import reverse

from annotator import tasks
from annotator.job_kinds import JobKind
from annotator.models import Project
from annotator.services.jobs import runs
from annotator.services.maintenance import delete_job, deletion
from tests.app.steps import (
    add_text,
    edit,
    finished,
    mark,
    upload,
    work,
)
from tests.app.upload_steps import WRONG, document_names


def test_deleting_counts_the_work_first(client, project, lead, asha):
    kept, doomed = add_text(project, "Juma yuko."), add_text(project, "Ali yuko.")
    mark(asha, doomed, ("Ali", "PER", "NIL"))
    client.force_login(lead)
    url = reverse("confirm-delete-upload", args=[doomed.upload_id])
    assert client.post(url).context["at_stake"] == {
        "documents": 1,
        "people": 1,
        "sentences": 1,
        "names": 1,
        "glosses": 0,
    }
    client.post(url, {"sentences": 1})
    work()
    assert list(project.documents.all()) == [kept]
    for name in ("Flood", "Floods"):
        assert Project.objects.exists()
        client.post(reverse("confirm-delete-project", args=[project.pk]), {"name": name})
        work()
    assert not Project.objects.exists()


def test_work_that_is_saved_after_the_lead_confirmed_stops_the_deletion(project, lead, asha):
    upload(project, "wrong.csv", WRONG)
    deletion.delete_upload(project.uploads.get(), lead)
    mark(asha, project.documents.get(name="n3"), ("Asha", "PER"), done=[])
    job = finished(project.jobs.get(kind=JobKind.DELETE))
    assert (job.state, job.message[:57]) == ("failed", "asha has worked on “n3” meanwhile. Nothing was deleted. D")
    assert len(document_names(project)) == 4


def test_a_deletion_that_is_under_way_stops_at_new_work(project, lead, asha, monkeypatch):
    upload(project, "wrong.csv", WRONG)
    deletion.delete_upload(project.uploads.get(), lead)
    job, last = project.jobs.get(kind=JobKind.DELETE), project.documents.get(name="oops")
    monkeypatch.setattr(delete_job, "BATCH_DOCUMENTS", 2)
    monkeypatch.setattr(runs.Run, "progress", lambda run, stage, done, total: done and mark(asha, last, done=[0]))
    tasks.claim_and_run(job.pk)
    job.refresh_from_db()
    assert "The deleting stopped after 2 documents." in job.message
    assert document_names(project) == ["n3", "oops"]


@pytest.mark.parametrize("doomed", ["upload", "project"])
def test_work_that_the_delete_page_did_not_show_brings_the_page_back(client, project, lead, asha, doomed):
    document = add_text(project, "Ali yuko.")
    url = reverse(f"delete-{doomed}", args=[getattr(document, doomed).pk])
    client.force_login(lead)

    def form(page):
        return {**page.context["at_stake"], "last_edit": page.context.get("last_edit", 0), "name": project.name}

    shown = client.get(url)
    edit(asha, document, ("span:4-8", "rejected"))
    again = client.post(f"{url}confirm/", form(shown))
    work()
    assert (project.documents.exists(), "Nothing was deleted." in again.text) == (True, True)
    client.post(f"{url}confirm/", form(again))
    work()
    assert not project.documents.exists()
