"""The action of the Activity list, which several tabs show."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from annotator.models import Job, Role
from annotator.services import access
from annotator.services.jobs import runs
from annotator.views.base import back_to_referrer


@require_POST
def cancel(request: HttpRequest, pk: int) -> HttpResponse:
    runs.cancel(access.get_row(Job, request.user, pk, Role.LEAD))
    return back_to_referrer(request)
