"""What there is to export, document by document, with an account of every sentence that is not exported."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from annotator.limits import IDS_PER_QUERY
from annotator.models import Document, Layer, Project
from annotator.services import corpus
from annotator.services.batching import BATCH, chunks
from annotator.services.kb import knowledge_bases
from annotator.services.layers.loading import AnnotatedDocument, load_in_batches
from annotator.services.reading import context_readings
from annotator.services.reading.english_names import EnglishNames
from annotator.services.reading.readers import readers_for
from edl_core import formats, text
from edl_core.pipeline.link import merge_nil_clusters

# The sources of an export, besides a person's name.
SILVER = "(silver)"
GOLD = "(gold)"
MODEL = "(model)"

# Why a sentence is left out. Each follows the word "sentences".
IN_GOLD = "in the gold set"
OUTSIDE_GOLD = "outside the gold set"
NOT_TAGGED = "in documents that came after the tagging began"


class Portion(NamedTuple):
    """What one document gives to an export. Each of its sentences is counted once, as kept or as left out."""

    document: text.Document | None
    """None if no sentence of it is kept."""
    kept: Counter[str]
    """By where they came from."""
    left_out: Counter[str]
    """By the reason."""
    annotated: AnnotatedDocument | None = None
    """Its layers, if they were read."""


class _ListedDocument(NamedTuple):
    pk: int
    name: str
    sentence_count: int
    is_gold: bool
    has_layers: bool


def _list_in_batches(documents: QuerySet[Document]) -> Iterator[list[_ListedDocument]]:
    """Without their text, which is not needed for most documents of a large project."""
    with_flag = documents.annotate(has_layers=Exists(Layer.objects.filter(document=OuterRef("pk"))))
    rows = with_flag.order_by("pk").values_list(*_ListedDocument._fields)
    last_id = 0
    while batch := [_ListedDocument(*row) for row in rows.filter(pk__gt=last_id)[:IDS_PER_QUERY]]:
        yield batch
        last_id = batch[-1].pk


def _all_left_out(sentence_count: int, reason: str) -> Portion:
    return Portion(document=None, kept=Counter(), left_out=Counter({reason: sentence_count}))


def in_english(portions: Iterable[Portion], project: Project) -> Iterator[Portion]:
    """People's portions, with the English, the romanization and the entity's name of each mention."""
    kb = knowledge_bases.kb_for(project)
    reader_for = readers_for(project)
    for batch in chunks(portions, BATCH):
        context_readings.look_up([portion.annotated.row for portion in batch if portion.annotated])
        mentions_by_document = [portion.document.mentions for portion in batch if portion.document]
        names = EnglishNames(project, kb, chain.from_iterable(mentions_by_document))
        for portion in batch:
            if portion.document and portion.annotated:
                row = portion.annotated.row
                mentions = names.named(row, portion.document.mentions, reader_for(row.lang))
                yield portion._replace(document=replace(portion.document, mentions=tuple(mentions)))
            else:
                yield portion


def of_people(documents: QuerySet[Document], source: str) -> Iterator[Portion]:
    """`source` is the silver corpus, the gold set, or a person's name."""
    for batch in _list_in_batches(documents):
        to_read = []
        for row in batch:
            if reason := _reason_to_pass_over(source, is_gold=row.is_gold, has_layers=row.has_layers):
                yield _all_left_out(row.sentence_count, reason)
            else:
                to_read.append(row.pk)
        for annotated in load_in_batches(Document.objects.filter(pk__in=to_read)):
            yield _portion_of(annotated, source)


def _reason_to_pass_over(source: str, is_gold: bool, has_layers: bool) -> str | None:
    if source == SILVER and is_gold:
        return IN_GOLD
    if source == GOLD and not is_gold:
        return OUTSIDE_GOLD
    if not has_layers:
        return corpus.UNREVIEWED
    return None


def _portion_of(annotated: AnnotatedDocument, source: str) -> Portion:
    row = annotated.row
    # It may have joined or left the gold set since it was listed.
    if reason := _reason_to_pass_over(source, is_gold=row.is_gold, has_layers=True):
        return _all_left_out(row.sentence_count, reason)
    merged = _merge(annotated, source)
    if merged is None:
        return _all_left_out(row.sentence_count, corpus.UNREVIEWED)
    kept = Counter({origin: count for origin, count in merged.sources.items() if origin in corpus.KEPT})
    document = merged.document if kept else None
    return Portion(document=document, kept=kept, left_out=merged.sources - kept, annotated=annotated)


def _merge(annotated: AnnotatedDocument, source: str) -> corpus.MergedDocument | None:
    """None if the source is a person who has no work on the document."""
    if source == SILVER:
        return corpus.merge(annotated)
    if source == GOLD:
        return corpus.as_gold(annotated)
    for loaded in annotated.annotators:
        if loaded.layer.name == source:
            return corpus.alone(annotated, loaded)
    return None


def of_model(documents: QuerySet[Document], project: Project, chunk_paths: Iterable[Path]) -> Iterator[Portion]:
    """The chunks are files of tagged documents, which may also hold others than these."""
    untagged: dict[str, int] = {}  # the count of sentences, by the document's name
    for batch in _list_in_batches(documents):
        untagged.update((row.name, row.sentence_count) for row in batch)
    for document in merge_nil_clusters(map(_read_chunk, chunk_paths), readers_for(project)):
        if document.id in untagged:
            del untagged[document.id]
            kept = Counter({f"by {document.annotator}": len(document.sentences)})
            yield Portion(document=document, kept=kept, left_out=Counter())
    for sentence_count in untagged.values():
        yield _all_left_out(sentence_count, NOT_TAGGED)


def _read_chunk(path: Path) -> list[text.Document]:
    return [text.segmented(document) for document in formats.read_documents(formats.Source.open(path))]
