"""What a project learns from besides its own work: other projects, and uploaded corpora in any language."""

import uuid
from collections.abc import Collection, Container, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial

from django.contrib.auth.models import User
from django.db.models import F, QuerySet

from annotator.models import Loan, Project, Role, Upload
from annotator.services import access, locks
from annotator.services.jobs import runs
from annotator.services.reading import lexicons
from annotator.services.reading.readers import readers_for
from annotator.services.schedule import changes
from annotator.services.training import training_set
from annotator.services.wording import counted
from edl_core import formats, reading, text
from edl_core.curation.fingerprints import without_sentences
from edl_core.errors import InputError
from edl_core.formats import Source
from edl_core.kb import KnowledgeBase
from edl_core.pipeline.borrowed import Borrowed
from edl_core.pipeline.wikipedia import WikipediaCorpus

MAX_SENTENCES = 2000
"""From each source, so that retraining stays quick."""
_UPLOAD_NAME_LENGTH = 255


def loans_to(project: Project) -> QuerySet[Loan]:
    """A loan lapses when the person who made it no longer leads the project that it is from."""
    return project.loans.filter(source__memberships__user=F("user"), source__memberships__role=Role.LEAD)


def corpora_of(project: Project) -> QuerySet[Upload]:
    return project.uploads.filter(use=Upload.Use.BORROW, is_imported=True)


def set_lenders(project: Project, user: User, lenders: Collection[int]) -> None:
    """Borrow from exactly these projects, and retrain. A lead can add only those that they lead too."""
    with locks.changing(project.pk):
        project.loans.exclude(source__in=lenders).delete()
        for source in access.projects_of(user, Role.LEAD).filter(pk__in=lenders).exclude(pk=project.pk):
            Loan.objects.update_or_create(project=project, source=source, defaults={"user": user})
        changes.corpus_changed(project)


def _first(documents: Iterable[text.Document]) -> Iterator[text.Document]:
    sentences = 0
    for document in documents:
        yield document
        sentences += len(document.sentences)
        if sentences >= MAX_SENTENCES:
            return


def keep(upload: Upload, documents: Iterable[text.Document], mapping: dict[str, str]) -> str:
    """Store the first of an upload's documents, and say so. A corpus that names no language has one of its own."""
    kept = list(_first(document for document in documents if document.annotated))
    if not any(document.mentions for document in kept):
        message = f"has no names of this project's types ({', '.join(upload.project.types)}) to learn from."
        raise InputError(message, upload.name)
    formats.write_documents(kept, upload.borrowed_path)
    sentences = sum(len(document.sentences) for document in kept)
    types = ", ".join(f"{type} as {becomes or 'no name'}" for type, becomes in sorted(mapping.items()))
    return f"Borrowing {counted(sentences, 'sentence')}, with {types}."


def from_wikipedia(run: runs.Run, built_from: Upload, source: Source, kb: KnowledgeBase) -> None:
    """A KB's source in the project's language also gives a corpus to borrow, and glosses."""
    project = built_from.project
    wikipedia = WikipediaCorpus(source, kb)
    documents = (text.map_types(document, project.type_set) for document in wikipedia.documents())
    kept = list(_first(document for document in documents if document.mentions))
    for _ in documents:  # the rest of the articles give only glosses
        pass
    if not kept:
        return
    with run.publishing():
        upload, _ = project.uploads.get_or_create(
            kind=Upload.Kind.DOCUMENTS,
            name=f"Links in {source.name}"[:_UPLOAD_NAME_LENGTH],
            digest=built_from.digest,
            defaults={
                "author": built_from.author,
                "files": [],
                "folder_name": uuid.uuid4().hex,
                "use": Upload.Use.BORROW,
            },
        )
    formats.write_documents(kept, upload.borrowed_path)
    lexicons.save(run, upload, wikipedia.entries())
    with run.publishing():
        project.uploads.filter(pk=upload.pk).update(
            is_imported=True, entry_count=upload.entries.count(), credit="Wikipedia (CC BY-SA)"
        )
        changes.corpus_changed(project)


def borrowed(project: Project, kb: KnowledgeBase, withheld: Container[int] = ()) -> Iterator[Borrowed]:
    """Each source's documents, without the sentences that have a `withheld` fingerprint."""
    lent = [_from_project(loan.source) for loan in loans_to(project).select_related("source")]
    lent += [_from_upload(upload, kb) for upload in corpora_of(project)]
    for source in lent:
        yield source._replace(documents=[without_sentences(document, withheld) for document in source.documents])


def _from_project(source: Project) -> Borrowed:
    documents = [merged.document for merged in training_set.to_learn_from(source, MAX_SENTENCES)]
    return Borrowed(documents, readers_for(source))


def _from_upload(upload: Upload, kb: KnowledgeBase) -> Borrowed:
    project = upload.project
    documents = []
    for stored in formats.read_documents(Source.open(upload.borrowed_path)):
        mentions = tuple(replace(mention, type=project.current_type(mention.type)) for mention in stored.mentions)
        lang = stored.lang or f"borrowed-{upload.pk}"
        documents.append(text.segmented(replace(stored, lang=lang, mentions=mentions)))
    glossary_path = upload.borrowed_path.with_suffix(".sqlite3")
    if not glossary_path.exists():
        reading.build_glossary(documents, lambda lang: (), kb, glossary_path)
    return Borrowed(documents, cache(partial(reading.Reader, glossary=reading.Glossary(glossary_path))))
