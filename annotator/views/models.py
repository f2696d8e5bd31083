from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from annotator.models import Job, ModelVersion, Project
from annotator.services import access, borrowing, training
from annotator.views.base import live_page, page_of, posted, user_of
from annotator.views.forms import ModelsForm
from edl_core.tagging.settings import PRESET_PURPOSES


def model_list(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, lead=True)
    if request.method == "POST":
        given = posted(ModelsForm, request)
        if given["pin"]:
            training.pin(get_object_or_404(project.models, pk=given["pin"]))
        elif "borrow" in request.POST:
            projects, corpora = (
                [int(pk) for pk in request.POST.getlist(n) if pk.isdecimal()] for n in ("project", "corpus")
            )
            borrowing.set_sources(project, user_of(request), projects, corpora)
            messages.success(request, "Saved. The next model learns from these.")
        elif "unpin" in request.POST:
            training.unpin(project)
        else:
            training.request_training(project, user_of(request), given["preset"] or "quick")
        return redirect("models", pk)
    versions = project.models.defer("revisions")
    return live_page(
        request,
        "models",
        project,
        Job.Kind.TRAIN,
        page=page_of(request, versions),
        lenders=lambda: _lenders(request, project),
        corpora=borrowing.corpora_of(project),
        presets=PRESET_PURPOSES,
        curve=lambda: _curve(list(versions.filter(scores__isnull=False).order_by("sentences", "number"))),
    )


def _lenders(request: HttpRequest, project: Project) -> list[tuple[int, str, bool]]:
    """The projects that are or could be borrowed from: id, name, and whether it is."""
    lending = set(borrowing.loans_to(project).values_list("source", flat=True))
    own = {other.pk: other.name for other in access.projects_of(request.user, lead=True).exclude(pk=project.pk)}
    return [(pk, own.get(pk, "Another lead’s project"), pk in lending) for pk in sorted(lending | own.keys())]


def _curve(versions: Sequence[ModelVersion]) -> dict[str, Any] | None:
    """F1 against the sentences learned from, in the coordinates of the template's 640 by 220 plot."""
    if not versions:
        return None
    most = max(version.sentences for version in versions)
    points = [
        {
            "version": v,
            "x": round(50 + 570 * v.sentences / most),
            "y": round(180 - 170 * v.scores["all"]["fscore"]),
        }
        for v in versions
        if v.scores
    ]
    return {
        "points": points,
        "x_ticks": [(50 + 570 * step // 4, most * step // 4) for step in range(5)],
        "y_ticks": [(180 - 170 * percent // 100, percent) for percent in range(0, 101, 25)],
    }
