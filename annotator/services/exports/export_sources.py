"""What there is to export, document by document, with an account of every sentence that is not exported."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from annotator.models import Document, Layer, Project
from annotator.services import corpus
from annotator.services.layers.loading import AnnotatedDocument, load_in_batches
from annotator.services.reading.readers import readers_for
from edl_core import formats, text
from edl_core.pipeline.link import joined

SILVER, GOLD, MODEL = "(silver)", "(gold)", "(model)"
IN_GOLD, OUTSIDE_GOLD = "in the gold set", "outside the gold set"
NOT_TAGGED = "in documents that came after the tagging began"
LISTED_AT_ONCE = 900


class Portion(NamedTuple):
    """One document of the project. Each of its sentences is counted once, as kept or as left out."""

    document: text.Document | None
    """None if no sentence of it is kept."""
    kept: Counter[str]
    """By where they came from."""
    left_out: Counter[str]
    """By the reason."""
    worked: AnnotatedDocument | None = None


class _Listed(NamedTuple):
    pk: int
    name: str
    sentence_count: int
    is_gold: bool
    has_layers: bool


def _listed(documents: QuerySet[Document]) -> Iterator[list[_Listed]]:
    """In batches and without their text, which most documents of a large project have no need of."""
    with_flag = documents.annotate(has_layers=Exists(Layer.objects.filter(document=OuterRef("pk"))))
    rows = with_flag.order_by("pk").values_list(*_Listed._fields)
    last = 0
    while batch := list(map(_Listed._make, rows.filter(pk__gt=last)[:LISTED_AT_ONCE])):
        yield batch
        last = batch[-1].pk


def _nothing(sentence_count: int, reason: str) -> Portion:
    return Portion(None, Counter(), Counter({reason: sentence_count}))


def of_people(documents: QuerySet[Document], source: str) -> Iterator[Portion]:
    """`source` is the silver corpus, the gold set, or a person's name."""
    for batch in _listed(documents):
        to_read = []
        for row in batch:
            if reason := _reason_to_pass_over(source, row.is_gold, row.has_layers):
                yield _nothing(row.sentence_count, reason)
            else:
                to_read.append(row.pk)
        for worked in load_in_batches(Document.objects.filter(pk__in=to_read)):
            yield _merged(worked, source)


def _reason_to_pass_over(source: str, is_gold: bool, has_layers: bool) -> str | None:
    if source == SILVER and is_gold:
        return IN_GOLD
    if source == GOLD and not is_gold:
        return OUTSIDE_GOLD
    return None if has_layers else corpus.UNREVIEWED


def _merged(worked: AnnotatedDocument, source: str) -> Portion:
    row = worked.row
    # It may have joined or left the gold set since it was listed.
    if reason := _reason_to_pass_over(source, row.is_gold, has_layers=True):
        return _nothing(row.sentence_count, reason)
    if source == SILVER:
        merged = corpus.merge(worked)
    elif source == GOLD:
        merged = corpus.as_gold(worked)
    elif theirs := next((work for work in worked.annotators if work.layer.name == source), None):
        merged = corpus.alone(worked, theirs)
    else:
        return _nothing(row.sentence_count, corpus.UNREVIEWED)
    kept = Counter({origin: count for origin, count in merged.sources.items() if origin in corpus.KEPT})
    return Portion(merged.document if kept else None, kept, merged.sources - kept, worked)


def of_model(documents: QuerySet[Document], project: Project, chunk_paths: Iterable[Path]) -> Iterator[Portion]:
    """The chunks are files of tagged documents, which may also hold others than these."""
    untagged = {row.name: row.sentence_count for batch in _listed(documents) for row in batch}
    for document in joined(map(_read_chunk, chunk_paths), readers_for(project)):
        if untagged.pop(document.id, None) is not None:
            yield Portion(document, Counter({f"by {document.annotator}": len(document.sentences)}), Counter())
    for sentence_count in untagged.values():
        yield _nothing(sentence_count, NOT_TAGGED)


def _read_chunk(path: Path) -> list[text.Document]:
    return [text.segmented(document) for document in formats.read_documents(formats.Source.open(path))]
