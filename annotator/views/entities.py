"""The entities in use, with their mentions."""

from urllib.parse import urlencode

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from annotator.models import Project, Relink
from annotator.serializers import inputs
from annotator.services import access
from annotator.services.linking import candidates, nil_clusters, relinking
from annotator.services.reading.context_lines import line_around
from annotator.services.reading.readers import reader_for, readers_within
from annotator.views.base import asked, go_back, number, page_of, posted, project_page, user_of
from edl_core.errors import EdlError
from edl_core.text import is_nil

CHANGES_A_PAGE = 10


def _kb_switches(request: HttpRequest) -> int | None:
    """The project's, when the form's ids were read."""
    return number(request, "kb_switches") if "kb_switches" in request.POST else None


def _change(request: HttpRequest, project: Project) -> Relink:
    user = user_of(request)
    if number(request, "undo"):
        return relinking.undo(get_object_or_404(project.relinks, pk=number(request, "undo")), user)
    if "decline" in request.POST:
        return relinking.decline_offer(project, user, **posted(inputs.Link, request), kb_switches=_kb_switches(request))
    return relinking.move(project, user, **posted(inputs.Move, request), kb_switches=_kb_switches(request))


def entity_list(request: HttpRequest, pk: int) -> HttpResponse:
    project, user = access.get_project(request.user, pk), user_of(request)
    if request.method == "POST":
        messages.success(request, f"{_change(request, project).label}.")
        return go_back(request)
    wanted, reader = asked(inputs.LinkFilter, request), reader_for(project, project.lang)
    page = page_of(request, relinking.listing(project, user, **wanted))
    rows = [own | {"roman": reader.roman(own["written"])} for own in relinking.described(project, list(page))]
    changes = Paginator(relinking.history(project, user).defer("places"), CHANGES_A_PAGE)
    told = {"kinds": relinking.KINDS.items(), "history": changes.get_page(request.GET.get("changes"))}
    has_offers = relinking.listing(project, user, kind="offered").exists()
    return project_page(request, "entities", project, page=page, rows=rows, has_offers=has_offers, **told, **wanted)


def entity(request: HttpRequest, pk: int) -> HttpResponse:
    project, user = access.get_project(request.user, pk), user_of(request)
    link = request.GET.get("link", "").replace("\0", "")
    if request.method == "POST" and "name" in request.POST:
        given = posted(inputs.LinkName, request)
        if renamed := relinking.rename(project, user, **given, kb_switches=_kb_switches(request)):
            messages.success(request, f"{renamed.label}. The list of entities can undo it.")
        return go_back(request)
    if request.method == "POST":
        given = posted(inputs.Move, request)
        if given["to"] == nil_clusters.NEW and not given["only"] and is_nil(given["link"]):
            raise EdlError("Tick the mentions that are somebody or something else, and then split them off.")
        done = relinking.move(project, user, **given, kb_switches=_kb_switches(request))
        messages.success(request, f"{done.label}. The list of entities can undo it.")
        stays = relinking.mentions_of(project, user, done.source).exists()
        return redirect(f"{reverse('entity', args=[pk])}?{urlencode({'link': done.source if stays else done.target})}")
    if request.headers.get("HX-Request"):
        q = asked(inputs.Query, request)["q"]
        found = (
            [own for own in candidates.search(relinking.in_sight_of(project, user), q) if own["id"] != link]
            if q
            else []
        )
        return render(request, "parts/targets.html", {"found": found, "q": q})
    page, reader = (
        page_of(request, relinking.mentions_of(project, user, link), 30),
        readers_within(relinking.in_sight_of(project, user)),
    )
    if not link or not page.object_list:
        return redirect("entities", pk)
    (about,) = relinking.described(project, [{"link": link, "mentions": page.paginator.count, "first": page[0].pk}])
    rows = [(m, line_around(m.layer.document, m.start, m.end, reader(m.layer.document.lang))) for m in page]
    can_name = is_nil(link) or project.added.filter(link=link).exists()
    told = {"about": about, "is_nil": is_nil(link), "can_name": can_name, "tab_name": "entities"}
    return project_page(request, "entity", project, page=page, rows=rows, **told)
