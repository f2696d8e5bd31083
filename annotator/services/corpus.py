"""The silver corpus: what is exported and trained on. It is defined here and nowhere else."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from django.db.models import F, Prefetch, QuerySet

from annotator.models import Document, Layer, Project, Review
from edl_core import text
from edl_core.text.bio import token_range

BATCH = 100


class Silver(NamedTuple):
    document: text.Document
    revisions: dict[int, int]
    """Of the layers that it came from, by id."""


def in_batches(documents: QuerySet[Document]) -> Iterator[Document]:
    """In order of id, with no cursor left open: on SQLite one would block this connection's own writes."""
    last = 0
    while batch := list(documents.filter(pk__gt=last).order_by("pk")[:BATCH]):
        yield from batch
        last = batch[-1].pk


def silver(project: Project) -> Iterator[Silver]:
    """Each document with a done sentence. Where two people did a sentence, the one who finished later counts."""
    layers = Layer.objects.order_by(F("finished_at").desc(nulls_last=True), "-updated_at")
    reviewed = Review.objects.filter(status=Review.Status.DONE, layer__document__project=project)
    documents = project.documents.filter(pk__in=reviewed.values("layer__document"))
    work = Prefetch("layers", layers.prefetch_related("reviews", "mentions", "rejections"))
    return map(_merged, in_batches(documents.prefetch_related(work)))


def _merged(row: Document) -> Silver:
    document = row.as_text()
    layers = list(row.layers.all())
    done_by: dict[int, Layer] = {}
    spans = row.sentence_spans()
    for layer in reversed(layers):
        done_by |= dict.fromkeys(_done_in(layer, spans), layer)
    skipped = {review.sentence for layer in layers for review in layer.reviews.all()} - set(done_by)
    ends = [end for _, end in spans]

    def counts(layer: Layer, start: int) -> bool:
        """A span belongs to the sentence in which it starts."""
        return done_by.get(min(bisect_right(ends, start), len(ends) - 1)) is layer

    mentions = [
        text.Mention(m.start, m.end, m.type, m.mention_type, m.link, m.translation, m.origin)
        for layer in layers
        for m in layer.mentions.all()
        if counts(layer, m.start)
    ]
    merged = replace(
        document,
        annotated=True,
        mentions=tuple(sorted(mentions, key=lambda m: (m.start, -m.end))),
        rejected=tuple((r.start, r.end) for layer in layers for r in layer.rejections.all() if counts(layer, r.start)),
        reviewed=None if len(done_by) == len(spans) else _joined(spans, set(done_by)),
        skipped=tuple(spans[position] for position in sorted(skipped)),
    )
    return Silver(merged, {layer.pk: layer.revision for layer in done_by.values()})


def _done_in(layer: Layer, spans: list[text.Span]) -> set[int]:
    """Sentences that a name runs across count only together, or half of the name would pass for no name."""
    done = {review.sentence for review in layer.reviews.all() if review.status == Review.Status.DONE}
    sentences = [text.Token(*span) for span in spans]
    joined = [set(touched) for m in layer.mentions.all() if len(touched := token_range(sentences, m.start, m.end)) > 1]
    while broken := [group for group in joined if group & done and not group <= done]:
        done.difference_update(*broken)
    return done


def _joined(spans: list[text.Span], chosen: set[int]) -> tuple[text.Span, ...]:
    """The chosen sentences' spans, with neighbours joined."""
    joined: list[text.Span] = []
    for position in sorted(chosen):
        start = joined.pop()[0] if position - 1 in chosen else spans[position][0]
        joined.append((start, spans[position][1]))
    return tuple(joined)
