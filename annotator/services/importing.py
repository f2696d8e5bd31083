"""The import job. It streams, and it can be run twice: what is already in the project is passed over."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from django.template.defaultfilters import pluralize

from annotator.models import Content, Document, Job, Project, Upload
from annotator.services import (
    assigning,
    borrowing,
    jobs,
    lexicons,
    previews,
    queue,
    restoring,
    training,
    types,
    uploads,
)
from annotator.services.contents import Contents
from annotator.services.imported_layers import Annotations
from edl_core import text
from edl_core.errors import InputError
from edl_core.formats import Report
from edl_core.formats.corpus import other_id
from edl_core.progress import quiet

BATCH, BATCH_CHARACTERS = 200, 500_000


def run_import(run: jobs.Run) -> None:
    upload = uploads.upload_of(run)
    if upload.kind == Upload.Kind.ARCHIVE:
        restoring.restore(run, upload)
        return
    preview = previews.preview_of(run, upload)
    if not preview["documents"] and not preview["entries"]:
        empty = (
            "has no link to an entity with a type. Build a knowledge base with it first."
            if preview["is_wikipedia"]
            else "is empty."
        )
        reason, *more = (
            preview["problems"] if preview["errors"] else [str(InputError(empty, upload.name)), *preview["problems"]]
        )
        run.finish(f"Nothing was imported. {reason}", more, Job.State.FAILED)
        return
    if preview["is_wikipedia"]:
        upload.use = Upload.Use.BORROW
    elif upload.use == Upload.Use.TEXT or (not preview["is_annotated"] and upload.use != Upload.Use.BORROW):
        upload.use = Upload.Use.TEXT
    contents, mapping, said = Contents(upload, quiet), previews.type_map(upload), []
    documents = (_mapped(document, mapping, upload) for document in contents.documents())
    if upload.use == Upload.Use.BORROW:
        said.append(borrowing.keep(upload, documents, mapping))
    elif preview["documents"]:
        with run.publishing():
            if new := types.add(run.project, mapping.values() if upload.use != Upload.Use.TEXT else ()):
                contents.report.notes.add(f"{upload}: its types {', '.join(new)} were added to the project.")
        said.append(_save_all(run, upload, documents, preview["documents"], contents.report))
    is_foreign = contents.wiki and contents.wiki.lang != upload.project.lang
    if found := 0 if is_foreign else lexicons.save(run, upload, contents.entries()):
        said.append(_counted(upload.entries.count(), found, "gloss", "es"))
    if left_out := contents.report.errors.total:
        said.append(f"{left_out:,} record{pluralize(left_out)} could not be read.")
    with run.publishing():
        uploads.mark_imported(upload, use=upload.use, size=upload.entries.count())
        if upload.use == Upload.Use.BORROW:
            borrowing.corpora_of(upload.project).filter(digest=upload.digest, size=0).exclude(pk=upload.pk).delete()
            training.retrain_if_due(run.project)
        run.finish(" ".join(said), contents.report.listed())


def _mapped(document: text.Document, mapping: dict[str, str], upload: Upload) -> text.Document:
    def type_of(mention: text.Mention) -> str | None:
        return mapping[mention.type] if mention.type in mapping else text.map_type(mention.type, upload.project.types)

    mentions = tuple(replace(m, type=type) for m in document.mentions if (type := type_of(m)))
    return text.segmented(
        replace(document, mentions=mentions, annotated=document.annotated and upload.use != Upload.Use.TEXT)
    )


def _counted(added: int, found: int, noun: str, plural: str = "s") -> str:
    repeats = (
        f" {found - added:,} {pluralize(found - added, 'was,were')} already in the project." if found > added else ""
    )
    return f"Added {added:,} {noun}{pluralize(added, plural)}.{repeats}"


def _batches(documents: Iterable[text.Document]) -> Iterator[list[text.Document]]:
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        if (size := size + len(document.text)) >= BATCH_CHARACTERS or len(batch) == BATCH:
            yield batch
            batch, size = [], 0
    yield from [batch] if batch else []


def _save_all(run: jobs.Run, upload: Upload, documents: Iterable[text.Document], total: int, report: Report) -> str:
    project, done = run.project, 0
    annotations = Annotations(upload, project, report)
    # The next batch is read outside the transaction, which is when annotators' saves get their turn on SQLite.
    for batch in _batches(replace(d, lang=d.lang or project.lang) for d in documents if d.sentences):
        run.progress("Saving documents", min(done, total), total)
        names = annotations.nil_names(batch)
        with run.publishing():
            rows = _rows(project, upload, batch, report)
            annotations.save([(row, d) for row, d in zip(rows, batch, strict=True) if d.annotated], names)
            own = Document.objects.filter(pk__in=[row.pk for row in rows])
            if project.blind_percent:
                assigning.spread_blindness(project, own.filter(upload=upload))
            queue.recount(project, [row.pk for row in rows])
        done += len(batch)
    return " ".join(filter(None, [_counted(upload.documents.count(), total, "document"), annotations.summary()]))


def _rows(project: Project, upload: Upload, batch: list[text.Document], report: Report) -> list[Document]:
    """Each document's row. A text is already there if it has the same id, or came in another upload."""
    digests = [previews.digest_of(document) for document in batch]
    names = [name for document in batch for name in (document.id, other_id(document))]
    same_text: defaultdict[str, list[Document]] = defaultdict(list)
    for row in project.documents.filter(digest__in=digests).order_by():
        same_text[row.digest].append(row)
    taken, rows, new = set(project.documents.filter(name__in=names).order_by().values_list("name", flat=True)), [], []
    for document, digest in zip(batch, digests, strict=True):
        there = [row for row in same_text[digest] if row.name in (document.id, other_id(document))]
        there += (row for row in same_text[digest] if row.upload_id != upload.pk)
        if not there:
            name = other_id(document) if document.id in taken else document.id
            if name != document.id:
                report.notes.add(f"Another text already has the id “{document.id}”, so this one is “{name}”.")
            opening = document.translation[:300] or document.text[document.sentences[0].start :][:300]
            row = Document(
                project=project, upload=upload, name=name, digest=digest, sentence_count=len(document.sentences)
            )
            row.lang, row.genre = document.lang, document.genre or project.genre
            row.opening = " ".join(opening.split())[:100]
            tokens = [list(chain.from_iterable(sentence.tokens)) for sentence in document.sentences]
            new.append(Content(document=row, text=document.text, tokens=tokens, translation=document.translation))
            taken.add(name)
            same_text[digest].append(row)
            there = [row]
        rows.append(there[0])
    Document.objects.bulk_create(content.document for content in new)
    Content.objects.bulk_create(new)
    return rows
