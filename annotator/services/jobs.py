"""The Job protocol. The row is the truth, and a message is only a nudge: it may be lost, late or doubled.

A run claims its job with a conditional UPDATE and a token, keeps a heartbeat, and publishes only while the
token still holds. The sweep puts jobs that have gone quiet back in the queue.
"""

import logging
import time
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from annotator.celery import RUN_JOB, app
from annotator.models import Job, Project, Worker

BEAT = timedelta(seconds=2)
STALE = timedelta(seconds=30)
MAX_ATTEMPTS = 3
MAX_PROBLEMS = 100
QUICK, SLOW = "quick", "slow"
_SLOW_KINDS = (Job.Kind.TRAIN, Job.Kind.PRIME, Job.Kind.TRANSLATE)

logger = logging.getLogger(__name__)


class Lost(Exception):
    """The job was cancelled or given to another run, so this one must stop and publish nothing."""


def enqueue(kind: str, project: Project | None, user: User | None = None, subject: str = "", **params: object) -> Job:
    """Queue a job, unless one just like it is still waiting."""
    for waiting in Job.objects.filter(project=project, kind=kind, state=Job.State.QUEUED, subject=subject):
        if waiting.params == params:
            return waiting
    job = Job.objects.create(
        project=project, user=user, kind=kind, subject=subject, params=params, heard_at=timezone.now()
    )
    transaction.on_commit(partial(_send, job))
    return job


def _send(job: Job) -> None:
    try:
        app.send_task(RUN_JOB, [job.pk], queue=SLOW if job.kind in _SLOW_KINDS else QUICK)
    except Exception:  # each broker raises its own kinds
        logger.warning("The broker did not take job %s. It will be sent again.", job.pk, exc_info=True)


def cancel(job: Job) -> None:
    Job.objects.filter(pk=job.pk, state__in=Job.ACTIVE).update(state=Job.State.CANCELLED, token=None)
    _follow_up(job)


def _follow_up(job: Job) -> None:
    """Jobs of one kind take turns within a project. However an import ends, what it brought needs glosses."""
    if job.kind == Job.Kind.IMPORT:
        enqueue(Job.Kind.STUDY, job.project)
    if waiting := Job.objects.filter(project=job.project_id, kind=job.kind, state=Job.State.QUEUED).last():
        transaction.on_commit(partial(_send, waiting))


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
        return Project.objects.get(jobs=self.job)

    def _row(self) -> QuerySet[Job]:
        return Job.objects.filter(pk=self.job.pk, token=self.job.token)

    def _update(self, **fields: object) -> None:
        if not self._row().update(heard_at=timezone.now(), **fields):
            raise Lost

    def progress(self, stage: str, done: int, total: int) -> None:
        if time.monotonic() - self._reported > 0.5:
            self._update(stage=stage, done=done, total=total)
            self._reported = time.monotonic()

    @contextmanager
    def publishing(self) -> Iterator[None]:
        """A transaction that happens only if this run still holds the job."""
        with transaction.atomic():
            self._update()
            yield

    def finish(self, message: str = "", problems: Iterable[object] = (), state: str = Job.State.DONE) -> None:
        """Call it inside the last `publishing` block, so that the result and the end land together."""
        listed = [str(problem) for problem in problems]
        if len(listed) > MAX_PROBLEMS:
            listed[MAX_PROBLEMS:] = [f"... and {len(listed) - MAX_PROBLEMS:,} more."]
        self._update(state=state, token=None, stage="", message=message, problems=listed)
        _follow_up(self.job)

    def release(self) -> None:
        """Hand the job back untried, because the worker is stopping."""
        self._row().update(state=Job.State.QUEUED, token=None, attempts=F("attempts") - 1)


def heartbeat(worker: str, runs: Iterable[Run]) -> None:
    now = timezone.now()
    with transaction.atomic():
        Worker.objects.update_or_create(name=worker, defaults={"heard_at": now})
        Job.objects.filter(token__in=[run.job.token for run in runs]).update(heard_at=now)


def worker_is_alive() -> bool:
    return Worker.objects.filter(heard_at__gt=timezone.now() - 4 * BEAT).exists()


def sweep(resend_all: bool = False) -> None:
    """Requeue jobs whose worker died, resend those whose message was lost, and forget old routine ones."""
    now = timezone.now()
    dead = Job.objects.filter(state=Job.State.RUNNING, heard_at__lt=now - STALE)
    message = "The worker stopped each time that it ran this. Check its memory and its log, then try again."
    dead.filter(attempts__gte=MAX_ATTEMPTS).update(state=Job.State.FAILED, token=None, message=message)
    dead.update(state=Job.State.QUEUED, token=None)
    waiting = Job.objects.filter(state=Job.State.QUEUED, heard_at__lte=now if resend_all else now - STALE)
    for job in waiting.order_by("pk")[:100]:
        waiting.filter(pk=job.pk).update(heard_at=timezone.now())
        _send(job)
    Job.objects.filter(user=None, heard_at__lt=now - timedelta(days=1)).exclude(state__in=Job.ACTIVE).delete()
    Worker.objects.filter(heard_at__lt=now - timedelta(days=1)).delete()


def recent_failure(project: Project, kind: str, within: timedelta) -> Job | None:
    """The last job of a kind to end, if it failed or was cancelled lately: the app does not restart it at once."""
    last = project.jobs.filter(kind=kind).exclude(state__in=Job.ACTIVE).first()
    return last if last and last.state != Job.State.DONE and last.heard_at > timezone.now() - within else None
