"""The Entities tab: the entities in use with the history of changes, and each entity's page of mentions."""

from urllib.parse import urlencode

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from annotator.forms.base import SearchForm, checked
from annotator.forms.entities import EntityChoice, EntityFilter, LinkForm, MergeForm, MoveForm, RenameForm
from annotator.models import Project, Relink
from annotator.services import access
from annotator.services.linking import candidates, entity_lists, link_counts, merges, nil_clusters, relinking
from annotator.services.reading import context_readings
from annotator.services.reading.context_lines import line_around
from annotator.services.reading.readers import reader_for, readers_within
from annotator.views.base import back_to, page_of, render_tab, user_of
from edl_core.errors import EdlError
from edl_core.text import is_nil

CHANGES_PER_PAGE = 10
MERGES_PER_PAGE = 5
MENTIONS_PER_PAGE = 30


@require_safe
def entities_page(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk)
    user = user_of(request)
    filters = EntityFilter(request.GET).values()
    page = page_of(request, entity_lists.listing(project, user, **filters))
    reader = reader_for(project, project.lang)

    def with_roman(entity: entity_lists.ListedLink) -> tuple[entity_lists.ListedLink, str]:
        return entity, reader.roman(entity["written"])

    entities = entity_lists.described(project, list(page))
    history = Paginator(relinking.history(project, user).defer("places"), CHANGES_PER_PAGE)
    is_comparing = merges.refresh(project)
    suggested = Paginator(entity_lists.suggested_merges(project, user), MERGES_PER_PAGE)
    merges_page = suggested.get_page(request.GET.get("merges"))
    listed_merges = entity_lists.described_merges(project, user, list(merges_page))
    context = {
        "counted_at": link_counts.refresh(project),
        "is_comparing": is_comparing,
        "merges_page": merges_page,
        "merges": [(merge, [with_roman(merge["source"]), with_roman(merge["target"])]) for merge in listed_merges],
        "page": page,
        "rows": list(map(with_roman, entities)),
        "has_offers": entity_lists.listing(project, user, kind="offered").exists(),
        "kinds": entity_lists.KINDS.items(),
        "history": history.get_page(request.GET.get("changes")),
        **filters,
    }
    return render_tab(request, project, "entities", context)


@require_POST
def accept_offer(request: HttpRequest, pk: int) -> HttpResponse:
    """The offer is of an entity, or of a merge with another cluster."""
    project = access.get_project(request.user, pk)
    change = relinking.move(project, user_of(request), **checked(MoveForm(request.POST)))
    messages.success(request, f"{change.label}. The list of changes, below, can undo it.")
    return back_to(request, "entities", project)


@require_POST
def decline_offer(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk)
    change = relinking.decline_offer(project, user_of(request), **checked(LinkForm(request.POST)))
    messages.success(request, f"{change.label}.")
    return back_to(request, "entities", project)


@require_POST
def decline_merge(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk)
    change = relinking.decline_merge(project, user_of(request), **checked(MergeForm(request.POST)))
    messages.success(request, f"{change.label}.")
    return back_to(request, "entities", project)


@require_POST
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    relink = access.get_row(Relink, request.user, pk)
    change = relinking.undo(relink, user_of(request))
    messages.success(request, f"{change.label}.")
    return back_to(request, "entities", relink.project)


@require_safe
def entity_page(request: HttpRequest, pk: int) -> HttpResponse:
    return _render_entity(request, access.get_project(request.user, pk))


def _render_entity(request: HttpRequest, project: Project, **refused: object) -> HttpResponse:
    """`refused` is the form to show again, under its name in the template."""
    user = user_of(request)
    link = EntityChoice(request.GET).values()["link"]
    if not link:
        return redirect("entities", project.pk)
    counts = entity_lists.counts_of(project, user, [link])
    if not counts:
        return redirect("entities", project.pk)
    (entity,) = entity_lists.described(project, counts)
    page = page_of(request, entity_lists.mentions_of(project, user, link), MENTIONS_PER_PAGE)
    reader_of = readers_within(entity_lists.in_sight_of(project, user))
    context_readings.look_up([mention.layer.document for mention in page])
    rows = []
    for mention in page:
        document = mention.layer.document
        line = line_around(document, mention.start, mention.end, reader_of(document.lang))
        rows.append((mention, line))
    context = {
        "page_address": reverse("entity", args=[project.pk]),
        "page": page,
        "rows": rows,
        "entity": entity,
        "is_nil": is_nil(link),
        "can_rename": is_nil(link) or project.added.filter(link=link).exists(),
        "rename_form": RenameForm(initial={"name": entity["name"]}),
        "move_form": MoveForm(),
        **refused,
    }
    return render_tab(request, project, "entities", context, template="entity")


@require_safe
def search_targets(request: HttpRequest, pk: int) -> HttpResponse:
    """The part of an entity's page that lists where its mentions could move. It is fetched as the person types."""
    project = access.get_project(request.user, pk)
    link = EntityChoice(request.GET).values()["link"]
    query = SearchForm(request.GET).values()["q"]
    targets = []
    if query:
        found = candidates.search(entity_lists.in_sight_of(project, user_of(request)), query)
        targets = [entity for entity in found if entity["id"] != link]
    has_good_target = any(target["is_good"] for target in targets)
    context = {"project": project, "targets": targets, "has_good_target": has_good_target, "q": query}
    return render(request, "parts/targets.html", context)


@require_POST
def rename(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk)
    form = RenameForm(request.POST)
    try:
        change = relinking.rename(project, user_of(request), **checked(form))
    except EdlError as refusal:
        messages.error(request, str(refusal))
        return _render_entity(request, project, rename_form=form)
    if change:
        messages.success(request, f"{change.label}. The list of entities can undo it.")
    return back_to(request, "entity", project)


@require_POST
def move_mentions(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk)
    user = user_of(request)
    form = MoveForm(request.POST)
    try:
        move = checked(form)
        if is_nil(move["link"]) and move["to"] == nil_clusters.NEW and not move["only"]:
            raise EdlError("Tick the mentions that are somebody or something else, and then split them off.")
        change = relinking.move(project, user, **move)
    except EdlError as refusal:
        messages.error(request, str(refusal))
        return _render_entity(request, project, move_form=form)
    messages.success(request, f"{change.label}. The list of entities can undo it.")
    has_mentions_left = entity_lists.mentions_of(project, user, change.source).exists()
    query = urlencode({"link": change.source if has_mentions_left else change.target})
    return redirect(f"{reverse('entity', args=[pk])}?{query}")
