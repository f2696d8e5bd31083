"""Finishing and reopening layers, and a layer's state as the room and the API see it."""

from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from annotator.job_kinds import JobKind
from annotator.models import Document, Layer, Mention, Project
from annotator.services import locks
from annotator.services.jobs import runs
from annotator.services.layers import history, sql
from annotator.services.linking import candidates, nil_clusters
from annotator.services.schedule import changes, queue
from edl_core.errors import EdlError
from edl_core.text import MAX_NAME_CHARACTERS, phrase_key

_REVISE = """UPDATE annotator_layer SET revision = revision + 1, updated_at = %s WHERE document_id = %s AND name = %s
    RETURNING id, revision, EXISTS (SELECT 1 FROM annotator_mention WHERE layer_id = annotator_layer.id)
        OR EXISTS (SELECT 1 FROM annotator_review WHERE layer_id = annotator_layer.id)
        OR EXISTS (SELECT 1 FROM annotator_rejection WHERE layer_id = annotator_layer.id)"""


class Revised(NamedTuple):
    layer: Layer
    had_work: bool
    """Whether it held a verdict on a span or a sentence. A question is no work."""


def span_key(text: str) -> str:
    return phrase_key(text[:MAX_NAME_CHARACTERS])[:300]


def revise(name: str, document: Document) -> Revised:
    """Somebody's layer at its next revision, locked until the transaction ends. The document is touched too."""
    if not sql.run("UPDATE annotator_document SET changes = changes + 1 WHERE id = %s RETURNING id", document.pk):
        raise EdlError("That document has been deleted.")
    place = {"project_id": document.project_id, "document_id": document.pk, "name": name}
    for pk, revision, had_work in sql.run(_REVISE, sql.now(), document.pk, name):
        return Revised(sql.row(Layer, id=pk, revision=revision, **place), had_work=bool(had_work))
    layer = Layer.objects.create(revision=1, **place)
    queue.recount(document.project, [document.pk])
    return Revised(layer, had_work=False)


def finish(name: str, document: Document) -> None:
    """Finishing accepts nothing: sentences that are unreviewed stay so."""
    with locks.changing(document.project_id):
        if not Document.objects.filter(pk=document.pk).exists():
            raise EdlError("That document has been deleted.")
        project = document.project
        project.refresh_from_db()
        finished = {"project": project, "finished_at": timezone.now()}
        layer, _ = Layer.objects.update_or_create(document=document, name=name, defaults=finished)
        changes.layers_changed(project.layers.filter(pk__in=nil_clusters.join_waiting(layer)))
        changes.documents_changed(project, [document.pk])
        changes.corpus_changed(project)
        runs.enqueue(JobKind.STATS, project)


def reopen(layers: QuerySet[Layer]) -> int:
    """Layers of one project. Their owners get them back as their next documents."""
    with locks.changing(layers.values_list("project", flat=True).first()):
        finished = layers.exclude(finished_at=None)
        changes.layers_changed(finished)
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
        project = Project.objects.get(pk=layer.project_id)
        latest_edits = history.latest(project, layer)
        layer.refresh_from_db(fields=["revision", "finished_at"])
    return {
        "revision": layer.revision,
        "finished": layer.finished_at is not None,
        "slots": slots,
        "answers": {question.sentence: question.answer for question in questions if question.answer},
        "history": latest_edits,
        "entities": candidates.describe(project, (mention.link for mention in mentions)),
    }
