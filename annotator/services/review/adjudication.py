"""What an adjudicator is shown of a document, and fixes that are made from outside the room."""

import uuid
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery, Sum

from annotator.models import ADJUDICATED, Document, Layer, Project
from annotator.services import corpus
from annotator.services.layers import edits, layers
from annotator.services.layers.loading import FIXED, AnnotatedDocument, load_layers
from annotator.services.layers.slots import value_of
from annotator.services.linking import candidates
from annotator.services.review import stats
from edl_core import text
from edl_core.curation.vote import Dispute, by_sentence
from edl_core.errors import EdlError

Held = dict[str, Any] | None


def to_adjudicate(project: Project, q: str = "", only_waiting: bool = False) -> QuerySet[Document]:
    is_open = Q(flagged__gt=0) | (Q(tied_sentences__gt=0) if only_waiting else Q(disputed__gt=0))
    return project.documents.filter(is_open, name__icontains=q)


def totals(project: Project) -> dict[str, int]:
    """How many sentences are disputed, tied and flagged in the documents that are listed."""
    return to_adjudicate(project).aggregate(
        disputed_sentences=Sum("disputed", default=0),
        waiting_sentences=Sum("tied_sentences", default=0),
        flagged_sentences=Sum("flagged", default=0),
    )


def next_document(project: Project) -> Document | None:
    """One of those listed, whenever any is.

    Those that annotators still have come late, and last of all those that an adjudicator finished with something open.
    """
    stats.catch_up(project)
    on_document = Layer.objects.filter(document=OuterRef("pk"))
    listed = to_adjudicate(project).alias(
        left_at=Subquery(on_document.filter(name=ADJUDICATED).values("finished_at")),
        is_in_hand=Exists(on_document.of_annotators().taken().filter(finished_at=None)),
    )
    return listed.order_by(F("left_at").asc(nulls_first=True), "is_in_hand", "pk").first()


def version(document: Document) -> str:
    return ".".join(map(str, document.layers.order_by("pk").values_list("revision", flat=True))) or "none"


def _name(mention: text.Mention) -> dict[str, Any]:
    return {"start": mention.start, "end": mention.end, **value_of(mention)}


def _reason(dispute: Dispute) -> str:
    backers = [
        name
        for name, answer in dispute.answers.items()
        if [(m.span, m.type) for m in answer] == [(m.span, m.type) for m in dispute.winner or ()]
    ]
    return f"The vote goes with {', '.join(backers)}" if backers else "The vote, by span and then by type"


def view(document: Document) -> dict[str, Any]:
    """In the form of suggestions: what is agreed and what the vote gives, with each annotator's row."""
    (worked,) = load_layers([document])
    people = [work for work in worked.annotators if work.reviews]
    rows, flagged = [by_sentence(work.document) for work in people], worked.flagged()
    names, sentences = list[object](), list[object]()
    for position, outcome in enumerate(worked.votes):
        reason = "Every annotator has this" if outcome.voters > 1 else "Only one annotator has done this sentence"
        names += (_name(mention) | {"agreed": True, "reasons": [reason]} for mention in outcome.agreed)
        names += (_name(m) | {"reasons": [_reason(own)]} for own in outcome.disputes for m in own.winner or ())
        disputes = [
            {
                **{field: getattr(own, field) for field in ("start", "end", "about", "is_decided")},
                "waits": own.winner is None,
                "answers": [
                    list(map(_name, own.answers[p.layer.name])) if position in p.done else None for p in people
                ],
            }
            for own in outcome.disputes
        ]
        stacked = [list(map(_name, row[position].mentions)) if row[position].is_done else None for row in rows]
        sentences.append({"rows": stacked, "disputes": disputes, "changed": position in flagged})
    entities = candidates.describe(document.project, (m.kb_id for work in people for m in work.document.mentions))
    return {
        "names": names,
        "hints": [],
        "entities": entities,
        "people": [p.layer.name for p in people],
        "sentences": sentences,
    }


def fix(user: User, document: Document, span: text.Span, expected: Held, value: Held) -> None:
    """Change one name of the silver corpus, in the adjudicated layer, so that no annotator's is altered.

    Its sentence becomes adjudicated too, unless that would settle something that nobody has looked at.
    """
    (worked,) = load_layers([document])
    silver, position = corpus.merge(worked).document, worked.sentence_at(span[0])
    in_sentence = [mention for mention in silver.mentions if worked.sentence_at(mention.start) == position]
    held = next((value_of(mention) for mention in in_sentence if mention.span == span), None)
    if not silver.is_reviewed(*span) or _without_origin(held) != _without_origin(expected):
        raise EdlError("That place has changed since it was checked. Check again.")
    wanted: dict[str, Any] = {}
    if _is_all_that_is_open(worked, position, span, value):
        wanted |= {_slot(mention.span): value_of(mention) for mention in in_sentence}
        wanted[f"sentence:{position}"] = "done"
    wanted[_slot(span)] = value | {"origin": FIXED} if value else "rejected"
    slots = layers.snapshot(worked.adjudicated.layer if worked.adjudicated else None)["slots"]
    changes = [{"slot": slot, "before": slots.get(slot), "after": after} for slot, after in wanted.items()]
    edit = {
        "id": uuid.uuid4(),
        "document": document.pk,
        "layer": "adjudicated",
        "label": "Consistency",
        "changes": changes,
    }
    if (result := edits.apply(user, edit)).status != "saved":
        raise EdlError(result.message)


def _slot(span: text.Span) -> str:
    return f"span:{span[0]}-{span[1]}"


def _without_origin(value: Held) -> Held:
    return value and value | {"origin": ""}


def _is_all_that_is_open(worked: AnnotatedDocument, position: int, span: text.Span, value: Held) -> bool:
    """Whether giving a span this value leaves nothing to decide in a sentence that is not yet adjudicated."""
    if worked.adjudicated:
        begun = by_sentence(worked.adjudicated.document)[position].mentions
        if position in worked.adjudicated.reviews or any(mention.origin != FIXED for mention in begun):
            return False
    vote = worked.votes[position]
    is_link_left_empty = value is not None and not value["link"]
    for dispute in vote.disputes:
        if (dispute.start, dispute.end) != span or (is_link_left_empty and not dispute.is_decided):
            return False
    # A name that runs on into the next sentence counts only if both are adjudicated.
    sentence_end = worked.bare.sentences[position].end
    return all(mention.end <= sentence_end for mention in vote.mentions or ())
