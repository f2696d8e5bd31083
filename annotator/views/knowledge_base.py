"""The Knowledge base tab: building a KB, and choosing among those that are built."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from annotator.forms.base import checked
from annotator.forms.knowledge_bases import DeleteKnowledgeBaseForm, KnowledgeBaseChoice, NewKnowledgeBaseForm
from annotator.job_kinds import JobKind
from annotator.models import Project, Role, Upload
from annotator.services import access
from annotator.services.imports import uploads
from annotator.services.kb import knowledge_bases
from annotator.services.schedule import status
from annotator.views.base import page_of, render_live_tab, user_of
from edl_core.errors import EdlError
from edl_core.kb.sources.names import wikidata_query

KBS_PER_PAGE = 10
TYPES_LISTED = 6


@require_safe
def knowledge_base_page(request: HttpRequest, pk: int) -> HttpResponse:
    return _render(request, access.get_project(request.user, pk, Role.LEAD), NewKnowledgeBaseForm())


def _render(request: HttpRequest, project: Project, form: NewKnowledgeBaseForm) -> HttpResponse:
    others = knowledge_bases.available_to(request.user)
    if project.kb_id:
        others = others.exclude(pk=project.kb_id)
    context = {
        "kb": lambda: knowledge_bases.kb_if_built(project),
        "added": project.added.filter(is_dormant=False).count,
        "page": page_of(request, others, KBS_PER_PAGE),
        "types_listed": TYPES_LISTED,
        "form": form,
        "wikidata_query": wikidata_query(project.lang),
    }
    jobs = status.jobs_to_show(project, JobKind.KB)
    return render_live_tab(
        request, project, "knowledge-base", context, jobs, watched=project.kb_id, template="knowledge_base"
    )


@require_POST
def build(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.LEAD)
    form = NewKnowledgeBaseForm(request.POST, request.FILES)
    try:
        uploads.receive(project, user_of(request), Upload.Kind.KB, **checked(form))
    except EdlError as refusal:
        messages.error(request, str(refusal))
        return _render(request, project, form)
    return redirect("knowledge-base", pk)


@require_POST
def switch(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.LEAD)
    knowledge_bases.request_switch(project, user_of(request), **checked(KnowledgeBaseChoice(request.POST)))
    return redirect("knowledge-base", pk)


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    """A KB belongs to no project, so the service checks that it is the person's."""
    project = access.get_project(request.user, pk, Role.LEAD)
    knowledge_bases.delete(user_of(request), **checked(DeleteKnowledgeBaseForm(request.POST)))
    return redirect("knowledge-base", project.pk)
