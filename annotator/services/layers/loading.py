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
_MENTION_FIELDS = ("start", "end", "type", "mention_type", "link", "translation", "origin", "revision")
_REVIEW_FIELDS = ("sentence", "status", "source_digest")


class LoadedLayer(NamedTuple):
    """A layer. Its document has all of its mentions, also in sentences that are not done."""

    layer: Layer
    document: text.Document
    done: set[int]
    reviews: dict[int, str]
    """The source digest of each sentence that is done or skipped."""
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
        return vote([annotator.document for annotator in self.annotators] or [self.bare])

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
        loaded_layers = filter(None, [*self.annotators, self.adjudicated])
        return {loaded.layer.name: loaded.layer.revision for loaded in loaded_layers}

    def sentence_at(self, offset: int) -> int:
        """A span belongs to the sentence in which it starts."""
        return _sentence_at(self._sentence_spans, offset)

    @cached_property
    def _sentence_spans(self) -> list[text.Token]:
        return _spans_of(self.bare)

    @cached_property
    def _done_stamps(self) -> list[dict[int, list[Stamp]]]:
        return [
            _by_done_sentence(self._sentence_spans, annotator.done, annotator.stamps) for annotator in self.annotators
        ]

    def source_digest(self, sentence: int) -> str:
        """A digest of the annotators' work on a sentence, which changes when one of them changes it."""
        return _digest(self._done_stamps, sentence)

    def flagged(self) -> set[int]:
        """The adjudicated sentences whose sources have changed since. Uploaded gold has no sources."""
        if self.adjudicated is None:
            return set()
        seen = self.adjudicated.reviews
        return {sentence for sentence, digest in seen.items() if digest and digest != self.source_digest(sentence)}

    def with_only(
        self, done: Collection[int], mentions: Iterable[text.Mention], rejected: Iterable[text.Span]
    ) -> text.Document:
        """The document with nothing outside these sentences."""
        in_done = [mention for mention in mentions if self.sentence_at(mention.start) in done]
        in_done.sort(key=_outer_first)
        kept = whole_sentences(self.bare, done, in_done)
        kept_mentions = tuple(mention for mention in in_done if self.sentence_at(mention.start) in kept)
        kept_rejections = {span for span in rejected if self.sentence_at(span[0]) in kept}
        kept_rejections.difference_update(mention.span for mention in in_done)
        return replace(
            self.bare,
            annotated=True,
            mentions=kept_mentions,
            rejected=tuple(sorted(kept_rejections)),
            reviewed=_joined(self.bare, kept),
        )


def _outer_first(mention: text.Mention) -> tuple[int, int]:
    return mention.start, -mention.end


def load_in_batches(documents: QuerySet[Document]) -> Iterator[AnnotatedDocument]:
    for batch in batches(documents):
        yield from load_layers(batch)


def load_layers(rows: Sequence[Document]) -> list[AnnotatedDocument]:
    """Their layers as they all were at one moment."""
    with one_moment():
        layers = list(Layer.objects.filter(document__in=[row.pk for row in rows]).order_by("pk"))
        layer_ids = [layer.pk for layer in layers]
        reviews = _by_layer(Review.objects.filter(layer__in=layer_ids), *_REVIEW_FIELDS)
        rejections = _by_layer(Rejection.objects.filter(layer__in=layer_ids), "start", "end")
        mentions = _by_layer(Mention.objects.filter(layer__in=layer_ids), *_MENTION_FIELDS)
    documents = {row.pk: AnnotatedDocument(row, bare=row.as_text(), annotators=[], adjudicated=None) for row in rows}
    for layer in layers:
        document = documents[layer.document_id]
        document.layers.append(layer)
        contents = (mentions[layer.pk], rejections[layer.pk], reviews[layer.pk])
        if layer.is_adjudicated:
            document.adjudicated = _loaded(layer, document.bare, *contents)
        elif any(contents):
            document.annotators.append(_loaded(layer, document.bare, *contents))
    return list(documents.values())


def source_digests(document: Document, sentences: Collection[int]) -> dict[int, str]:
    """As `AnnotatedDocument.source_digest` gives them, but reading only the rows in these sentences' stretch."""
    if not sentences:
        return {}
    spans = [text.Token(*span) for span in document.sentence_spans()]
    first = min(sentences)
    last = max(sentences)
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


def _loaded(
    layer: Layer, bare: text.Document, mention_rows: list[Any], rejected: list[text.Span], review_rows: list[Any]
) -> LoadedLayer:
    mentions = []
    stamps = []
    for start, end, type, mention_type, link, translation, origin, revision in mention_rows:
        mentions.append(
            text.Mention(start, end, type, mention_type, kb_id=link or None, translation=translation, origin=origin)
        )
        stamps.append((start, end, revision))
    mentions.sort(key=_outer_first)

    marked_done = set()
    skipped = []
    source_digests = {}
    for position, status, source_digest in sorted(review_rows):
        source_digests[position] = source_digest
        if status == Review.Status.DONE:
            marked_done.add(position)
        else:
            sentence = bare.sentences[position]
            skipped.append((sentence.start, sentence.end))
    done = whole_sentences(bare, marked_done, mentions)

    document = replace(
        bare,
        annotated=True,
        annotator=layer.name,
        mentions=tuple(mentions),
        rejected=tuple(sorted(rejected)),
        reviewed=_joined(bare, done),
        skipped=tuple(skipped),
    )
    return LoadedLayer(layer=layer, document=document, done=done, reviews=source_digests, stamps=stamps)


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
        sentence = document.sentences[position]
        start = sentence.start
        if position - 1 in chosen:
            start, _ = joined.pop()
        joined.append((start, sentence.end))
    return tuple(joined)
