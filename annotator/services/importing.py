"""The import job. It can be run twice: what is already in the project is passed over."""

import hashlib
import time
from collections.abc import Sequence
from dataclasses import replace

from django.db.models import QuerySet
from django.template.defaultfilters import pluralize

from annotator.models import (
    Document,
    Job,
    Layer,
    LexiconEntry,
    NilCluster,
    Project,
    Upload,
)
from annotator.services import borrowing, jobs, uploads
from annotator.services.imported_layers import make_clusters, save_layer
from annotator.services.projects import MAX_TYPES
from edl_core import formats, text
from edl_core.errors import InputError
from edl_core.formats import Source

BATCH = 200
PAUSE_SECONDS = 0.05
"""Between batches, so that annotators' saves get their turn on SQLite."""


def run_import(run: jobs.Run) -> None:
    upload = Upload.objects.get(pk=run.job.params["upload"])
    run.progress("Reading the file", 0, 0)
    source = Source.open(uploads.path_of(upload), upload.name)
    importers = {"documents": _import_documents, "lexicon": _import_lexicon, "borrowed": borrowing.import_corpus}
    importers[upload.kind](run, upload, source)


def _finish(run: jobs.Run, source: Source, found: int, message: str) -> None:
    if found:
        left_out = len(source.errors)
        ending = f" {left_out:,} line{pluralize(left_out)} could not be read." if left_out else ""
        run.finish(message + ending, [*source.errors, *source.notes])
    else:
        reason, *more = source.errors or [InputError("is empty.", source.name)]
        run.finish(f"Nothing was imported. {reason}", more, Job.State.FAILED)


def _import_lexicon(run: jobs.Run, upload: Upload, source: Source) -> None:
    entries = list(dict.fromkeys(formats.read_lexicon(source)))
    if len(source.errors) > len(entries):
        entries = []
    known = set(LexiconEntry.objects.filter(upload__project=upload.project).values_list("word", "gloss"))
    new = [LexiconEntry(upload=upload, word=word, gloss=gloss) for word, gloss in entries if (word, gloss) not in known]
    for start in range(0, len(new), 25 * BATCH):
        run.progress("Saving entries", start, len(new))
        with run.publishing():
            LexiconEntry.objects.bulk_create(new[start : start + 25 * BATCH])
        time.sleep(PAUSE_SECONDS)
    added = upload.entries.count()
    _finish(run, source, len(entries), _counted(added, len(entries), "gloss", "es"))


def _counted(added: int, found: int, noun: str, plural: str = "s") -> str:
    repeats = (
        f" {found - added:,} {pluralize(found - added, 'was,were')} already in the project." if found > added else ""
    )
    return f"Added {added:,} {noun}{pluralize(added, plural)}.{repeats}"


def _import_documents(run: jobs.Run, upload: Upload, source: Source) -> None:
    format = formats.detect(source)
    if format == "tac":
        raise InputError("is a TAC table, which has no text. Upload text, JSONL or CoNLL.", source.name, 1)
    documents = []
    for document in formats.read_documents(source, format):
        if any(c.isprintable() and not c.isspace() for c in document.text):
            documents.append(document)
        else:
            source.note(f"the document “{document.id}” has no text, and was left out.")
    # A file in which nothing at all is marked has not been annotated, whatever its format says.
    is_annotated = any(document.mentions or document.reviewed for document in documents)
    with run.publishing():
        _add_types(run.project, documents, source)
    clusters: dict[str, NilCluster] = {}
    for start in range(0, len(documents), BATCH):
        run.progress("Saving documents", start, len(documents))
        batch = [text.segmented(document) for document in documents[start : start + BATCH]]
        batch = [replace(d, lang=d.lang or upload.project.lang, annotated=d.annotated and is_annotated) for d in batch]
        make_clusters(run, [(d, _copies(d, upload.project).first()) for d in batch if d.mentions], clusters)
        with run.publishing():
            for document in batch:
                _save(document, upload, source, clusters)
        time.sleep(PAUSE_SECONDS)
    _finish(run, source, len(documents), _counted(upload.documents.count(), len(documents), "document"))


def _add_types(project: Project, documents: Sequence[text.Document], source: Source) -> None:
    new = sorted({mention.type for document in documents for mention in document.mentions} - set(project.types))
    if len(project.types) + len(new) > MAX_TYPES:
        raise InputError(f"has {len(new)} new types, and a project can have {MAX_TYPES} in all.", source.name)
    if new:
        Project.objects.filter(pk=project.pk).update(types=[*project.types, *new])
        source.note(f"its types {', '.join(new)} were added to the project.")


def _digest(document: text.Document) -> str:
    return hashlib.sha256(document.text.encode()).hexdigest()


def _copies(document: text.Document, project: Project) -> QuerySet[Document]:
    """The same text under the same id, or under the id that it was given when that one was taken."""
    return project.documents.filter(digest=_digest(document), name__in=[document.id, _other_name(document)])


def _other_name(document: text.Document) -> str:
    return f"{document.id}~{_digest(document)[:6]}"


def _save(document: text.Document, upload: Upload, source: Source, clusters: dict[str, NilCluster]) -> None:
    project = upload.project
    if _copies(document, project).exists():
        if document.mentions and not upload.documents.filter(digest=_digest(document)).exists():
            source.note(f"“{document.id}” was already in the project, so its names were not imported.")
        return
    name = document.id
    if project.documents.filter(name=name).exists():
        name = _other_name(document)
        source.note(f"another text already has the id “{document.id}”, so this one is “{name}”.")
    row = Document.objects.create(
        project=project,
        upload=upload,
        name=name,
        lang=document.lang,
        genre=document.genre or project.genre,
        digest=_digest(document),
        sentence_count=len(document.sentences),
        is_taken=document.annotated,
        text=document.text,
        tokens=[[offset for token in sentence.tokens for offset in token] for sentence in document.sentences],
        translation=document.translation,
    )
    if document.annotated:
        save_layer(document, Layer(document=row, user=upload.user), source, clusters)
