"""A person's layers: the queue, finishing, and a layer's state as the room and the API see it."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from annotator.models import Document, Layer, Mention, Project
from annotator.services import links, training, upkeep
from edl_core.text import phrase_key

HISTORY = 200
"""How many gestures can be undone after a reload."""


def span_key(text: str) -> str:
    return phrase_key(text)[:300]


def layer_for(user: User, document: Document) -> Layer:
    """The person's layer, locked until the transaction ends. Making it takes the document out of the queue."""
    layer, is_new = Layer.objects.select_for_update().get_or_create(document=document, user=user)
    if is_new:
        Document.objects.filter(pk=document.pk).update(is_taken=True)
    return layer


@transaction.atomic
def next_document(user: User, project: Project) -> Document | None:
    """The person's unfinished document, or else the first that nobody has taken."""
    own = Layer.objects.filter(user=user, document__project=project, finished_at=None).order_by("-updated_at").first()
    if own:
        return own.document
    document = project.documents.filter(is_taken=False).select_for_update(skip_locked=True).first()
    if document:
        layer_for(user, document)
    return document


@transaction.atomic
def finish(user: User, document: Document) -> None:
    """Finishing accepts nothing: sentences that are unreviewed stay so."""
    layer = layer_for(user, document)
    layer.finished_at = timezone.now()
    layer.save()
    upkeep.learned_something(document.project)
    training.retrain_if_due(document.project)


def mention_value(mention: Mention) -> dict[str, Any]:
    fields = ("type", "mention_type", "translation", "link", "origin", "model")
    return {name: getattr(mention, name) for name in fields}


def snapshot(layer: Layer | None) -> dict[str, Any]:
    """Everything in a layer, by slot (see slots.py), with the latest of its history."""
    if layer is None:
        return {"revision": 0, "finished": False, "slots": {}, "answers": {}, "history": [], "entities": {}}
    with transaction.atomic():
        layer = Layer.objects.select_for_update().get(pk=layer.pk)
        mentions, questions = list(layer.mentions.all()), list(layer.questions.exclude(text=""))
        slots: dict[str, Any] = {f"span:{r.start}-{r.end}": "rejected" for r in layer.rejections.all()}
        slots |= {f"span:{m.start}-{m.end}": mention_value(m) for m in mentions}
        slots |= {f"sentence:{review.sentence}": review.status for review in layer.reviews.all()}
        slots |= {f"question:{question.sentence}": question.text for question in questions}
        history = list(layer.edits.order_by("-pk").values("uid", "action", "label", "changes")[:HISTORY])
    return {
        "revision": layer.revision,
        "finished": layer.finished_at is not None,
        "slots": slots,
        "answers": {question.sentence: question.answer for question in questions if question.answer},
        "history": [{"id": edit.pop("uid"), **edit} for edit in map(dict, reversed(history))],
        "entities": links.describe(layer.document.project, (mention.link for mention in mentions)),
    }
