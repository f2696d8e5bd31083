"""The Job protocol. The row is the truth, and a message is only a nudge: it may be lost, late or doubled.

A run claims its job with a conditional UPDATE and a token, keeps a heartbeat, and publishes only while the
token still holds. The sweep (workers.py) puts jobs that have gone quiet back in the queue.
"""

import logging
import time
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import timedelta
from functools import partial

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from annotator.celery import RUN_JOB, app
from annotator.job_kinds import JobKind
from annotator.models import Job, Project
from annotator.services import locks

SUBJECT_LENGTH = 255
STAGE_LENGTH = 100
PROGRESS_SECONDS = 0.5
"""Progress is written no more often than this."""

logger = logging.getLogger(__name__)


class Lost(Exception):
    """The job was cancelled or given to another run, so this one must stop and publish nothing."""


def enqueue(kind: str, project: Project | None, user: User | None = None, subject: str = "", **params: object) -> Job:
    """Queue a job, unless one just like it is still waiting."""
    fields = {"project": project, "user": user, "kind": kind, "subject": subject[:SUBJECT_LENGTH]}
    for waiting in Job.objects.filter(state=Job.State.QUEUED, **fields):
        if waiting.params == params:
            return waiting
    job = Job.objects.create(params=params, heard_at=timezone.now(), **fields)
    transaction.on_commit(partial(send, job))
    return job


def send(*queued: Job) -> None:
    try:
        for job in queued:
            app.send_task(RUN_JOB, [job.pk], queue=JobKind(job.kind).queue)
    except Exception as error:  # each broker raises its own kinds
        logger.warning("The broker did not take job %s, which will be sent again: %s", queued[0].pk, error)


def cancel(job: Job) -> bool:
    """Returns False if it had ended already."""
    with locks.changing(job.project_id):
        if not Job.objects.filter(pk=job.pk, state__in=Job.ACTIVE).update(state=Job.State.CANCELLED, token=None):
            return False
        follow_up(job, Job.State.CANCELLED, "One of its parts was cancelled.")
    return True


def follow_up(job: Job, state: str, message: str) -> None:
    """What a job's end means for its parts, for the job that waits for it, and for the next of its kind."""
    job.parts.filter(state__in=Job.ACTIVE).update(state=Job.State.CANCELLED, token=None)
    if job.parent:
        _report_to(job.parent, state, message)
    if job.kind == JobKind.IMPORT:  # however it ends, what it brought needs glosses
        enqueue(JobKind.GLOSSARY, job.project)
    waiting = Job.objects.filter(project=job.project_id, kind=job.kind, state=Job.State.QUEUED)
    if not JobKind(job.kind).is_side_by_side and (first := waiting.last()):
        transaction.on_commit(partial(send, first))


def _report_to(parent: Job, state: str, message: str) -> None:
    """One of its parts has ended. It fails with the first that fails, and is queued again after the last."""
    if_waiting = Job.objects.filter(pk=parent.pk, state=Job.State.WAITING)
    if state != Job.State.DONE:
        if if_waiting.update(state=Job.State.FAILED, message=message):
            follow_up(parent, Job.State.FAILED, message)
        return
    if_waiting.update(done=F("done") + 1)
    if if_waiting.filter(done=F("total")).update(state=Job.State.QUEUED):
        transaction.on_commit(partial(send, parent))


class Run:
    """One attempt at a job."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._reported = 0.0

    @classmethod
    def claim(cls, job_id: int) -> "Run | None":
        token = uuid.uuid4()
        try:
            with transaction.atomic():
                Job.objects.filter(pk=job_id, state=Job.State.QUEUED).update(
                    state=Job.State.RUNNING, token=token, heard_at=timezone.now(), attempts=F("attempts") + 1
                )
        except IntegrityError:  # another of its kind is running, and will send this one when it ends
            return None
        job = Job.objects.filter(pk=job_id, token=token).first()
        return cls(job) if job else None

    @property
    def project(self) -> Project:
        """As it is now."""
        if project := Project.objects.filter(pk=self.job.project_id or 0).first():
            return project
        raise Lost

    def _row(self) -> QuerySet[Job]:
        return Job.objects.filter(pk=self.job.pk, token=self.job.token)

    def _update(self, **fields: object) -> None:
        if not self._row().update(heard_at=timezone.now(), **fields):
            raise Lost

    def progress(self, stage: str, done: int, total: int) -> None:
        if time.monotonic() - self._reported > PROGRESS_SECONDS:
            self._update(stage=stage[:STAGE_LENGTH], done=done, total=total)
            self._reported = time.monotonic()

    @contextmanager
    def publishing(self) -> Iterator[None]:
        """A transaction that has the project's lock, and happens only if this run still holds the job."""
        with locks.changing(self.job.project_id):
            self._update()
            yield

    @contextmanager
    def publishing_for(self, document_id: int) -> Iterator[None]:
        """The same for what belongs to one document alone, so that others' edits go on. Write its row first."""
        with locks.editing(document_id):
            self._update()
            yield

    def remember(self, **fields: object) -> None:
        """Keep in the row what a later attempt should start from."""
        self._update(**fields)
        vars(self.job).update(fields)

    def finish(self, message: str = "", problems: Iterable[str] = (), state: str = Job.State.DONE) -> None:
        """Call it inside the last `publishing` block, so that the result and the end land together."""
        with locks.changing(self.job.project_id):
            self._update(state=state, token=None, stage="", message=message, problems=list(problems))
            follow_up(self.job, state, message)

    def wait_for(self, kind: str, parts: Sequence[Mapping[str, object]], stage: str) -> None:
        """Fan out. This job is queued again when every part is done."""
        shared = {"project_id": self.job.project_id, "parent": self.job, "kind": kind, "heard_at": timezone.now()}
        with locks.changing(self.job.project_id):
            self._update(state=Job.State.WAITING, token=None, attempts=0, stage=stage, done=0, total=len(parts))
            queued = Job.objects.bulk_create(Job(params=params, **shared) for params in parts)
            transaction.on_commit(partial(send, *queued))

    def release(self) -> None:
        """Hand the job back untried, because the worker is stopping."""
        self._row().update(state=Job.State.QUEUED, token=None, attempts=F("attempts") - 1)


def recent_failure(project: Project, kind: str, within: timedelta) -> Job | None:
    """The last job of a kind to end, if it failed or was cancelled lately: the app does not restart it at once."""
    last = project.jobs.filter(kind=kind).exclude(state__in=Job.ACTIVE).first()
    if last is None or last.state == Job.State.DONE or last.heard_at <= timezone.now() - within:
        return None
    return last
