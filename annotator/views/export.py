"""The Export tab: asking for a corpus or a project archive, and the files made so far."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from annotator.forms.base import SearchForm, checked
from annotator.forms.exports import ExportForm
from annotator.job_kinds import JobKind
from annotator.models import Project, Role
from annotator.services import access, corpus
from annotator.services.exports import exports
from annotator.services.schedule import status
from annotator.views.base import page_of, render_live_tab, user_of
from edl_core.errors import EdlError
from edl_core.formats import WRITERS

EXPORTS_PER_PAGE = 10


@require_safe
def export_page(request: HttpRequest, pk: int) -> HttpResponse:
    return _render(request, access.get_project(request.user, pk, Role.LEAD), ExportForm())


def _render(request: HttpRequest, project: Project, form: ExportForm) -> HttpResponse:
    query = SearchForm(request.GET).values()["q"]
    matching = project.exports.filter(title__icontains=query).defer("card")
    context = {
        "q": query,
        "page": page_of(request, matching, EXPORTS_PER_PAGE),
        "form": form,
        "sources": lambda: exports.sources(project),
        "writers": WRITERS,
        "silver_rule": corpus.RULE,
    }
    return render_live_tab(request, project, "export", context, status.jobs_to_show(project, JobKind.EXPORT))


@require_POST
def export_corpus(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.LEAD)
    form = ExportForm(request.POST)
    try:
        exports.request_export(project, user_of(request), **checked(form))
    except EdlError as refusal:
        messages.error(request, str(refusal))
        return _render(request, project, form)
    return redirect("export", pk)


@require_POST
def export_archive(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.LEAD)
    exports.request_export(project, user_of(request), format=exports.ARCHIVE)
    return redirect("export", pk)
