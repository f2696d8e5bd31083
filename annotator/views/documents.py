from django.contrib import messages
from django.db.models import Count, Prefetch, QuerySet, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from annotator.models import ADJUDICATED, Document, Layer, Order, Project, Role
from annotator.services import access, choosing, inputs, projects, queue, room, team
from annotator.views.base import asked, page_of, posted, project_page, user_of
from annotator.views.middleware import go_back
from edl_core.errors import EdlError
from edl_core.text.languages import short_code


@require_POST
def next_document(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk)
    document = queue.next_document(user_of(request), project)
    if document is None and not project.documents.exists():
        messages.info(request, "There are no documents yet. If some are being imported, try again in a moment.")
    elif document is None:
        messages.success(request, "No document is waiting: each one is finished, or somebody is working on it.")
    return redirect(document or project)


@never_cache
def room_page(request: HttpRequest, pk: int) -> HttpResponse:
    document, of = access.get_row(Document, request.user, pk), asked(inputs.OfLayer, request)["of"]
    of = None if of == user_of(request).username else of
    data = room.state(document, access.get_layer(request.user, document, of), {}, of) | {
        "document": document.pk,
        "project": document.project_id,
        "lang": document.lang,
        "html_lang": short_code(document.lang),
        "of": of,
        "is_adjudicating": of == ADJUDICATED,
        "is_blind": document.is_blind and of is None,
    }
    others = document.layers.exclude(name=of or user_of(request).username).filter(revision__gt=0)
    has_others = access.sees_all(request.user, document.project) and others.exists()
    told = {"document": document, "project": document.project, "of": of, "has_others": has_others}
    return render(request, "room/room.html", told | {"data": data})


def document_list(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.LEAD if request.method == "POST" else Role.ANNOTATOR)
    wanted = asked(inputs.DocumentFilter, request)
    documents = choosing.filtered(project, user_of(request), **wanted)
    if request.method == "POST":
        _act(request, project, documents)
        return go_back(request)
    layers = Layer.objects.annotate(reviewed=Count("reviews")).order_by("pk")
    visible = layers if access.sees_all(request.user, project) else layers.filter(name=user_of(request).username)
    page = page_of(request, documents)
    prefetch_related_objects(rows := list(page), Prefetch("layers", visible), "duplicate_of")
    labels = dict(enumerate(label for label, _ in project.topics))
    return project_page(
        request,
        "documents",
        project,
        page=page,
        rows=[(row, labels.get(row.topic if row.topic is not None else -1, "")) for row in rows],
        states=choosing.STATES,
        actions=choosing.ACTIONS,
        members=lambda: team.usernames(project),
        presets=sorted(project.presets.items()),
        **wanted,
    )


def _act(request: HttpRequest, project: Project, matching: QuerySet[Document] | list[Document]) -> None:
    given = posted(inputs.DocumentAction, request)
    if "all" in request.POST:
        given["ids"] = (
            [row.pk for row in matching] if isinstance(matching, list) else list(matching.values_list("pk", flat=True))
        )
    if not given["ids"]:
        raise EdlError("Tick some documents first.")
    count, asked_for = choosing.act(project, **given), len(given["ids"])
    note = " Blindness cannot change once somebody has a document." * (given["action"] in ("blind", "sighted"))
    note += " Work that is begun cannot be taken back." * (given["action"] == "unassign")
    messages.success(request, f"Done: {count:,} change{pluralize(count)}.{note if count < asked_for else ''}")


def queue_settings(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.LEAD)
    if request.method == "POST":
        if "name" in request.POST:
            choosing.save_preset(
                project, **posted(inputs.Preset, request) | ({"keywords": ""} if "delete" in request.POST else {})
            )
        else:
            projects.update_project(project, **posted(inputs.QueueSettings, request))
        messages.success(request, "Saved." if "name" in request.POST else "Saved. The queue follows in a moment.")
        return go_back(request)
    told = {"orders": Order.choices, "presets": sorted(project.presets.items())}
    return project_page(request, "queue", project, waiting=queue.waiting(project).count(), **told)
