"""The silver corpus and the gold set: what is exported, trained on and scored against. They are defined only here."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from annotator.models import Document, Layer
from annotator.services.work import Work, Worked, with_work
from edl_core import text
from edl_core.curation.vote import by_sentence

RULE = (
    "A sentence is as the adjudicator left it, if one has reviewed it. Otherwise it is the vote of the annotators who "
    "marked it done, or the work of the only one who did. Left out are the sentences that nobody has done, those "
    "that an adjudicator skipped, those whose names the vote cannot settle, and the gold set."
)
ADJUDICATED, AGREED, VOTED, SINGLE = "adjudicated", "agreed", "voted", "by one annotator"
KEPT = (ADJUDICATED, AGREED, VOTED, SINGLE)
WAITING, SKIPPED, UNREVIEWED = "waiting for an adjudicator", "skipped", "unreviewed"
LEFT_OUT = (WAITING, SKIPPED, UNREVIEWED)


class Merged(NamedTuple):
    document: text.Document
    sources: Counter[str]
    """How many of its sentences came from where, or were left out for which reason."""
    worked: Worked

    @property
    def sentences(self) -> int:
        return sum(self.sources[source] for source in KEPT)


def merge(worked: Worked, allowed: tuple[str, ...] = KEPT) -> Merged:
    final = worked.adjudicated if ADJUDICATED in allowed else None
    decided = by_sentence(final.document) if final else []
    sources, mentions, rejected = [], [], []
    for position, outcome in enumerate(worked.outcomes):
        if final and position in final.reviews:
            source = ADJUDICATED if position in final.done else SKIPPED
            mentions += decided[position].mentions
            rejected += decided[position].rejected
        elif (voted := outcome.mentions) is not None:
            source = SINGLE if outcome.voters == 1 else VOTED if outcome.disputes else AGREED
            mentions += voted
            rejected += outcome.rejected
        else:
            is_skipped = any(position in work.reviews and position not in work.done for work in worked.annotators)
            source = WAITING if outcome.voters else SKIPPED if is_skipped else UNREVIEWED
        sources.append(source if source in allowed or source not in KEPT else WAITING)
    document = worked.with_only({i for i, source in enumerate(sources) if source in allowed}, mentions, rejected)
    spans = [(sentence.start, sentence.end) for sentence in document.sentences]
    if document.reviewed is not None:
        sources = [
            UNREVIEWED if s in KEPT and not document.is_reviewed(*at) else s
            for s, at in zip(sources, spans, strict=True)
        ]
    skipped = tuple(span for span, source in zip(spans, sources, strict=True) if source == SKIPPED)
    return Merged(replace(document, skipped=skipped), Counter(sources), worked)


def vote_of(worked: Worked) -> Merged:
    return merge(worked, (AGREED, VOTED, SINGLE))


def alone(worked: Worked, work: Work) -> Merged:
    """One person's layer."""
    own = merge(Worked(worked.row, worked.bare, [work], None))
    return Merged(replace(own.document, annotator=work.layer.name), own.sources, worked)


def with_layers(documents: QuerySet[Document]) -> QuerySet[Document]:
    return documents.filter(Exists(Layer.objects.filter(document=OuterRef("pk"))))


def silver(documents: QuerySet[Document], newest_first: bool = False) -> Iterator[Merged]:
    merged = map(merge, with_work(with_layers(documents.filter(is_gold=False)), newest_first))
    return (own for own in merged if own.sentences)


def gold(documents: QuerySet[Document]) -> Iterator[Merged]:
    """Only what was uploaded as gold, adjudicated, or agreed on by all who did it."""
    merged = (merge(worked, (ADJUDICATED, AGREED)) for worked in with_work(documents.filter(is_gold=True)))
    return (own for own in merged if own.sentences)


def of_person(documents: QuerySet[Document], name: str) -> Iterator[Merged]:
    own = with_work(documents.filter(layers__name=name))
    merged = (alone(worked, work) for worked in own for work in worked.annotators if work.layer.name == name)
    return (own for own in merged if own.sentences)
