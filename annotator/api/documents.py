"""An annotator's side of the loop."""

from typing import Any

from rest_framework.decorators import api_view
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api import serializers as s
from annotator.api.base import checked, page_of, user_of
from annotator.models import Document
from annotator.services import access, concordance, edits, layers, links, notes, room
from edl_core.errors import EdlError


@api_view(["GET"])
def document_list(request: Request, pk: int) -> Response:
    documents = access.get_project(request.user, pk).documents.only(*s.DocumentData.Meta.fields)
    return page_of(request, documents, s.DocumentData)


@api_view(["POST"])
def next_document(request: Request, pk: int) -> Response:
    document = layers.next_document(user_of(request), access.get_project(request.user, pk))
    return Response(s.DocumentData(document).data) if document else Response(status=204)


@api_view(["GET"])
def document(request: Request, pk: int) -> Response:
    """Given the versions that the caller has, it leaves out the parts that have not changed."""
    document, given = access.get_document(request.user, pk), request.query_params
    layer = access.get_layer(request.user, document, given.get("of"))
    state = room.state(document, layer, given.dict(), looking_on="of" in given)
    text = {} if "reading" in given else {**s.DocumentData(document).data, "text": document.text}
    return Response(text | state | {"user": request.user.pk}, headers={"Cache-Control": "no-store"})


@api_view(["POST"])
def edit_list(request: Request) -> Response:
    """Applies edits in order. One that is refused does not stop the rest."""
    given, user = checked(s.EditsInput, request.data), user_of(request)
    if given.get("user", user.pk) != user.pk:
        raise NotAuthenticated("These edits are another person's. Sign in as them to save them.")
    return Response({"results": [edits.apply(user, edit)._asdict() for edit in given["edits"]]})


@api_view(["POST"])
def finish(request: Request, pk: int) -> Response:
    layers.finish(user_of(request), access.get_document(request.user, pk))
    return Response(status=204)


def _span(request: Request, document: Document) -> dict[str, Any]:
    given = checked(s.SpanInput, request.query_params.dict())
    if not given["start"] < given["end"] <= min(len(document.text), given["start"] + edits.MAX_NAME_CHARACTERS):
        raise EdlError("That span is not within the text, or is too long for a name.")
    return given


@api_view(["GET"])
def candidates(request: Request, pk: int) -> Response:
    document = access.get_document(request.user, pk)
    given = _span(request, document)
    return Response(links.candidates(document, given["start"], given["end"], given["type"], given["translation"]))


@api_view(["GET"])
def occurrences(request: Request, pk: int) -> Response:
    document = access.get_document(request.user, pk)
    given = _span(request, document)
    return Response(
        concordance.occurrences(user_of(request), document, given["start"], given["end"], given["everywhere"])
    )


@api_view(["GET"])
def search_kb(request: Request, pk: int) -> Response:
    project, given = access.get_project(request.user, pk), checked(s.SearchInput, request.query_params)
    return Response(links.search(project, given["q"], given["type"]))


@api_view(["GET"])
def search_corpus(request: Request, pk: int) -> Response:
    project, given = access.get_project(request.user, pk), checked(s.SearchInput, request.query_params)
    return Response(concordance.search(project, given["q"], given["limit"], given["offset"]))


@api_view(["GET", "POST"])
def note_list(request: Request, pk: int) -> Response:
    project = access.get_project(request.user, pk)
    if request.method == "GET":
        return page_of(request, project.notes.select_related("author").order_by("pk"), s.NoteData)
    note = notes.save_note(project, user_of(request), **checked(s.NoteData, request.data))
    return Response(s.NoteData(note).data, status=201) if note else Response(status=204)
