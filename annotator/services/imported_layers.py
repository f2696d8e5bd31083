"""Saves the annotations that come in a file."""

from django.utils import timezone

from annotator.models import (
    Document,
    Layer,
    Mention,
    NilCluster,
    Rejection,
    Review,
)
from annotator.services import jobs
from annotator.services.layers import span_key
from annotator.services.links import new_cluster
from annotator.services.reading import reader_for
from edl_core import text
from edl_core.formats import Source
from edl_core.linking import name_of


def make_clusters(
    run: jobs.Run, batch: list[tuple[text.Document, Document | None]], clusters: dict[str, NilCluster]
) -> None:
    """A file's NIL ids mean nothing outside it, so each gets a cluster of the project's.

    Each document comes with its row, if it is already there.
    """
    project, made = run.project, {}
    for document, there in batch:
        nils = {m.span: m for m in document.mentions if text.is_nil(m.kb_id)}
        if nils and there:
            # An earlier run got this far, and its clusters go on.
            saved = Mention.objects.filter(layer__document=there).select_related("cluster")
            for row in saved:
                if row.cluster and (mention := nils.get((row.start, row.end))):
                    clusters.setdefault(_cluster_key(document, mention), row.cluster)
        elif nils:
            reader = reader_for(project, document.lang)
            for mention in nils.values():
                if (link := _cluster_key(document, mention)) not in clusters and link not in made:
                    name = name_of(document.surface(mention), mention.type, reader, mention.translation)
                    made[link] = new_cluster(project, name)
    with run.publishing():
        NilCluster.objects.bulk_create(made.values())
    clusters |= made


def _cluster_key(document: text.Document, mention: text.Mention) -> str:
    return f"{document.id} {mention.span}" if mention.kb_id == text.NIL else mention.kb_id or ""


def save_layer(document: text.Document, layer: Layer, source: Source, clusters: dict[str, NilCluster]) -> None:
    """Annotations arrive as the layer of the person who uploads them."""
    reviews = []
    for position, sentence in enumerate(document.sentences):
        if any(start <= sentence.start and sentence.end <= end for start, end in document.skipped):
            reviews.append(Review(layer=layer, sentence=position, status=Review.Status.SKIPPED))
        elif document.is_reviewed(sentence.start, sentence.end):
            reviews.append(Review(layer=layer, sentence=position, status=Review.Status.DONE))
    layer.finished_at = timezone.now() if len(reviews) == len(document.sentences) else None
    layer.save()
    Review.objects.bulk_create(reviews)
    by_span = {mention.span: mention for mention in reversed(document.mentions)}
    if repeats := len(document.mentions) - len(by_span):
        source.note(f"“{document.id}” marks the same span twice ({repeats} in all); the first of each was kept.")
    Mention.objects.bulk_create(
        Mention(
            layer=layer,
            start=m.start,
            end=m.end,
            key=span_key(document.surface(m)),
            type=m.type,
            mention_type=m.mention_type,
            translation=m.translation,
            kb_id="" if text.is_nil(m.kb_id) else m.kb_id or "",
            cluster=clusters.get(_cluster_key(document, m)),
            origin=m.origin or "imported",
        )
        for m in by_span.values()
    )
    Rejection.objects.bulk_create(
        Rejection(layer=layer, start=start, end=end, key=span_key(document.text[start:end]))
        for start, end in set(document.rejected) - set(by_span)
    )
