"""The page of exports."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from annotator.job_kinds import JobKind
from annotator.models import Role
from annotator.serializers import inputs
from annotator.services import access, corpus
from annotator.services.exports import exports
from annotator.services.schedule import status
from annotator.views.base import asked, live_page, page_of, posted, user_of
from edl_core.formats import WRITERS


def export(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.LEAD)
    if request.method == "POST":
        exports.request_export(project, user_of(request), **posted(inputs.NewExport, request))
        return redirect("export", pk)
    wanted, shown = asked(inputs.Query, request), status.jobs_to_show(project, JobKind.EXPORT)
    page = page_of(request, project.exports.filter(title__icontains=wanted["q"]).defer("card"), 10)
    told = {"sources": lambda: exports.sources(project), "writers": WRITERS, "rule": corpus.RULE}
    return live_page(request, "export", project, shown, page=page, **told, **wanted)
