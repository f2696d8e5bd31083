"""Reads documents' layers in the engine's form, in batches and in bounded memory."""

import hashlib
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import QuerySet

from annotator.models import ADJUDICATED, Document, Layer, Mention, Rejection, Review
from annotator.services.batching import batches
from annotator.services.snapshots import one_moment
from edl_core import text
from edl_core.curation.vote import Outcome, by_sentence, clear_of, overruled, vote
from edl_core.text.bio import token_range

Stamp = tuple[int, int, int]
"""A mention's start, end and revision."""
FIXED = "adjudicated"
"""The origin of a name that was fixed from outside the room."""


class LoadedLayer(NamedTuple):
    """A layer. Its document has all of its mentions, also in sentences that are not done."""

    layer: Layer
    document: text.Document
    done: set[int]
    reviews: dict[int, str]
    """The source_digest of each sentence that is done or skipped."""
    stamps: list[Stamp]


@dataclass
class AnnotatedDocument:
    row: Document
    bare: text.Document
    annotators: list[LoadedLayer]
    """Those with a verdict or a reviewed sentence. An empty layer is no work."""
    adjudicated: LoadedLayer | None
    layers: list[Layer] = field(default_factory=list)
    """Every one, the empty ones too."""

    @cached_property
    def votes(self) -> list[Outcome]:
        """For each sentence, from the annotators' work alone."""
        return vote([work.document for work in self.annotators] or [self.bare])

    @cached_property
    def outcomes(self) -> list[Outcome]:
        """The votes, with an adjudicator's fixes to single names in the sentences that none has reviewed.

        A rejection is such a fix, unless it only makes way for another name that they have begun to mark.
        """
        if self.adjudicated is None:
            return self.votes
        outcomes = list(self.votes)
        for position, begun in enumerate(by_sentence(self.adjudicated.document)):
            if position not in self.adjudicated.reviews and (begun.mentions or begun.rejected):
                fixed = [mention for mention in begun.mentions if mention.origin == FIXED]
                unconfirmed = [mention for mention in begun.mentions if mention.origin != FIXED]
                outcomes[position] = overruled(outcomes[position], fixed, clear_of(unconfirmed, begun.rejected))
        return outcomes

    def revisions(self) -> dict[str, int]:
        return {work.layer.name: work.layer.revision for work in (*self.annotators, self.adjudicated) if work}

    def sentence_at(self, offset: int) -> int:
        """A span belongs to the sentence in which it starts."""
        return _sentence_at(self._sentence_spans, offset)

    @cached_property
    def _sentence_spans(self) -> list[text.Token]:
        return _spans_of(self.bare)

    @cached_property
    def _done_stamps(self) -> list[dict[int, list[Stamp]]]:
        return [_by_done_sentence(self._sentence_spans, work.done, work.stamps) for work in self.annotators]

    def source_digest(self, sentence: int) -> str:
        """A digest of the annotators' work on a sentence, which changes when one of them changes it."""
        return _digest(self._done_stamps, sentence)

    def flagged(self) -> set[int]:
        """The adjudicated sentences whose sources have changed since. Uploaded gold has no sources."""
        reviews = self.adjudicated.reviews if self.adjudicated else {}
        return {
            sentence
            for sentence, source_digest in reviews.items()
            if source_digest and source_digest != self.source_digest(sentence)
        }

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


def load_in_batches(documents: QuerySet[Document], newest_first: bool = False) -> Iterator[AnnotatedDocument]:
    return (worked for batch in batches(documents, newest_first) for worked in load_layers(batch))


def load_layers(rows: Sequence[Document]) -> list[AnnotatedDocument]:
    """Their layers as they all were at one moment."""
    with one_moment():
        layers = list(Layer.objects.filter(document__in=[row.pk for row in rows]).order_by("pk"))
        layer_ids = [layer.pk for layer in layers]
        reviews = _by_layer(Review.objects.filter(layer__in=layer_ids), "sentence", "status", "source_digest")
        rejections = _by_layer(Rejection.objects.filter(layer__in=layer_ids), "start", "end")
        mention_fields = ("start", "end", "type", "mention_type", "link", "translation", "origin", "revision")
        mentions = _by_layer(Mention.objects.filter(layer__in=layer_ids), *mention_fields)
    by_document = {row.pk: AnnotatedDocument(row, row.as_text(), [], None) for row in rows}
    for layer in layers:
        worked = by_document[layer.document_id]
        worked.layers.append(layer)
        contents = mentions[layer.pk], rejections[layer.pk], reviews[layer.pk]
        if layer.is_adjudicated:
            worked.adjudicated = _work(layer, worked.bare, *contents)
        elif any(contents):
            worked.annotators.append(_work(layer, worked.bare, *contents))
    return list(by_document.values())


