"""The reads and writes of a save. Those that every save makes are plain SQL (see sql.py)."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from django.utils import timezone

from annotator.models import Content, Document, Layer, Mention, Project, Question, Rejection, Review
from annotator.services.layers import layers, sql
from annotator.services.layers.slots import REJECTED, Change, MentionValue, Value, value_of_row
from annotator.services.schedule import queue

_READ_DOCUMENT = """
    SELECT d.lang, d.sentence_count, c.text, p.id, p.kb_id, p.kb_switches, p.types, p.renamed, p.type_renames
    FROM annotator_document d
    JOIN annotator_content c ON c.document_id = d.id
    JOIN annotator_project p ON p.id = d.project_id
    WHERE d.id = %s
"""
_MARK_UNCOUNTED = "UPDATE annotator_document SET changes = changes + 1 WHERE id = %s"
_REVISE = """
    UPDATE annotator_layer SET revision = revision + 1, updated_at = %s WHERE document_id = %s AND name = %s
    RETURNING id, revision,
        EXISTS (SELECT 1 FROM annotator_mention WHERE layer_id = annotator_layer.id)
        OR EXISTS (SELECT 1 FROM annotator_review WHERE layer_id = annotator_layer.id)
        OR EXISTS (SELECT 1 FROM annotator_rejection WHERE layer_id = annotator_layer.id)
"""
_READ_SPAN = """
    SELECT id FROM annotator_mention WHERE layer_id = %s AND start = %s AND "end" = %s
    UNION ALL SELECT NULL FROM annotator_rejection WHERE layer_id = %s AND start = %s AND "end" = %s
"""
_READ_SENTENCE = "SELECT status FROM annotator_review WHERE layer_id = %s AND sentence = %s"
_READ_QUESTION = "SELECT text FROM annotator_question WHERE layer_id = %s AND sentence = %s"
_OUTDATE_SUGGESTIONS = "UPDATE annotator_suggestions SET knowledge = 0 WHERE document_id = %s AND knowledge > 0"


class Revised(NamedTuple):
    layer: Layer
    had_work: bool
    """Whether it held a verdict on a span or a sentence. A question is no work."""


def documents_for_saving(ids: Iterable[int]) -> list[Document]:
    """Those that exist, with what a plain save reads of them. Any other field is fetched when it is used."""
    documents = []
    for document_id in ids:
        for lang, sentence_count, text, *project_columns in sql.run(_READ_DOCUMENT, document_id):
            project = _project(*project_columns)
            document = sql.row(
                Document, id=document_id, project_id=project.pk, lang=lang, sentence_count=sentence_count
            )
            document.content = sql.row(Content, document_id=document_id, text=text)
            document.project = project
            documents.append(document)
    return documents


def _project(id: int, kb_id: int | None, kb_switches: int, types: str, renamed: str, type_renames: str) -> Project:
    return sql.row(
        Project,
        id=id,
        kb_id=kb_id,
        kb_switches=kb_switches,
        types=json.loads(types),
        renamed=json.loads(renamed),
        type_renames=json.loads(type_renames),
    )


def revise(layer_name: str, document: Document) -> Revised:
    """Somebody's layer at its next revision. The document's row is locked until the transaction ends."""
    sql.run(_MARK_UNCOUNTED, document.pk)
    identity = {"project_id": document.project_id, "document_id": document.pk, "name": layer_name}
    if rows := sql.run(_REVISE, sql.now(), document.pk, layer_name):
        layer_id, revision, had_work = rows[0]
        return Revised(sql.row(Layer, id=layer_id, revision=revision, **identity), had_work=bool(had_work))
    layer = Layer.objects.create(revision=1, **identity)
    queue.recount(document.project, [document.pk])
    return Revised(layer, had_work=False)


def outdate_suggestions(document_id: int) -> None:
    sql.run(_OUTDATE_SUGGESTIONS, document_id)


def read(layer: Layer, change: Change) -> Value:
    """What the change's slot holds."""
    if change.kind == "span":
        return _read_span(layer, change)
    query = _READ_SENTENCE if change.kind == "sentence" else _READ_QUESTION
    rows = sql.run(query, layer.pk, change.sentence)
    if not rows:
        return None
    return rows[0][0] or None


def _read_span(layer: Layer, change: Change) -> Value:
    place = (layer.pk, *change.span)
    rows = sql.run(_READ_SPAN, *place, *place)
    if not rows:
        return None
    (mention_id,) = rows[0]
    if mention_id is None:
        return REJECTED
    return MentionValue.model_construct(**value_of_row(Mention.objects.get(pk=mention_id)))


def write_span(layer: Layer, document: Document, change: Change) -> None:
    """`change.before` must be what the slot holds."""
    start, end = change.span
    if change.before == REJECTED:
        layer.rejections.filter(start=start, end=end).delete()
    elif change.before is not None:
        layer.mentions.filter(start=start, end=end).delete()

    key = layers.span_key(document.text[start:end])
    place = {"project_id": layer.project_id, "layer_id": layer.pk, "start": start, "end": end, "key": key}
    if isinstance(change.after, MentionValue):
        fields = change.after.model_dump() | {"link": change.after.link or ""}
        sql.insert(Mention, **place, **fields, revision=layer.revision)
    elif change.after == REJECTED:
        sql.insert(Rejection, **place)


def write_sentence(layer: Layer, change: Change, source_digest: str) -> None:
    """`change.before` must be what the slot holds."""
    if change.before is not None:
        layer.reviews.filter(sentence=change.sentence).delete()
    if change.after is not None:
        sql.insert(Review, layer_id=layer.pk, sentence=change.sentence, status=change.after, basis=source_digest)


def answer_on(layer: Layer, sentence: int) -> str:
    return layer.questions.filter(sentence=sentence).values_list("answer", flat=True).first() or ""


def write_question(layer: Layer, sentence: int, text: str, answer: str) -> None:
    fields = {"project_id": layer.project_id, "text": text, "answer": answer, "created_at": timezone.now()}
    Question.objects.update_or_create(layer=layer, sentence=sentence, defaults=fields)
