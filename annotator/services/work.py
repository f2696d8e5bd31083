"""Reads documents' layers in the engine's form, in batches and in bounded memory."""

import hashlib
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import QuerySet

from annotator.models import Document, Layer, Mention, Rejection, Review
from annotator.services.batching import batches
from edl_core import text
from edl_core.curation.vote import Outcome, vote
from edl_core.text.bio import token_range


class Work(NamedTuple):
    """A layer. Its document has all of its mentions, also in sentences that are not done."""

    layer: Layer
    document: text.Document
    done: set[int]
    reviews: dict[int, str]
    """The basis of each sentence that is done or skipped."""
    stamps: list[tuple[int, int, int]]
    """Each mention's start, end and revision."""


@dataclass
class Worked:
    row: Document
    bare: text.Document
    annotators: list[Work]
    adjudicated: Work | None

    @cached_property
    def outcomes(self) -> list[Outcome]:
        return vote([work.document for work in self.annotators] or [self.bare])

    def revisions(self) -> dict[str, int]:
        return {work.layer.name: work.layer.revision for work in (*self.annotators, self.adjudicated) if work}

    def sentence_at(self, offset: int) -> int:
        """A span belongs to the sentence in which it starts."""
        sentences = self.bare.sentences
        return min(bisect_right(sentences, offset, key=lambda sentence: sentence.end), len(sentences) - 1)

    def basis(self, sentence: int) -> str:
        """A digest of the annotators' work on a sentence, which changes when one of them changes it."""
        seen = [
            sorted(stamp for stamp in work.stamps if self.sentence_at(stamp[0]) == sentence)
            for work in self.annotators
            if sentence in work.done
        ]
        return hashlib.sha256(repr(sorted(seen)).encode()).hexdigest()[:16]

    def flagged(self) -> set[int]:
        """The adjudicated sentences whose sources have changed since. Uploaded gold has no sources."""
        reviews = self.adjudicated.reviews if self.adjudicated else {}
        return {sentence for sentence, basis in reviews.items() if basis and basis != self.basis(sentence)}

    def with_only(
        self, done: Collection[int], mentions: Iterable[text.Mention], rejected: Iterable[text.Span]
    ) -> text.Document:
        """The document with nothing outside these sentences."""
        own = sorted((m for m in mentions if self.sentence_at(m.start) in done), key=lambda m: (m.start, -m.end))
        kept = whole_sentences(self.bare, done, own)
        return replace(
            self.bare,
            annotated=True,
            mentions=tuple(m for m in own if self.sentence_at(m.start) in kept),
            rejected=tuple(sorted({r for r in rejected if self.sentence_at(r[0]) in kept} - {m.span for m in own})),
            reviewed=_joined(self.bare, kept),
        )


def with_work(documents: QuerySet[Document], newest_first: bool = False) -> Iterator[Worked]:
    return (worked for batch in batches(documents, newest_first) for worked in work_on(batch))


def work_on(rows: Sequence[Document]) -> list[Worked]:
    layers = list(Layer.objects.filter(document__in=[row.pk for row in rows]).order_by("pk"))

    def by_layer(model: type[Mention | Rejection | Review], *fields: str) -> dict[int, list[Any]]:
        found = defaultdict(list)
        for layer, *values in model.objects.filter(layer__in=[own.pk for own in layers]).values_list("layer", *fields):
            found[layer].append(values)
        return found

    # A sentence's names are saved before it is marked done, so they are read after.
    reviews, rejections = by_layer(Review, "sentence", "status", "basis"), by_layer(Rejection, "start", "end")
    mentions = by_layer(Mention, "start", "end", "type", "mention_type", "link", "translation", "origin", "revision")
    worked = {row.pk: Worked(row, row.as_text(), [], None) for row in rows}
    for layer in layers:
        own = worked[layer.document_id]
        work = _work(layer, own.bare, mentions[layer.pk], rejections[layer.pk], reviews[layer.pk])
        if layer.is_adjudicated:
            own.adjudicated = work
        else:
            own.annotators.append(work)
    return list(worked.values())


def _work(layer: Layer, bare: text.Document, mentions: list[Any], rejections: list[Any], reviews: list[Any]) -> Work:
    own = [text.Mention(a, b, type, kind, link or None, *told) for a, b, type, kind, link, *told, _ in mentions]
    own.sort(key=lambda mention: (mention.start, -mention.end))
    done = whole_sentences(bare, {sentence for sentence, status, _ in reviews if status == Review.Status.DONE}, own)
    skipped = (bare.sentences[sentence] for sentence, status, _ in sorted(reviews) if status == Review.Status.SKIPPED)
    document = replace(
        bare,
        annotated=True,
        annotator=layer.name,
        mentions=tuple(own),
        rejected=tuple(sorted(map(tuple, rejections))),
        reviewed=_joined(bare, done),
        skipped=tuple((sentence.start, sentence.end) for sentence in skipped),
    )
    return Work(layer, document, done, {i: basis for i, _, basis in reviews}, [(m[0], m[1], m[-1]) for m in mentions])


def whole_sentences(document: text.Document, done: Collection[int], mentions: Iterable[text.Mention]) -> set[int]:
    """Sentences that a name runs across count only together, or half of the name would pass for no name."""
    kept = set(done)
    if len(kept) < len(document.sentences):
        sentences = [text.Token(sentence.start, sentence.end) for sentence in document.sentences]
        joined = [set(touched) for m in mentions if len(touched := token_range(sentences, m.start, m.end)) > 1]
        while broken := [group for group in joined if group & kept and not group <= kept]:
            kept.difference_update(*broken)
    return kept


def _joined(document: text.Document, chosen: set[int]) -> tuple[text.Span, ...] | None:
    """The chosen sentences' spans, with neighbours joined; None for all of them."""
    if len(chosen) == len(document.sentences):
        return None
    joined: list[text.Span] = []
    for position in sorted(chosen):
        start = joined.pop()[0] if position - 1 in chosen else document.sentences[position].start
        joined.append((start, document.sentences[position].end))
    return tuple(joined)
