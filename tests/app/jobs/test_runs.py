from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.utils import timezone

from annotator import tasks
from annotator.job_kinds import JobKind
from annotator.models import Job
from annotator.services.imports import import_job, uploads
from annotator.services.jobs import runs, workers
from tests.app.steps import finished


@pytest.fixture
def job(project, lead):
    return uploads.receive(project, lead, "documents", [ContentFile(b"Habari", "a.txt")])


def go_quiet(job):
    Job.objects.filter(pk=job.pk).update(heard_at=timezone.now() - workers.STALE - timedelta(seconds=1))
    workers.sweep()
    job.refresh_from_db()


def test_a_doubled_message_runs_the_job_once(job):
    assert runs.Run.claim(job.pk) is not None
    assert runs.Run.claim(job.pk) is None


def test_jobs_of_one_kind_take_turns_and_identical_waiting_ones_merge(project, lead, job):
    second = uploads.receive(project, lead, "documents", [ContentFile(b"Pili", "b.txt")])
    first = runs.Run.claim(job.pk)
    assert runs.Run.claim(second.pk) is None
    first.finish()
    assert runs.Run.claim(second.pk) is not None
    assert runs.enqueue(JobKind.SUGGEST, project) == runs.enqueue(JobKind.SUGGEST, project)


def test_a_frozen_run_is_replaced_and_cannot_publish_when_it_wakes(project, job):
    frozen = runs.Run.claim(job.pk)
    go_quiet(job)
    assert job.state == Job.State.QUEUED
    with pytest.raises(runs.Lost):
        import_job.run_import(frozen)
    assert not project.documents.exists()
    assert finished(job).message == "Added 1 document."


def test_a_job_that_keeps_killing_its_worker_fails_with_advice(job):
    for _ in range(workers.MAX_ATTEMPTS):
        runs.Run.claim(job.pk)
        go_quiet(job)
    assert (job.state, "Check its memory" in job.message) == (Job.State.FAILED, True)


def test_a_cancelled_job_publishes_nothing(job):
    run = runs.Run.claim(job.pk)
    runs.cancel(job)
    with pytest.raises(runs.Lost), run.publishing():
        pytest.fail("it published")
    assert finished(job).state == Job.State.CANCELLED


def test_a_lost_file_fails_its_job_and_no_other(project, job):
    (project.uploads.get().folder / "0").unlink()
    tasks.claim_and_run(job.pk)
    job.refresh_from_db()
    assert (job.state, job.message.startswith("a.txt: is no longer")) == (Job.State.FAILED, True)
