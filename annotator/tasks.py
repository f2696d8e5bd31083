"""The worker's side of the Job protocol (see services/jobs.py)."""

import logging
import os
import socket
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count

from django.conf import settings
from django.db import close_old_connections, connection

from annotator.celery import RUN_JOB, app
from annotator.models import Job
from annotator.services import exports, importing, jobs, learning, reading, suggesting
from edl_core.errors import EdlError

WORK: dict[str, Callable[[jobs.Run], None]] = {
    Job.Kind.WARM_UP: suggesting.run_warm_up,
    Job.Kind.IMPORT: importing.run_import,
    Job.Kind.STUDY: reading.run_study,
    Job.Kind.SUGGEST: suggesting.run_suggest,
    Job.Kind.PRIME: suggesting.run_prime,
    Job.Kind.TRANSLATE: suggesting.run_translate,
    Job.Kind.TRAIN: learning.run_train,
    Job.Kind.EXPORT: exports.run_export,
}

logger = logging.getLogger(__name__)
running: set[jobs.Run] = set()


@app.task(name=RUN_JOB)
def run_job(job_id: int) -> None:
    try:
        work_on(job_id)
    finally:
        connection.close()


def work_on(job_id: int) -> None:
    run = jobs.Run.claim(job_id)
    if run is None:
        return
    running.add(run)
    try:
        with suppress(jobs.Lost):
            _attempt(run)
    finally:
        running.discard(run)


def _attempt(run: jobs.Run) -> None:
    try:
        WORK[run.job.kind](run)
    except jobs.Lost:
        raise
    except EdlError as error:
        run.finish(str(error), state=Job.State.FAILED)
    except OSError as error:
        logger.exception("Job %s failed", run.job.pk)
        run.finish(
            f"The data folder could not be used ({error.strerror}). Check its disk, then try again.",
            state=Job.State.FAILED,
        )
    except Exception:
        logger.exception("Job %s failed", run.job.pk)
        run.finish(
            f"Something unexpected went wrong. Try again; the worker's log has the details under job {run.job.pk}.",
            state=Job.State.FAILED,
        )
    else:
        run.finish()  # does nothing if the work has finished the job itself


def keep_watch() -> None:
    """Runs beside the jobs for as long as the worker lives."""
    name = f"{socket.gethostname()}:{os.getpid()}"
    for beat in count():
        try:
            close_old_connections()
            jobs.heartbeat(name, list(running))
            if beat % 5 == 0:
                jobs.sweep(resend_all=beat == 0)
                _purge_embedded_broker()
        except Exception:
            logger.warning("The worker could not report to the database, and will try again.", exc_info=True)
        time.sleep(jobs.BEAT.total_seconds())


def _purge_embedded_broker() -> None:
    """Celery's SQLite transport keeps every message that it has delivered."""
    if settings.EMBEDDED_BROKER:
        with closing(sqlite3.connect(settings.BROKER_FILE)) as db, db:
            db.execute("DELETE FROM kombu_message WHERE NOT visible")
