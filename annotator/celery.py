"""Celery carries only a job's id. The Job row holds the rest; see services/jobs/runs.py."""

from celery import Celery
from django.conf import settings

RUN_JOB = "annotator.run_job"
SOCKET_TIMEOUT_SECONDS = 10
CONNECT_TIMEOUT_SECONDS = 2

app = Celery("chinese_room", broker=settings.CELERY_BROKER_URL)
app.conf.update(
    task_ignore_result=True,
    task_publish_retry=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    worker_prefetch_multiplier=1,
    worker_cancel_long_running_tasks_on_connection_loss=True,  # none is acknowledged late; unset, Celery warns
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
)
if settings.EMBEDDED_BROKER:
    app.conf.update(broker_transport="annotator.broker:Transport")
else:
    app.conf.update(
        worker_disable_prefetch=True,
        broker_transport_options={
            "socket_timeout": SOCKET_TIMEOUT_SECONDS,
            "socket_connect_timeout": CONNECT_TIMEOUT_SECONDS,
            "max_retries": 0,
        },
    )
