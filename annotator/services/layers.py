"""Finishing and reopening layers, and a layer's state as the room and the API see it."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from annotator.models import Document, Job, Layer, Mention
from annotator.services import jobs, links, queue, sql, training, upkeep
from edl_core.text import MAX_NAME_CHARACTERS, phrase_key

HISTORY = 200
"""How many gestures can be undone after a reload."""


def span_key(text: str) -> str:
    return phrase_key(text[:MAX_NAME_CHARACTERS])[:300]


def touch(documents: Iterable[int] | QuerySet) -> None:
    """Have them tallied again. It comes before any change to their layers, since it is also the lock on those."""
    Document.objects.filter(pk__in=documents).update(changes=F("changes") + 1)


def mark_changed(layers: QuerySet[Layer]) -> None:
    """For a change to many layers that is not an edit. Open rooms then fetch them again."""
    touch(layers.values("document"))
    layers.update(revision=F("revision") + 1)


def revise(name: str, document: Document) -> Layer:
    """Somebody's layer at its next revision, locked until the transaction ends. The document is touched too."""
    sql.run("UPDATE annotator_document SET changes = changes + 1 WHERE id = %s", document.pk)
    own = {"project_id": document.project_id, "document_id": document.pk, "name": name}
    query = """UPDATE annotator_layer SET revision = revision + 1, updated_at = %s
        WHERE document_id = %s AND name = %s RETURNING id, revision"""
    for pk, revision in sql.run(query, sql.now(), document.pk, name):
        return sql.row(Layer, id=pk, revision=revision, **own)
    layer = Layer.objects.create(revision=1, **own)
    queue.recount(document.project, [document.pk])
    return layer


@transaction.atomic
def finish(name: str, document: Document) -> None:
    """Finishing accepts nothing: sentences that are unreviewed stay so."""
    touch([document.pk])
    finished = {"project": document.project, "finished_at": timezone.now()}
    Layer.objects.update_or_create(document=document, name=name, defaults=finished)
    queue.recount(document.project, [document.pk])
    upkeep.learned_something(document.project)
    training.retrain_if_due(document.project)
    jobs.enqueue(Job.Kind.TALLY, document.project)


@transaction.atomic
def reopen(layers: QuerySet[Layer]) -> int:
    """Their owners get them back as their next documents."""
    finished = layers.exclude(finished_at=None)
    mark_changed(finished)
    return finished.update(finished_at=None, updated_at=timezone.now())


def mention_value(mention: Mention) -> dict[str, Any]:
    fields = ("type", "mention_type", "translation", "origin", "model")
    return {name: getattr(mention, name) for name in fields} | {"link": mention.link or None}


def snapshot(layer: Layer | None) -> dict[str, Any]:
    """Everything in a layer, by slot (see slots.py), with the latest of its history."""
    if layer is None:
        return {"revision": 0, "finished": False, "slots": {}, "answers": {}, "history": [], "entities": {}}
    # An edit that lands meanwhile raises the revision, and the layer is then read again.
    revision = -1
    while revision != layer.revision:
        revision = layer.revision
        mentions, questions = list(layer.mentions.all()), list(layer.questions.exclude(text=""))
        slots: dict[str, Any] = {f"span:{r.start}-{r.end}": "rejected" for r in layer.rejections.all()}
        slots |= {f"span:{m.start}-{m.end}": mention_value(m) for m in mentions}
        slots |= {f"sentence:{review.sentence}": review.status for review in layer.reviews.all()}
        slots |= {f"question:{question.sentence}": question.text for question in questions}
        history = list(layer.edits.order_by("-pk").values("uid", "action", "label", "changes")[:HISTORY])
        layer.refresh_from_db(fields=["revision", "finished_at"])
    return {
        "revision": layer.revision,
        "finished": layer.finished_at is not None,
        "slots": slots,
        "answers": {question.sentence: question.answer for question in questions if question.answer},
        "history": [{"id": edit.pop("uid"), **edit} for edit in map(dict, reversed(history))],
        "entities": links.describe(layer.project, (mention.link for mention in mentions)),
    }
