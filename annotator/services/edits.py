"""Applies edits (see slots.py) to layers."""

from itertools import accumulate
from typing import Any, Literal, NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from pydantic import ValidationError

from annotator.models import Document, Edit, Layer, Mention, Question, Rejection, Review, Suggestions
from annotator.services import layers, links
from annotator.services.reading import reader_for
from annotator.services.slots import Change, MentionValue, Request, Value
from edl_core.errors import EdlError
from edl_core.linking import name_of
from edl_core.text import NIL, is_nil, letters

MAX_NAME_CHARACTERS = 1000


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
    mine = Document.objects.filter(pk__in=wanted, project__memberships__user=user).select_related("project")
    documents = {document.pk: document for document in mine.defer("tokens", "translation", "machine_translation")}
    if len(documents) < len(wanted):
        return Result("refused", "That document is not in any of your projects.")
    try:
        return _apply(user, request, documents)
    except _Conflict as conflict:
        return Result("conflict", "This was changed meanwhile in another tab.", conflict.args[0])
    except EdlError as error:
        return Result("refused", str(error))


def _apply(user: User, request: Request, documents: dict[int, Document]) -> Result:
    # Romanizing may have to wait for uroman to start, so it is done before any lock is taken.
    names = {
        position: name_of(
            document.text[slice(*change.numbers)],
            value.type,
            reader_for(document.project, document.lang),
            value.translation,
        )
        for position, change in enumerate(request.changes)
        if isinstance(value := change.after, MentionValue) and value.link in (NIL, links.NEW_CLUSTER)
        for document in [documents[change.document or request.document]]
    }
    with transaction.atomic():
        own = {pk: layers.layer_for(user, document) for pk, document in sorted(documents.items())}
        home = own[request.document]
        if earlier := home.edits.filter(uid=request.id).first():
            return Result("saved", changes=earlier.changes)
        targets = [(own[change.document or request.document], change) for change in request.changes]
        for layer, change in targets:
            _check(documents[layer.document_id], change)
        held = [_read(layer, change) for layer, change in targets]
        if any(
            not _same(now, c.before) and not _same(now, c.after) for now, c in zip(held, request.changes, strict=True)
        ):
            raise _Conflict(
                [
                    c.model_copy(update={"before": now}).model_dump()
                    for now, c in zip(held, request.changes, strict=True)
                ]
            )
        for position, (layer, change) in enumerate(targets):
            document = documents[layer.document_id]
            change.before = held[position]
            if isinstance(change.after, MentionValue) and position in names:
                change.after.link = links.choose_cluster(document.project, change.after.link, names[position])
            _write(layer, document, change)
        for layer in own.values():
            layer.revision += 1
            layer.save(update_fields=["revision", "updated_at"])
        changes = [change.model_dump() for change in request.changes]
        Edit.objects.create(layer=home, uid=request.id, action=request.action, label=request.label, changes=changes)
        if any(map(_teaches, request.changes)):
            Suggestions.objects.filter(document=request.document).update(knowledge=0)
    return Result("saved", changes=changes, revision=home.revision)


def _teaches(change: Change) -> bool:
    """Whether it says something that the document's other suggestions do not yet know."""
    if isinstance(change.after, MentionValue):
        return change.after.origin != "suggested" or change.before is not None
    return change.after == "rejected"


def _same(held: Value, expected: Value) -> bool:
    """A browser that is offline cannot know which cluster its NIL will have joined."""
    if isinstance(held, MentionValue) and isinstance(expected, MentionValue):
        if expected.link in (NIL, links.NEW_CLUSTER) and is_nil(held.link):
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


def _read(layer: Layer, change: Change) -> Value:
    if change.kind == "sentence":
        return layer.reviews.filter(sentence=change.numbers[0]).values_list("status", flat=True).first()
    if change.kind == "question":
        return layer.questions.filter(sentence=change.numbers[0]).values_list("text", flat=True).first() or None
    start, end = change.numbers
    if mention := layer.mentions.filter(start=start, end=end).first():
        return MentionValue.model_construct(**layers.mention_value(mention))
    return "rejected" if layer.rejections.filter(start=start, end=end).exists() else None


def _write(layer: Layer, document: Document, change: Change) -> None:
    """`change.before` is by now what the slot holds."""
    value = change.after
    if change.kind == "question":
        # The row stays even with no text, so that an undo brings the lead's answer back too.
        Question.objects.update_or_create(layer=layer, sentence=change.numbers[0], defaults={"text": str(value or "")})
        return
    if change.kind == "sentence":
        if change.before is not None:
            layer.reviews.filter(sentence=change.numbers[0]).delete()
        if value is not None:
            Review.objects.create(layer=layer, sentence=change.numbers[0], status=str(value))
        return
    start, end = change.numbers
    if change.before is not None:
        (layer.rejections if change.before == "rejected" else layer.mentions).filter(start=start, end=end).delete()
    place = {"layer": layer, "start": start, "end": end, "key": layers.span_key(document.text[start:end])}
    if isinstance(value, MentionValue):
        cluster = links.cluster_id(document.project, value.link) if value.link and is_nil(value.link) else None
        kb_id = "" if cluster else value.link or ""
        Mention.objects.create(**place, **value.model_dump(exclude={"link"}), kb_id=kb_id, cluster_id=cluster)
    elif value is not None:
        Rejection.objects.create(**place)
