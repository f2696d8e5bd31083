"""The import job. It streams, and it can be run twice: what is already in the project is passed over."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from annotator.models import Content, Document, Job, Project, Upload
from annotator.services.imports import archive_restorer, holdings, preview_job, previews, uploads
from annotator.services.imports.annotations import Annotations
from annotator.services.imports.upload_reader import UploadReader
from annotator.services.jobs import runs
from annotator.services.projects import document_actions, mention_types
from annotator.services.reading import lexicons
from annotator.services.schedule import changes
from annotator.services.training import borrowing
from annotator.services.wording import counted
from edl_core import text
from edl_core.errors import InputError
from edl_core.formats import Report
from edl_core.formats.detect import other_id
from edl_core.progress import quiet

BATCH, BATCH_CHARACTERS = 200, 500_000


def run_import(run: runs.Run) -> None:
    upload = uploads.upload_of(run)
    if upload.kind == Upload.Kind.ARCHIVE:
        archive_restorer.restore(run, upload)
        return
    preview = preview_job.preview_of(run, upload)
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
    contents, mapping = UploadReader(upload, quiet), previews.type_map(upload)
    documents = (_mapped(document, mapping, upload) for document in contents.documents())
    said, refusals = [], 0
    if upload.use == Upload.Use.BORROW:
        said.append(borrowing.keep(upload, documents, mapping))
    elif preview["documents"]:
        if upload.use != Upload.Use.TEXT:
            with run.publishing():
                _add_types(run.project, mapping.values(), upload, contents.report)
        annotations = Annotations(upload, run.project, contents.report)
        found = _save_all(run, annotations, documents, total=preview["documents"])
        said.append(_added(upload.documents.count(), found, "document"))
        if translations := holdings.translations_added(upload):
            said.append(f"Added {counted(translations, 'translation')}.")
        said += annotations.summary()
        refusals = annotations.refusals
    is_foreign = contents.wiki and contents.wiki.lang != upload.project.lang
    if found := 0 if is_foreign else lexicons.save(run, upload, contents.entries()):
        said.append(_added(upload.entries.count(), found, "gloss", "glosses"))
    if unread := contents.report.errors.total - refusals:
        said.append(f"{counted(unread, 'record')} could not be read.")
    with run.publishing():
        uploads.mark_imported(upload, use=upload.use, entry_count=upload.entries.count())
        if upload.use == Upload.Use.BORROW:
            _replace_earlier_copies(upload)
        # The live model may have learned from what has just become gold.
        if upload.use == Upload.Use.BORROW or (upload.use == Upload.Use.GOLD and upload.held_layers.exists()):
            changes.corpus_changed(run.project)
        run.finish(" ".join(said), contents.report.listed())


def _replace_earlier_copies(upload: Upload) -> None:
    """A corpus is borrowed once, with its newest map of types. A copy that added more than the corpus is left."""
    copies = borrowing.corpora_of(upload.project).filter(digest=upload.digest).exclude(pk=upload.pk)
    copies.filter(entry_count=0, held_documents=None).delete()


def _add_types(project: Project, wanted: Iterable[str], upload: Upload, report: Report) -> None:
    if new := mention_types.add(project, {project.current_type(type) for type in wanted}):
        report.notes.add(f"{upload}: its types {', '.join(new)} were added to the project.")


def _with_current_types(document: text.Document, project: Project) -> text.Document:
    if all(mention.type in project.types for mention in document.mentions):
        return document
    mentions = tuple(replace(mention, type=project.current_type(mention.type)) for mention in document.mentions)
    return replace(document, mentions=mentions)


def _mapped(document: text.Document, mapping: dict[str, str], upload: Upload) -> text.Document:
    def type_of(mention: text.Mention) -> str | None:
        return mapping[mention.type] if mention.type in mapping else text.map_type(mention.type, upload.project.types)

    mentions = tuple(replace(m, type=type) for m in document.mentions if (type := type_of(m)))
    return text.segmented(
        replace(document, mentions=mentions, annotated=document.annotated and upload.use != Upload.Use.TEXT)
    )


def _added(added: int, found: int, noun: str, plural: str = "") -> str:
    message = f"Added {counted(added, noun, plural)}."
    if found > added:
        message += f" {counted(found - added, 'was', 'were')} already in the project."
    return message


def _batches(documents: Iterable[text.Document]) -> Iterator[list[text.Document]]:
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        if (size := size + len(document.text)) >= BATCH_CHARACTERS or len(batch) == BATCH:
            yield batch
            batch, size = [], 0
    yield from [batch] if batch else []


def _save_all(run: runs.Run, annotations: Annotations, documents: Iterable[text.Document], total: int) -> int:
    """Returns how many different documents there were. One text may come once for each person."""
    upload, report, lang = annotations.upload, annotations.report, run.project.lang
    seen = set[int]()
    # The next batch is read outside the transaction, which is when annotators' saves get their turn on SQLite.
    for batch in _batches(replace(d, lang=d.lang or lang) for d in documents if d.sentences):
        run.progress("Saving documents", min(len(seen), total), total)
        nil_names = annotations.nil_names(batch)
        with run.publishing():
            project = run.project
            rows = _rows(project, upload, batch, report)
            pairs = list(zip(rows, batch, strict=True))
            holdings.hold_documents(upload, pairs)
            # A type may have been renamed or removed since the import began.
            annotated = [(row, _with_current_types(document, project)) for row, document in pairs if document.annotated]
            _add_types(project, {m.type for _, document in annotated for m in document.mentions}, upload, report)
            annotations.save(project, annotated, nil_names)
            ids = [row.pk for row in rows]
            if project.blind_percent:
                document_actions.spread_blindness(project, upload.documents.filter(pk__in=ids))
            changes.documents_changed(project, ids)
        seen.update(hash((document.id, document.text)) for document in batch)
    return len(seen)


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
            row = Document(
                project=project, upload=upload, name=name, digest=digest, sentence_count=len(document.sentences)
            )
            row.lang, row.genre = document.lang, document.genre or project.genre
            row.opening = holdings.opening_of(document)
            tokens = [list(chain.from_iterable(sentence.tokens)) for sentence in document.sentences]
            new.append(Content(document=row, text=document.text, tokens=tokens, translation=document.translation))
            taken.add(name)
            same_text[digest].append(row)
            there = [row]
        rows.append(there[0])
    Document.objects.bulk_create(content.document for content in new)
    Content.objects.bulk_create(new)
    return rows
