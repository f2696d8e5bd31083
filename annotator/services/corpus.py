"""The silver corpus and the gold set: what is exported, trained on and scored against. They are defined only here."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from annotator.models import Document, Layer
from annotator.services.layers.loading import AnnotatedDocument, LoadedLayer, load_in_batches
from edl_core import text
from edl_core.curation.vote import Outcome, by_sentence
from edl_core.text.stretches import Stretches

RULE = (
    "A sentence is as the adjudicator left it, if one has reviewed it. Otherwise it is the vote of the annotators who "
    "marked it done, or the work of the only one who did. Left out are the sentences that nobody has done, those "
    "that an adjudicator skipped, those whose names the vote cannot settle, and the gold set. A name that an "
    "adjudicator has fixed or rejected overrules the vote."
)
# Where a sentence of the corpus comes from.
ADJUDICATED = "adjudicated"
AGREED = "agreed"
VOTED = "voted"
SINGLE = "by one annotator"
KEPT = (ADJUDICATED, AGREED, VOTED, SINGLE)
# Why one is left out.
WAITING = "waiting for an adjudicator"
SKIPPED = "skipped"
UNREVIEWED = "unreviewed"
CUT_OFF = "done, but joined by a name to one that is left out"


class MergedDocument(NamedTuple):
    document: text.Document
    sources: Counter[str]
    """How many of its sentences came from where, or were left out for which reason."""
    annotated: AnnotatedDocument

    @property
    def sentences(self) -> int:
        return sum(self.sources[source] for source in KEPT)


def merge(annotated: AnnotatedDocument, allowed: tuple[str, ...] = KEPT) -> MergedDocument:
    """A sentence from a source that is not `allowed` waits for an adjudicator."""
    final = annotated.adjudicated if ADJUDICATED in allowed else None
    decided = by_sentence(final.document) if final else []
    skipped_by_adjudicator = set(final.document.skipped if final else ())
    skipped_by_annotators: set[text.Span] = set()
    reviewed_by_annotators: set[int] = set()
    for annotator in annotated.annotators:
        skipped_by_annotators.update(annotator.document.skipped)
        reviewed_by_annotators.update(annotator.reviews)
    spans = [(sentence.start, sentence.end) for sentence in annotated.bare.sentences]

    sources: list[str] = []
    mentions: list[text.Mention] = []
    rejected: list[text.Span] = []
    for position, outcome in enumerate(annotated.outcomes):
        if final and position in final.done:
            source = ADJUDICATED
            mentions += decided[position].mentions
            rejected += decided[position].rejected
        elif final and position in final.reviews:
            source = SKIPPED if spans[position] in skipped_by_adjudicator else CUT_OFF
        elif (voted := outcome.mentions) is not None:
            source = _source_of_vote(outcome)
            mentions += voted
            rejected += outcome.rejected
        elif outcome.voters:
            source = WAITING
        elif position in reviewed_by_annotators:
            source = SKIPPED if spans[position] in skipped_by_annotators else CUT_OFF
        else:
            source = UNREVIEWED
        sources.append(WAITING if source in KEPT and source not in allowed else source)

    wanted = {position for position, source in enumerate(sources) if source in KEPT}
    document = annotated.with_only(wanted, mentions, rejected)
    reviewed = Stretches(document.reviewed)
    for position in wanted:
        if not reviewed.cover(*spans[position]):
            sources[position] = CUT_OFF
    # A file has one mark for a sentence that somebody has dealt with, and that still cannot be used.
    skipped = tuple(span for span, source in zip(spans, sources, strict=True) if source in (SKIPPED, CUT_OFF))
    return MergedDocument(replace(document, skipped=skipped), Counter(sources), annotated)


def _source_of_vote(outcome: Outcome) -> str:
    if outcome.voters == 1:
        return SINGLE
    return VOTED if outcome.disputes else AGREED


def as_gold(annotated: AnnotatedDocument) -> MergedDocument:
    """Only what was uploaded as gold, adjudicated, or agreed on by all who did it."""
    return merge(annotated, (ADJUDICATED, AGREED))


def vote_of(annotated: AnnotatedDocument) -> MergedDocument:
    return merge(replace(annotated, adjudicated=None), (AGREED, VOTED, SINGLE))


def alone(annotated: AnnotatedDocument, loaded: LoadedLayer) -> MergedDocument:
    """One person's layer."""
    merged = merge(AnnotatedDocument(annotated.row, annotated.bare, annotators=[loaded], adjudicated=None))
    return MergedDocument(replace(merged.document, annotator=loaded.layer.name), merged.sources, annotated)


def with_layers(documents: QuerySet[Document]) -> QuerySet[Document]:
    return documents.filter(Exists(Layer.objects.filter(document=OuterRef("pk"))))


def silver(documents: QuerySet[Document]) -> Iterator[MergedDocument]:
    outside_gold_set = map(merge, load_in_batches(with_layers(documents.filter(is_gold=False))))
    return (merged for merged in outside_gold_set if merged.sentences)


def gold(documents: QuerySet[Document]) -> Iterator[MergedDocument]:
    in_gold_set = map(as_gold, load_in_batches(documents.filter(is_gold=True)))
    return (merged for merged in in_gold_set if merged.sentences)
