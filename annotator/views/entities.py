"""The entities in use with their mentions, and the project's knowledge base."""

from functools import cache
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from annotator.models import Job, Role, Upload
from annotator.services import access, entities, inputs, knowledge, links, status, uploads
from annotator.services.lines import line_around
from annotator.services.reading import reader_for
from annotator.views.base import asked, live_page, number, page_of, posted, project_page, user_of
from annotator.views.middleware import go_back
from edl_core.errors import EdlError
from edl_core.kb.sources.names import wikidata_query
from edl_core.text import is_nil


def entity_list(request: HttpRequest, pk: int) -> HttpResponse:
    project, user = access.get_project(request.user, pk), user_of(request)
    if request.method == "POST":
        if number(request, "undo"):
            entities.undo(get_object_or_404(project.relinks, pk=number(request, "undo")), user)
        elif "decline" in request.POST:
            entities.decline_offer(project, user, **posted(inputs.Link, request))
        else:
            messages.success(request, f"{entities.move(project, user, **posted(inputs.Move, request)).label}.")
        return go_back(request)
    wanted, reader = asked(inputs.LinkFilter, request), reader_for(project, project.lang)
    page = page_of(request, entities.listing(project, user, **wanted))
    rows = [own | {"roman": reader.roman(own["written"])} for own in entities.described(project, list(page))]
    told = {"kinds": entities.KINDS.items(), "history": entities.history(project, user).defer("places")[:5]}
    has_offers = entities.listing(project, user, kind="offered").exists()
    return project_page(request, "entities", project, page=page, rows=rows, has_offers=has_offers, **told, **wanted)


def entity(request: HttpRequest, pk: int) -> HttpResponse:
    project, user, link = (
        access.get_project(request.user, pk),
        user_of(request),
        request.GET.get("link", "").replace("\0", ""),
    )
    if request.method == "POST" and "name" in request.POST:
        entities.rename(project, user, **posted(inputs.LinkName, request))
        return go_back(request)
    if request.method == "POST":
        given = posted(inputs.Move, request)
        if given["to"] == "NIL+" and not given["only"] and is_nil(given["link"]):
            raise EdlError("Tick the mentions that are somebody or something else, and then split them off.")
        done = entities.move(project, user, **given)
        messages.success(request, f"{done.label}. The list of entities can undo it.")
        stays = entities.mentions_of(project, user, done.source).exists()
        return redirect(f"{reverse('entity', args=[pk])}?{urlencode({'link': done.source if stays else done.target})}")
    if request.headers.get("HX-Request"):
        q = asked(inputs.Query, request)["q"]
        found = [own for own in links.search(project, q) if own["id"] != link] if q else []
        return render(request, "parts/targets.html", {"found": found, "q": q})
    page, reader = (
        page_of(request, entities.mentions_of(project, user, link), 30),
        cache(lambda lang: reader_for(project, lang)),
    )
    if not link or not page.object_list:
        return redirect("entities", pk)
    (about,) = entities.described(project, [{"link": link, "mentions": page.paginator.count, "first": page[0].pk}])
    rows = [(m, line_around(m.layer.document, m.start, m.end, reader(m.layer.document.lang))) for m in page]
    can_name = is_nil(link) or project.added.filter(link=link).exists()
    told = {"about": about, "is_nil": is_nil(link), "can_name": can_name, "tab_name": "entities"}
    return project_page(request, "entity", project, page=page, rows=rows, **told)


def knowledge_base(request: HttpRequest, pk: int) -> HttpResponse:
    project, user = access.get_project(request.user, pk, Role.LEAD), user_of(request)
    if request.method == "POST":
        if request.FILES:
            languages = [own for own in request.POST.get("languages", "").split(",") if own.strip()]
            given = posted(inputs.NewKnowledgeBase, request, languages=languages)
            uploads.receive(project, user, Upload.Kind.KB, **given)
        elif number(request, "delete"):
            knowledge.delete(user, number(request, "delete"))
        elif "kb" in request.POST:
            knowledge.request_switch(project, user, number(request, "kb") or None)
        return redirect("kb", pk)
    return live_page(
        request,
        "kb",
        project,
        status.jobs_to_show(project, Job.Kind.KB),
        project.kb_id,
        kb=lambda: knowledge.kb_if_built(project),
        added=project.added.count,
        page=page_of(request, knowledge.available_to(user).exclude(pk=project.kb_id or 0), 10),
        query=wikidata_query(project.lang),
    )
