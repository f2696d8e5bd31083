"""The project's knowledge base: building one, and choosing among them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from annotator.job_kinds import JobKind
from annotator.models import Role, Upload
from annotator.serializers import inputs
from annotator.services import access
from annotator.services.imports import uploads
from annotator.services.kb import knowledge_bases
from annotator.services.schedule import status
from annotator.views.base import live_page, number, page_of, posted, user_of
from edl_core.kb.sources.names import wikidata_query


def knowledge_base(request: HttpRequest, pk: int) -> HttpResponse:
    project, user = access.get_project(request.user, pk, Role.LEAD), user_of(request)
    if request.method == "POST":
        if request.FILES:
            languages = [own for own in request.POST.get("languages", "").split(",") if own.strip()]
            given = posted(inputs.NewKnowledgeBase, request, languages=languages)
            uploads.receive(project, user, Upload.Kind.KB, **given)
        elif number(request, "delete"):
            knowledge_bases.delete(user, number(request, "delete"))
        elif "kb" in request.POST:
            knowledge_bases.request_switch(project, user, number(request, "kb") or None)
        return redirect("kb", pk)
    return live_page(
        request,
        "kb",
        project,
        status.jobs_to_show(project, JobKind.KB),
        project.kb_id,
        kb=lambda: knowledge_bases.kb_if_built(project),
        added=project.added.filter(is_dormant=False).count,
        page=page_of(request, knowledge_bases.available_to(user).exclude(pk=project.kb_id or 0), 10),
        query=wikidata_query(project.lang),
    )
