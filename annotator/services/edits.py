"""Applies edits (see slots.py) to layers."""

from functools import cache
from itertools import accumulate
from typing import Any, Literal, NamedTuple

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from pydantic import ValidationError

from annotator.models import ADJUDICATED, Document, Role
from annotator.services import access, clusters, layers, slot_store
from annotator.services.reading import reader_for
from annotator.services.slots import Change, MentionValue, Request, Value
from annotator.services.work import work_on
from edl_core.errors import EdlError
from edl_core.linking import name_of
from edl_core.text import MAX_NAME_CHARACTERS, NIL, is_nil, letters


class Result(NamedTuple):
    status: Literal["saved", "conflict", "refused"]
    message: str = ""
    changes: list[dict[str, Any]] | None = None
    """If saved, the changes as stored. In a conflict, with each `before` as it is now."""
    revision: int | None = None
    """Of the layer on the edit's document, if this very request changed it."""


class _Conflict(Exception):
    pass


def apply(user: User, data: object) -> Result:
    try:
        request = Request.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        return Result("refused", f"{'.'.join(map(str, first['loc']))}: {first['msg']}")
    wanted = {request.document, *(change.document for change in request.changes if change.document)}
    roles = access.at_least(Role.ANNOTATOR if request.layer == "own" else Role.ADJUDICATOR)
    # In order, so that two edits lock their documents in the same order.
    documents = {pk: row for pk in sorted(wanted) if (row := slot_store.document_for(user, pk, roles))}
    if len(documents) < len(wanted):
        what = "in any of your projects" if request.layer == "own" else "yours to adjudicate"
        return Result("refused", f"That document is not {what}.")
    name = user.username if request.layer == "own" else ADJUDICATED
    try:
        return _apply(user, name, request, documents)
    except (_Conflict, EdlError, IntegrityError) as error:
        # One that is sent again ends here, since the history takes each id only once.
        if earlier := slot_store.saved_changes(name, request):
            return Result("saved", changes=earlier)
        if isinstance(error, _Conflict):
            return Result("conflict", "This was changed meanwhile, in another tab or by somebody else.", error.args[0])
        if isinstance(error, EdlError):
            return Result("refused", str(error))
        raise


def _apply(user: User, name: str, request: Request, documents: dict[int, Document]) -> Result:
    targets = [(documents[change.document or request.document], change) for change in request.changes]
    reader, names = cache(reader_for), {}
    for position, (document, change) in enumerate(targets):
        for value in (value for value in (change.before, change.after) if isinstance(value, MentionValue)):
            value.type = document.project.current_type(value.type)
        # Romanizing may have to wait for uroman to start, so it is done before any lock is taken.
        if isinstance(new := change.after, MentionValue) and is_nil(new.link):
            surface = document.text[slice(*change.numbers)]
            names[position] = name_of(surface, new.type, reader(document.project, document.lang), new.translation)
    with transaction.atomic():
        own = {pk: layers.revise(name, document) for pk, document in documents.items()}
        home = own[request.document]
        for document, change in targets:
            _check(document, change)
        held = [(change, slot_store.read(own[document.pk], change)) for document, change in targets]
        if any(not _same(now, change.before) and not _same(now, change.after) for change, now in held):
            raise _Conflict([change.model_copy(update={"before": now}).model_dump() for change, now in held])
        sources = cache(lambda pk: work_on([Document.objects.get(pk=pk)])[0])
        for position, (document, change) in enumerate(targets):
            change.before = held[position][1]
            if isinstance(change.after, MentionValue) and position in names:
                change.after.link = clusters.settle(document.project, str(change.after.link), names[position])
            is_judged = home.is_adjudicated and change.kind == "sentence"
            basis = sources(document.pk).basis(*change.numbers) if is_judged else ""
            slot_store.write(own[document.pk], document, change, basis)
        changes = slot_store.record(home, request, user.username)
        if any(map(_teaches, request.changes)):
            slot_store.outdate_suggestions(request.document)
    return Result("saved", changes=changes, revision=home.revision)


def _teaches(change: Change) -> bool:
    """Whether it says something that the document's other suggestions do not yet know."""
    if isinstance(change.after, MentionValue):
        return change.after.origin != "suggested" or change.before is not None
    return change.after == "rejected"


def _same(held: Value, expected: Value) -> bool:
    """A browser that is offline cannot know which cluster its NIL will have joined."""
    if isinstance(held, MentionValue) and isinstance(expected, MentionValue):
        if expected.link in (NIL, clusters.NEW) and is_nil(held.link):
            expected = expected.model_copy(update={"link": held.link})
        return held.model_dump(exclude={"origin", "model"}) == expected.model_dump(exclude={"origin", "model"})
    return held == expected


def _check(document: Document, change: Change) -> None:
    if change.kind != "span":
        if change.numbers[0] >= document.sentence_count:
            raise EdlError(f"The document has only {document.sentence_count} sentences, counted from 0.")
        return
    start, end = change.numbers
    if not start < end <= len(document.text):
        raise EdlError(f"The span [{start}, {end}] is not within the {len(document.text)} characters of text.")
    if isinstance(change.after, MentionValue):
        if change.after.type not in document.project.types:
            raise EdlError(f"This project has no type {change.after.type}.")
        if end - start > MAX_NAME_CHARACTERS:
            raise EdlError(f"A name cannot be longer than {MAX_NAME_CHARACTERS} characters.")
        # An imported mention keeps its edges, wherever they are.
        if (
            change.before is None
            and change.after.origin != "imported"
            and not all(_is_between_letters(document.text, edge) for edge in (start, end))
        ):
            raise EdlError("A name cannot start or end between a letter and its marks.")


def _is_between_letters(text: str, offset: int) -> bool:
    start = max(0, offset - 30)
    # A mark that stands alone after a space is a token of its own.
    return text[offset - 1 : offset].isspace() or offset - start in accumulate(
        map(len, letters(text[start : offset + 1])), initial=0
    )
