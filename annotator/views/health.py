"""For load balancers and monitors. Neither needs a login, so neither says more than what is down."""

import shutil

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError, InterfaceError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse

from annotator.job_kinds import QUEUES
from annotator.services.jobs import workers

MIN_FREE_BYTES = 200_000_000


def _has_database() -> bool:
    try:
        connection.cursor().execute("SELECT 1")
    except (DatabaseError, InterfaceError):
        return False
    return True


@login_not_required
def web(request: HttpRequest) -> HttpResponse:
    """Whether this process can save edits."""
    is_up = _has_database()
    return HttpResponse("ok" if is_up else "no database", "text/plain", status=200 if is_up else 503)


@login_not_required
def everything(request: HttpRequest) -> HttpResponse:
    checks = {"database": _has_database(), "broker": workers.broker_answers()}
    checks["disk"] = shutil.disk_usage(settings.DATA_FOLDER).free > MIN_FREE_BYTES
    alive = workers.live_queues() if checks["database"] else set()
    checks |= {f"{queue} worker": queue in alive for queue in QUEUES}
    return JsonResponse(checks, status=200 if all(checks.values()) else 503)
