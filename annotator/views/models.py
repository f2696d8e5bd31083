from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from annotator.job_kinds import JobKind
from annotator.models import Project, Role
from annotator.serializers import inputs
from annotator.services import access
from annotator.services.schedule import retraining, status
from annotator.services.training import borrowing, versions
from annotator.views import plots
from annotator.views.base import live_page, number, page_of, posted, user_of
from edl_core.tagging.settings import PRESET_PURPOSES


def model_list(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.LEAD)
    if request.method == "POST":
        if number(request, "pin"):
            versions.pin(get_object_or_404(project.models, pk=number(request, "pin")))
        elif "borrow" in request.POST:
            borrowing.set_lenders(project, user_of(request), **posted(inputs.Lenders, request))
            messages.success(request, "Saved. The next model learns from these.")
        elif "unpin" in request.POST:
            versions.unpin(project)
        else:
            retraining.request_training(project, user_of(request), **posted(inputs.Training, request))
        return redirect("models", pk)
    return live_page(
        request,
        "models",
        project,
        status.jobs_to_show(project, JobKind.TRAIN),
        project.live_model_id,
        page=page_of(request, project.models.defer("revisions"), 20),
        lenders=lambda: _lenders(request, project),
        corpora=borrowing.corpora_of(project),
        presets=PRESET_PURPOSES,
        curve=lambda: plots.learning_curve(project),
    )


def _lenders(request: HttpRequest, project: Project) -> list[tuple[int, str, bool]]:
    """The projects that are or could be borrowed from: id, name, and whether it is."""
    lending = set(borrowing.loans_to(project).values_list("source", flat=True))
    own = {other.pk: other.name for other in access.projects_of(request.user, Role.LEAD).exclude(pk=project.pk)}
    return [(pk, own.get(pk, "Another lead’s project"), pk in lending) for pk in sorted(lending | own.keys())]