def source_digests(document: Document, sentences: Collection[int]) -> dict[int, str]:
    """`AnnotatedDocument.source_digest` for some sentences, from the annotators' rows in that stretch of the document alone."""
    if not sentences:
        return {}
    spans = [text.Token(*span) for span in document.sentence_spans()]
    first, last = min(sentences), max(sentences)
    start = spans[first - 1].end if first else 0
    end = spans[last].end if last < len(spans) - 1 else len(document.text)
    with one_moment():
        layer_ids = list(document.layers.exclude(name=ADJUDICATED).values_list("pk", flat=True))
        mentions = Mention.objects.filter(layer__in=layer_ids)
        reviews = Review.objects.filter(layer__in=layer_ids, status=Review.Status.DONE)
        in_stretch = mentions.filter(start__lt=end, end__gt=start)
        # A name that runs out of the stretch ties it to other sentences, and then those are read too.
        if not in_stretch.exclude(start__gte=start, end__lte=end).exists():
            mentions = in_stretch
            reviews = reviews.filter(sentence__range=(first, last))
        stamps = _by_layer(mentions, "start", "end", "revision")
        marked_done = _by_layer(reviews, "sentence")
    done_stamps = []
    for layer, positions in marked_done.items():
        name_spans = [stamp[:2] for stamp in stamps[layer]]
        done = _unbroken(spans, {position for (position,) in positions}, name_spans)
        done_stamps.append(_by_done_sentence(spans, done, stamps[layer]))
    return {sentence: _digest(done_stamps, sentence) for sentence in sentences}


def _by_layer(rows: QuerySet[Any], *fields: str) -> defaultdict[int, list[Any]]:
    found = defaultdict(list)
    for values in rows.values_list("layer", *fields):
        found[values[0]].append(values[1:])
    return found


def _spans_of(document: text.Document) -> list[text.Token]:
    return [text.Token(sentence.start, sentence.end) for sentence in document.sentences]


def _sentence_at(sentences: Sequence[text.Token], offset: int) -> int:
    return min(bisect_right(sentences, offset, key=attrgetter("end")), len(sentences) - 1)


def _by_done_sentence(
    sentences: Sequence[text.Token], done: Collection[int], stamps: Iterable[Stamp]
) -> dict[int, list[Stamp]]:
    grouped: dict[int, list[Stamp]] = {position: [] for position in done}
    for stamp in sorted(stamps):
        position = _sentence_at(sentences, stamp[0])
        if position in grouped:
            grouped[position].append(stamp)
    return grouped


def _digest(done_stamps: Iterable[dict[int, list[Stamp]]], sentence: int) -> str:
    """It is stored in `Review.source_digest`, so the same work must give the same digest in every release."""
    seen = sorted(stamps[sentence] for stamps in done_stamps if sentence in stamps)
    return hashlib.sha256(repr(seen).encode()).hexdigest()[:16]


def _work(
    layer: Layer, bare: text.Document, mentions: list[Any], rejections: list[Any], reviews: list[Any]
) -> LoadedLayer:
    own = [text.Mention(a, b, type, kind, link or None, *told) for a, b, type, kind, link, *told, _ in mentions]
    own.sort(key=lambda mention: (mention.start, -mention.end))
    done = whole_sentences(bare, {sentence for sentence, status, _ in reviews if status == Review.Status.DONE}, own)
    skipped = (bare.sentences[sentence] for sentence, status, _ in sorted(reviews) if status == Review.Status.SKIPPED)
    document = replace(
        bare,
        annotated=True,
        annotator=layer.name,
        mentions=tuple(own),
        rejected=tuple(sorted(rejections)),
        reviewed=_joined(bare, done),
        skipped=tuple((sentence.start, sentence.end) for sentence in skipped),
    )
    return LoadedLayer(
        layer,
        document,
        done,
        {i: source_digest for i, _, source_digest in reviews},
        [(m[0], m[1], m[-1]) for m in mentions],
    )


def whole_sentences(document: text.Document, done: Collection[int], mentions: Iterable[text.Mention]) -> set[int]:
    """Sentences that a name runs across count only together, or half of the name would pass for no name."""
    if len(done) == len(document.sentences):
        return set(done)
    return _unbroken(_spans_of(document), done, (mention.span for mention in mentions))


def _unbroken(sentences: Sequence[text.Token], done: Collection[int], names: Iterable[text.Span]) -> set[int]:
    groups: list[range] = []
    for start, end in sorted(names):
        touched = token_range(sentences, start, end)
        if len(touched) < 2:
            continue
        if groups and touched.start < groups[-1].stop:
            groups[-1] = range(groups[-1].start, max(groups[-1].stop, touched.stop))
        else:
            groups.append(touched)
    kept = set(done)
    for group in groups:
        if not kept.issuperset(group):
            kept.difference_update(group)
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
