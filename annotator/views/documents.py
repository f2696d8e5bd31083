from django.contrib import messages
from django.db.models import Count, Prefetch, QuerySet, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import pluralize

from annotator.models import Document, Layer, Order, Project, Role
from annotator.serializers import inputs
from annotator.services import access
from annotator.services.projects import document_actions, document_search, projects
from annotator.services.schedule import queue
from annotator.services.team import members
from annotator.views.base import asked, go_back, page_of, posted, project_page, user_of
from edl_core.errors import EdlError

STARTED = "was so already, or somebody has it: blindness cannot change then"
WHY_UNCHANGED = {
    "assign": "was theirs already, or has their imported work",
    "unassign": "was not theirs, or is begun: that cannot be taken back",
    "reopen": "had no finished work",
    "blind": STARTED,
    "sighted": STARTED,
}


def document_list(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.LEAD if request.method == "POST" else Role.ANNOTATOR)
    wanted = asked(inputs.DocumentFilter, request)
    documents = document_search.filtered(project, user_of(request), **wanted)
    if request.method == "POST":
        _act(request, project, documents)
        return go_back(request)
    layers = Layer.objects.taken().annotate(reviewed=Count("reviews")).order_by("pk")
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
        states=document_search.STATES,
        actions=document_actions.ACTIONS,
        members=lambda: members.usernames(project),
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
    count = document_actions.act(project, **given)
    message = f"Done: {count:,} change{pluralize(count)}." if count else "Nothing changed."
    if count < len(given["ids"]):
        message += f" Each {'other ' if count else ''}document {WHY_UNCHANGED.get(given['action'], 'was so already')}."
    messages.add_message(request, messages.SUCCESS if count else messages.INFO, message)


def queue_settings(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.LEAD)
    if request.method == "POST":
        if "name" in request.POST:
            document_search.save_preset(
                project, **posted(inputs.Preset, request) | ({"keywords": ""} if "delete" in request.POST else {})
            )
        else:
            projects.update_project(project, **posted(inputs.QueueSettings, request))
        messages.success(request, "Saved." if "name" in request.POST else "Saved. The queue follows in a moment.")
        return go_back(request)
    told = {"orders": Order.choices, "presets": sorted(project.presets.items())}
    return project_page(request, "queue", project, waiting=queue.waiting(project).count(), **told)
