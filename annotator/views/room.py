"""The way into the room, and its page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from annotator.models import ADJUDICATED, Document
from annotator.serializers import inputs
from annotator.services import access
from annotator.services.room import state
from annotator.services.schedule import queue
from annotator.views.base import asked, user_of
from edl_core.text.languages import short_code


@require_POST
def next_document(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk)
    document = queue.next_document(user_of(request), project)
    if document is None and not project.documents.exists():
        messages.info(request, "There are no documents yet. If some are being imported, try again in a moment.")
    elif document is None and queue.waiting(project).exists():
        messages.success(request, "No document is waiting for you. Those in the queue need another person.")
    elif document is None and not project.copies:
        messages.success(request, "No document is waiting for you. In this project, the lead assigns them.")
    elif document is None:
        messages.success(request, "No document is waiting: each one is finished, or somebody is working on it.")
    return redirect(document or project)


@never_cache
def room_page(request: HttpRequest, pk: int) -> HttpResponse:
    document, of = access.get_row(Document, request.user, pk), asked(inputs.OfLayer, request)["of"]
    person = user_of(request).username
    of = None if of == person else of
    layer = access.get_layer(request.user, document, of)
    data = state.room_state(document, layer, {}, of, person=person) | {
        "document": document.pk,
        "project": document.project_id,
        "lang": document.lang,
        "html_lang": short_code(document.lang),
        "of": of,
        "is_adjudicating": of == ADJUDICATED,
        "is_blind": document.is_blind and of is None,
    }
    others = document.layers.exclude(name=of or person).with_work()
    has_others = access.sees_all(request.user, document.project) and others.exists()
    told = {"document": document, "project": document.project, "of": of, "has_others": has_others}
    return render(request, "room/room.html", told | {"data": data})
