"""A document's stored suggestions, and who may see them. The job that makes them is in suggest_job.py."""

from datetime import datetime
from typing import NamedTuple, TypedDict

from django.db.models import QuerySet

from annotator.models import Document, Suggestions
from annotator.services import locks, repeated
from annotator.services.linking import candidates
from edl_core import text


class SuggestedName(TypedDict):
    start: int
    end: int
    type: str
    """A hint may have none."""
    mention_type: str
    translation: str
    english: str
    """The engine's guess."""
    confidence: float | None
    reasons: list[str]
    link: str | None
    model: int | None
    """The number of the model version."""


class ShownSuggestions(TypedDict):
    names: list[SuggestedName]
    hints: list[SuggestedName]
    """Words that are probably missed names."""
    entities: dict[str, candidates.Described]
    """By link."""


class Made(NamedTuple):
    version: int
    """The project's `suggestions_version` at the time, or 0 if an edit has outdated them."""
    at: datetime
    model: int | None


def as_stored(mention: text.Mention, model: int | None) -> SuggestedName:
    return SuggestedName(
        start=mention.start,
        end=mention.end,
        type=mention.type,
        mention_type=mention.mention_type,
        translation=mention.translation,
        english=mention.english,
        confidence=mention.confidence,
        reasons=list(mention.reasons),
        link=mention.kb_id,
        model=model,
    )


def last_made(document: Document, person: str) -> Made | None:
    """Any that were made from another person's labels on the document are withdrawn, and so made again."""
    rows = _without_names(document.pk)
    if not rows:
        return None
    (row,) = rows
    if row.person in ("", person):
        return Made(row.version, row.made_at, row.model)
    with locks.changing(document.project_id):
        Document.objects.filter(pk=document.pk).update(is_shared=True)
        Suggestions.objects.filter(document=document, person=row.person).delete()
    return None


@repeated.rows
def _without_names(document_id: int) -> QuerySet[Suggestions]:
    return Suggestions.objects.filter(document=document_id).only("person", "version", "made_at", "model")


def shown_to(person: str, document: Document) -> ShownSuggestions | None:
    row = Suggestions.objects.filter(document=document, person__in=["", person]).first()
    if row is None:
        return None
    entities = candidates.describe(document.project, (name["link"] for name in row.names))
    for name in [*row.names, *row.hints]:
        name.setdefault("english", "")  # an earlier release stored none
    return ShownSuggestions(names=row.names, hints=row.hints, entities=entities)
