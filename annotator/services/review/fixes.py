"""Fixes to single names of the silver corpus, made from outside the room."""

import uuid

from django.contrib.auth.models import User

from annotator.models import Document, Review
from annotator.services import corpus
from annotator.services.layers import edits, layers
from annotator.services.layers.loading import FIXED, AnnotatedDocument, load_layers
from annotator.services.layers.slots import REJECTED, MentionFields, SlotContent, sentence_slot, span_slot, value_of
from edl_core import text
from edl_core.curation.vote import by_sentence
from edl_core.errors import EdlError

NameOnSpan = MentionFields | None
"""What the corpus has on a span: a name, or none."""


def fix(user: User, document: Document, span: text.Span, expected: NameOnSpan, value: NameOnSpan) -> None:
    """Change one name of the silver corpus, in the adjudicated layer, so that no annotator's layer is altered.

    Its sentence becomes adjudicated too, unless that would settle something that nobody has looked at.
    """
    (annotated,) = load_layers([document])
    silver = corpus.merge(annotated).document
    position = annotated.sentence_at(span[0])
    in_sentence = [mention for mention in silver.mentions if annotated.sentence_at(mention.start) == position]
    held = next((value_of(mention) for mention in in_sentence if mention.span == span), None)
    if not silver.is_reviewed(*span) or _with_origin(held, "") != _with_origin(expected, ""):
        raise EdlError("That place has changed since it was checked. Check again.")
    new_contents: dict[str, SlotContent] = {}
    if _settles_sentence(annotated, position, span, value):
        for mention in in_sentence:
            new_contents[span_slot(mention.start, mention.end)] = value_of(mention)
        new_contents[sentence_slot(position)] = Review.Status.DONE.value
    new_contents[span_slot(*span)] = _with_origin(value, FIXED) or REJECTED
    _save(user, annotated, new_contents)


def _with_origin(value: NameOnSpan, origin: str) -> NameOnSpan:
    if not value:
        return None
    return {**value, "origin": origin}


def _settles_sentence(annotated: AnnotatedDocument, position: int, span: text.Span, value: NameOnSpan) -> bool:
    """Whether giving the span this value leaves nothing to decide in a sentence that is not yet adjudicated."""
    if adjudicated := annotated.adjudicated:
        marked = by_sentence(adjudicated.document)[position].mentions
        is_begun_in_room = any(mention.origin != FIXED for mention in marked)
        if position in adjudicated.reviews or is_begun_in_room:
            return False
    outcome = annotated.votes[position]
    is_link_left_empty = value is not None and not value["link"]
    for dispute in outcome.disputes:
        if (dispute.start, dispute.end) != span:
            return False
        if is_link_left_empty and not dispute.is_decided:
            return False
    # A name that runs on into the next sentence counts only if both are adjudicated.
    sentence_end = annotated.bare.sentences[position].end
    return all(mention.end <= sentence_end for mention in outcome.mentions or ())


def _save(user: User, annotated: AnnotatedDocument, new_contents: dict[str, SlotContent]) -> None:
    layer = annotated.adjudicated.layer if annotated.adjudicated else None
    contents = layers.snapshot(layer)["slots"]
    changes = [{"slot": slot, "before": contents.get(slot), "after": after} for slot, after in new_contents.items()]
    edit = {
        "id": uuid.uuid4(),
        "document": annotated.row.pk,
        "layer": "adjudicated",
        "label": "Consistency",
        "changes": changes,
    }
    result = edits.apply(user, edit)
    if result.status != "saved":
        raise EdlError(result.message)
