"""The import job. It can be run twice: what is already in the project is passed over."""

import hashlib
import time
from collections.abc import Sequence
from dataclasses import replace

from django.db.models import QuerySet
from django.template.defaultfilters import pluralize
from django.utils import timezone

from annotator.models import (
    Document,
    Job,
    Layer,
    LexiconEntry,
    Mention,
    NilCluster,
    Project,
    Rejection,
    Review,
    Upload,
)
from annotator.services import jobs, uploads
from annotator.services.layers import span_key
from annotator.services.links import new_cluster
from annotator.services.projects import MAX_TYPES
from annotator.services.reading import reader_for
from edl_core import formats, text
from edl_core.errors import InputError
from edl_core.formats import Source
from edl_core.linking import name_of

BATCH = 200
PAUSE_SECONDS = 0.05
"""Between batches, so that annotators' saves get their turn on SQLite."""


def run_import(run: jobs.Run) -> None:
    upload = Upload.objects.get(pk=run.job.params["upload"])
    run.progress("Reading the file", 0, 0)
    source = Source.open(uploads.path_of(upload), upload.name)
    (_import_lexicon if upload.kind == Upload.Kind.LEXICON else _import_documents)(run, upload, source)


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
        _make_clusters(run, upload.project, batch, clusters)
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


def _make_clusters(
    run: jobs.Run, project: Project, batch: list[text.Document], clusters: dict[str, NilCluster]
) -> None:
    """A file's NIL ids mean nothing outside it, so each gets a cluster of the project's."""
    made = {}
    for document in batch:
        nils = {m.span: m for m in document.mentions if text.is_nil(m.kb_id)}
        if nils and (there := _copies(document, project).first()):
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
        _save_layer(document, Layer(document=row, user=upload.user), source, clusters)


def _save_layer(document: text.Document, layer: Layer, source: Source, clusters: dict[str, NilCluster]) -> None:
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
