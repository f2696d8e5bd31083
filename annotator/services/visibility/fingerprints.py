"""Finds the copies of sentences among a project's annotated documents."""

from collections import defaultdict

from django.db.models import QuerySet

from annotator.models import Document, Fingerprint, Project
from annotator.services import locks
from annotator.services.batching import BATCH, chunks
from edl_core.curation.fingerprints import fingerprints
from edl_core.text import Span


def catch_up(project: Project, also: Document | None = None) -> None:
    """Store the fingerprints that are missing: of documents with a layer, of gold ones, and of this one `also`."""
    missing = set(project.layers.filter(document__is_fingerprinted=False).values_list("document", flat=True))
    missing.update(project.documents.filter(is_gold=True, is_fingerprinted=False).values_list("pk", flat=True))
    if also and not also.is_fingerprinted:
        missing.add(also.pk)
    for ids in chunks(missing, BATCH):
        lacking = project.documents.filter(pk__in=ids, is_fingerprinted=False)
        rows = {document.pk: _rows(document) for document in lacking.select_related("content")}
        with locks.changing(project.pk):
            for pk in lacking.values_list("pk", flat=True):  # another process may have done some meanwhile
                Fingerprint.objects.bulk_create(rows[pk])
            lacking.update(is_fingerprinted=True)


def _rows(document: Document) -> list[Fingerprint]:
    text, rows = document.as_text(), []
    for sentence in text.sentences:
        for value in fingerprints(text, sentence):
            place = {"document_id": document.pk, "start": sentence.start, "end": sentence.end}
            rows.append(Fingerprint(project_id=document.project_id, value=value, **place))
    return rows


def of_documents(documents: QuerySet[Document]) -> QuerySet[Fingerprint, int]:
    return Fingerprint.objects.filter(document__in=documents.order_by()).values_list("value", flat=True)


def by_sentence(document: Document) -> list[list[int]]:
    sentences: defaultdict[int, list[int]] = defaultdict(list)
    for start, value in document.fingerprints.values_list("start", "value"):
        sentences[start].append(value)
    return list(sentences.values())


def copies_of(project: Project, documents: QuerySet[Document]) -> dict[int, list[Span]]:
    """Where the sentences of these documents stand in other documents, in order."""
    copies = project.fingerprints.filter(value__in=of_documents(documents)).exclude(document__in=documents.order_by())
    places: defaultdict[int, list[Span]] = defaultdict(list)
    for document, start, end in sorted(set(copies.values_list("document", "start", "end"))):
        places[document].append((start, end))
    return dict(places)
