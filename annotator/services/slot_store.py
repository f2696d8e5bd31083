"""Reads and writes a layer's slots.

The queries that every edit makes are plain SQL, because building them in the ORM took half of a save's time.
"""

import json
from collections.abc import Collection
from typing import Any, TypeVar
from uuid import UUID

from django.contrib.auth.models import User
from django.db import connection
from django.db.models import Model
from django.utils import timezone

from annotator.models import Content, Document, Layer, Mention, Project, Question, Rejection, Review
from annotator.services import layers
from annotator.services.slots import Change, MentionValue, Value

M = TypeVar("M", bound=Model)


def _run(sql: str, *values: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchall() if cursor.description else []


def _only(model: type[M], **values: object) -> M:
    """A row whose other fields are fetched if they are used."""
    names = [field.attname for field in model._meta.concrete_fields if field.attname in values]
    return model.from_db(connection.alias, names, [values[name] for name in names])


def document_for(user: User, pk: int, roles: Collection[str]) -> Document | None:
    """If the person has one of the roles in its project."""
    for lang, sentences, text, project, types, renamed, glossary, role in _run(
        """SELECT d.lang, d.sentence_count, c.text, p.id, p.types, p.renamed, p.glossary, m.role
        FROM annotator_document d JOIN annotator_content c ON c.document_id = d.id
        JOIN annotator_project p ON p.id = d.project_id JOIN annotator_membership m ON m.project_id = p.id
        WHERE d.id = %s AND m.user_id = %s""",
        pk,
        user.pk,
    ):
        row = _only(Document, id=pk, project_id=project, lang=lang, sentence_count=sentences)
        row.content = _only(Content, document_id=pk, text=text)
        row.project = _only(
            Project, id=project, types=json.loads(types), renamed=json.loads(renamed), glossary=glossary
        )
        return row if role in roles else None
    return None


def locked_layer(name: str, document: Document) -> Layer:
    """`layers.layer_for`, quicker where the layer is there already."""
    _run("UPDATE annotator_document SET changes = changes + 1 WHERE id = %s", document.pk)
    sql = "SELECT id, revision FROM annotator_layer WHERE document_id = %s AND name = %s"
    for pk, revision in _run(sql, document.pk, name):
        return _only(
            Layer, id=pk, project_id=document.project_id, document_id=document.pk, name=name, revision=revision
        )
    return layers.layer_for(name, document)


def saved_changes(layer: Layer, uid: UUID) -> Any:
    """Of the edit with this id, if it has been applied."""
    rows = _run("SELECT changes FROM annotator_edit WHERE layer_id = %s AND uid = %s", layer.pk, uid.hex)
    return json.loads(rows[0][0]) if rows else None


def raise_revision(layer: Layer) -> None:
    layer.revision += 1
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    _run("UPDATE annotator_layer SET revision = %s, updated_at = %s WHERE id = %s", layer.revision, now, layer.pk)


def outdate_suggestions(document: int) -> None:
    _run("UPDATE annotator_suggestions SET knowledge = 0 WHERE document_id = %s", document)


def read(layer: Layer, change: Change) -> Value:
    at = (layer.pk, *change.numbers)
    if change.kind != "span":
        what = "status FROM annotator_review" if change.kind == "sentence" else "text FROM annotator_question"
        rows = _run(f"SELECT {what} WHERE layer_id = %s AND sentence = %s", *at)
        return (rows[0][0] or None) if rows else None
    where = 'WHERE layer_id = %s AND start = %s AND "end" = %s'
    for (pk,) in _run(f"SELECT id FROM annotator_mention {where}", *at):
        return MentionValue.model_construct(**layers.mention_value(Mention.objects.get(pk=pk)))
    return "rejected" if _run(f"SELECT id FROM annotator_rejection {where}", *at) else None


def write(layer: Layer, document: Document, change: Change, basis: str) -> None:
    """`change.before` is by now what the slot holds."""
    value = change.after
    if change.kind == "question":
        # The row stays even with no text, so that an undo brings the lead's answer back too.
        asked = {"text": str(value or ""), "project_id": layer.project_id}
        Question.objects.update_or_create(layer=layer, sentence=change.numbers[0], defaults=asked)
        return
    if change.kind == "sentence":
        if change.before is not None:
            layer.reviews.filter(sentence=change.numbers[0]).delete()
        if value is not None:
            Review.objects.create(layer=layer, sentence=change.numbers[0], status=str(value), basis=basis)
        return
    start, end = change.numbers
    if change.before is not None:
        (layer.rejections if change.before == "rejected" else layer.mentions).filter(start=start, end=end).delete()
    key = layers.span_key(document.text[start:end])
    place = {"project_id": layer.project_id, "layer": layer, "start": start, "end": end, "key": key}
    if isinstance(value, MentionValue):
        Mention.objects.create(**place, **value.model_dump() | {"link": value.link or ""}, revision=layer.revision)
    elif value is not None:
        Rejection.objects.create(**place)
