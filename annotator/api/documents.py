"""Choosing documents, and annotating them."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api import shapes
from annotator.api.base import operation, user_of
from annotator.models import ADJUDICATED, Document, Project, Role
from annotator.serializers import inputs
from annotator.services import access
from annotator.services.layers import edits, layers
from annotator.services.linking import candidates as candidates_service
from annotator.services.projects import document_actions, document_search
from annotator.services.reading import notes
from annotator.services.room import concordance
from annotator.services.room import occurrences as occurrences_service
from annotator.services.room.state import room_state
from annotator.services.schedule import queue
from annotator.services.visibility import visibility
from edl_core.errors import EdlError
from edl_core.text import MAX_NAME_CHARACTERS

ANYONE = Role.ANNOTATOR


@operation("GET projects/<int:pk>/documents/", ANYONE, inputs.DocumentFilter, shapes.DocumentData, is_list=True)
def list_documents(request: Request, project: Project, **wanted: Any) -> Any:
    """Its documents, filtered and ranked"""
    return document_search.filtered(project, user_of(request), **wanted)


@operation("POST projects/<int:pk>/documents/", takes=inputs.DocumentAction, gives=OpenApiTypes.OBJECT)
def act_on_documents(request: Request, project: Project, **given: Any) -> dict[str, int]:
    """Assign, reopen or set aside documents, or make them blind or gold"""
    return {"changed": document_actions.act(project, **given)}


@operation("PUT projects/<int:pk>/presets/", takes=inputs.Preset, gives=OpenApiTypes.OBJECT)
def save_preset(request: Request, project: Project, name: str, keywords: str) -> Any:
    """Save or delete a list of keywords"""
    document_search.save_preset(project, name, keywords)
    return project.presets


@operation("POST projects/<int:pk>/next/", ANYONE, gives=shapes.DocumentData)
def next_document(request: Request, project: Project) -> Document | None:
    """Take your next document

    It answers 204 if none is waiting.
    """
    return queue.next_document(user_of(request), project)


@operation("GET documents/<int:pk>/", ANYONE, inputs.Versions, OpenApiTypes.OBJECT)
def get_document(request: Request, document: Document, of: str | None, **known: str) -> Response:
    """Its `text`, `reading`, `suggestions` and your `layer`

    Given the versions that you have, it leaves out the parts that have not changed. With `of=(adjudicated)`, the
    suggestions are what the annotators agree on and what the vote gives, with their rows and disputes.
    """
    state = room_state(document, access.get_layer(request.user, document, of), known, of, user_of(request).username)
    text = {} if known["reading"] else {**shapes.DocumentData(document).data, "text": document.text}
    return Response(text | state | {"user": request.user.pk}, headers={"Cache-Control": "no-store"})


@operation("GET documents/<int:pk>/layers/", Role.ADJUDICATOR, gives=shapes.LayerData, is_list=True)
def list_layers(request: Request, document: Document) -> Any:
    """Who has worked on it"""
    return document.layers.order_by("pk")


@operation("POST edits/", takes=inputs.Edits, gives=OpenApiTypes.OBJECT)
def save_edits(request: Request, **given: Any) -> dict[str, Any]:
    """Apply edits in order

    One that is refused does not stop the rest.
    """
    if given.get("user", request.user.pk) != request.user.pk:
        raise NotAuthenticated("These edits are another person's. Sign in as them to save them.")
    return {"results": [edits.apply(user_of(request), edit)._asdict() for edit in given["edits"]]}


def _layer_name(request: Request, document: Document, of: str | None) -> str:
    """The person's own, or the adjudicated one. Nobody writes in another's."""
    access.get_layer(request.user, document, of)
    return ADJUDICATED if of == ADJUDICATED else user_of(request).username


@operation("POST documents/<int:pk>/finish/", ANYONE, inputs.OfLayer)
def finish(request: Request, document: Document, of: str | None) -> None:
    """Finish your layer, or the adjudicated one"""
    layers.finish(_layer_name(request, document, of), document)


def _span(document: Document, start: int, end: int) -> tuple[int, int]:
    if not start < end <= min(len(document.text), start + MAX_NAME_CHARACTERS):
        raise EdlError("That span is not within the text, or is too long for a name.")
    return start, end


@operation("GET documents/<int:pk>/candidates/", ANYONE, inputs.Place, shapes.EntityData(many=True))
def candidates(request: Request, document: Document, start: int, end: int, of: str | None, **told: Any) -> Any:
    """What a span may refer to, best first"""
    allowed = visibility.in_document(document, _layer_name(request, document, of))
    return candidates_service.candidates(allowed, *_span(document, start, end), told["type"], told["translation"])


@operation("GET documents/<int:pk>/occurrences/", ANYONE, inputs.Place, OpenApiTypes.ANY)
def occurrences(request: Request, document: Document, start: int, end: int, of: str | None, **told: Any) -> Any:
    """A name's other places, inflected ones included"""
    name = _layer_name(request, document, of)
    return occurrences_service.occurrences(name, document, *_span(document, start, end), told["everywhere"])


@operation("GET projects/<int:pk>/concordance/", ANYONE, inputs.Concordance, OpenApiTypes.OBJECT)
def search_corpus(request: Request, project: Project, blind: bool, **wanted: Any) -> dict[str, Any]:
    """The sentences that have some words, in script, romanization or English"""
    return concordance.search(visibility.for_person(project, user_of(request).username, blind), **wanted)


@operation("GET projects/<int:pk>/notes/", ANYONE, inputs.Query, shapes.NoteData, is_list=True)
def list_notes(request: Request, project: Project, q: str) -> Any:
    """The team's glosses, names, designators and affixes"""
    return notes.listing(notes.in_sight_of(project, user_of(request)), q)


@operation("POST projects/<int:pk>/notes/", ANYONE, inputs.NewNote, shapes.NoteData, 201)
def save_note(request: Request, project: Project, **given: Any) -> Any:
    """Add, replace or delete one"""
    return notes.save_note(project, user_of(request), **given)
