"""What an adjudicator is shown of a document, and fixes that are made from outside the room."""

import uuid
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q, QuerySet

from annotator.models import ADJUDICATED, Document, Layer, Project
from annotator.services import corpus, edits, layers, links
from annotator.services.slots import value_of
from annotator.services.work import work_on
from edl_core import text
from edl_core.curation.vote import Dispute, by_sentence
from edl_core.errors import EdlError

Held = dict[str, Any] | None


def to_adjudicate(project: Project, q: str = "", only_waiting: bool = False) -> QuerySet[Document]:
    is_open = Q(flagged__gt=0) | (Q(waiting__gt=0) if only_waiting else Q(disputed__gt=0))
    return project.documents.filter(is_open, name__icontains=q)


def next_document(project: Project) -> Document | None:
    """Not one that an adjudicator has finished. Those that annotators still have come last."""
    own = Layer.objects.filter(document=OuterRef("pk"))
    left = to_adjudicate(project).filter(~Exists(own.filter(name=ADJUDICATED, finished_at__isnull=False)))
    in_hand = Exists(own.filter(finished_at=None).exclude(name=ADJUDICATED))
    return left.filter(~in_hand).first() or left.first()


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
    (worked,) = work_on([document])
    people = [work for work in worked.annotators if work.reviews]
    rows, flagged = [by_sentence(work.document) for work in people], worked.flagged()
    names, sentences = list[object](), list[object]()
    for position, outcome in enumerate(worked.outcomes):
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
    entities = links.describe(document.project, (m.kb_id for work in people for m in work.document.mentions))
    return {
        "names": names,
        "hints": [],
        "entities": entities,
        "people": [p.layer.name for p in people],
        "sentences": sentences,
    }


def fix(user: User, document: Document, span: text.Span, expected: Held, value: Held) -> None:
    """Change one name of the silver corpus. Its sentence is adjudicated, so no annotator's layer is altered."""
    (worked,) = work_on([document])
    silver, position = corpus.merge(worked).document, worked.sentence_at(span[0])
    held = {mention.span: value_of(mention) for mention in silver.mentions}
    now, seen = (own and own | {"origin": ""} for own in (held.get(span), expected))
    if not silver.is_reviewed(*span) or now != seen:
        raise EdlError("That place has changed since it was checked. Check again.")
    own = layers.snapshot(worked.adjudicated.layer if worked.adjudicated else None)["slots"]
    wanted: dict[str, Any] = {}
    if own.get(f"sentence:{position}") != "done":
        # Whatever an adjudicator had begun there gives way to what the corpus has.
        begun = worked.adjudicated.document.mentions if worked.adjudicated else ()
        wanted |= {f"span:{m.start}-{m.end}": None for m in begun if worked.sentence_at(m.start) == position}
        wanted |= {f"span:{a}-{b}": kept for (a, b), kept in held.items() if worked.sentence_at(a) == position}
        wanted[f"sentence:{position}"] = "done"
    wanted[f"span:{span[0]}-{span[1]}"] = value | {"origin": "adjudicated"} if value else "rejected"
    changes = [{"slot": slot, "before": own.get(slot), "after": after} for slot, after in wanted.items()]
    edit = {
        "id": uuid.uuid4(),
        "document": document.pk,
        "layer": "adjudicated",
        "label": "Consistency",
        "changes": changes,
    }
    if (result := edits.apply(user, edit)).status != "saved":
        raise EdlError(result.message)
