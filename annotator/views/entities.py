"""The entities in use, with their mentions."""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from annotator.services import access, clusters, entities, inputs, links
from annotator.services.lines import line_around
from annotator.services.reading import reader_for, readers_for
from annotator.views.base import asked, go_back, number, page_of, posted, project_page, user_of
from edl_core.errors import EdlError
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
    project, user = access.get_project(request.user, pk), user_of(request)
    link = request.GET.get("link", "").replace("\0", "")
    if request.method == "POST" and "name" in request.POST:
        entities.rename(project, user, **posted(inputs.LinkName, request))
        return go_back(request)
    if request.method == "POST":
        given = posted(inputs.Move, request)
        if given["to"] == clusters.NEW and not given["only"] and is_nil(given["link"]):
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
        readers_for(project),
    )
    if not link or not page.object_list:
        return redirect("entities", pk)
    (about,) = entities.described(project, [{"link": link, "mentions": page.paginator.count, "first": page[0].pk}])
    rows = [(m, line_around(m.layer.document, m.start, m.end, reader(m.layer.document.lang))) for m in page]
    can_name = is_nil(link) or project.added.filter(link=link).exists()
    told = {"about": about, "is_nil": is_nil(link), "can_name": can_name, "tab_name": "entities"}
    return project_page(request, "entity", project, page=page, rows=rows, **told)
