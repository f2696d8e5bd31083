"""What a project learns from besides its own work: other projects, and uploaded corpora in any language."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, QuerySet
from django.template.defaultfilters import pluralize

from annotator.models import Loan, Project, Role, Upload
from annotator.services import access, corpus, jobs, training, uploads
from annotator.services.reading import reader_for
from edl_core import formats, reading, text
from edl_core.errors import InputError
from edl_core.formats import Source
from edl_core.kb import starter_kb
from edl_core.tagging.labels import map_type

MAX_SENTENCES = 2000
"""From each source, so that retraining stays quick."""


def loans_to(project: Project) -> QuerySet[Loan]:
    """A loan lapses when the person who made it no longer leads the project that it is from."""
    return project.loans.filter(source__memberships__user=F("user"), source__memberships__role=Role.LEAD)


def corpora_of(project: Project) -> QuerySet[Upload]:
    return project.uploads.filter(kind=Upload.Kind.BORROWED, is_ready=True)


@transaction.atomic
def set_sources(project: Project, user: User, projects: Collection[int], corpora: Collection[int]) -> None:
    """Borrow from exactly these, and retrain. A lead can add only projects that they lead too."""
    project.loans.exclude(source__in=projects).delete()
    for source in access.projects_of(user, lead=True).filter(pk__in=projects).exclude(pk=project.pk):
        Loan.objects.update_or_create(project=project, source=source, defaults={"user": user})
    corpora_of(project).exclude(pk__in=corpora).delete()
    training.retrain_if_due(project)


def _first(documents: Iterable[text.Document]) -> Iterator[text.Document]:
    sentences = 0
    for document in documents:
        yield document
        sentences += len(document.sentences)
        if sentences >= MAX_SENTENCES:
            return


def _read(upload: Upload, source: Source) -> list[text.Document]:
    """A corpus that names no language is taken for one of its own."""
    annotated = (d for d in formats.read_documents(source) if d.annotated and d.text)
    return list(_first(text.segmented(replace(d, lang=d.lang or f"borrowed-{upload.pk}")) for d in annotated))


def _glossary_path(upload: Upload) -> Path:
    return upload.project.folder / "borrowed" / f"{upload.pk}.sqlite3"


def import_corpus(run: jobs.Run, upload: Upload, source: Source) -> None:
    documents, types = _read(upload, source), upload.project.types
    mapped = {m.type: map_type(m.type, types) for document in documents for m in document.mentions}
    if not any(mapped.values()):
        message = f"has no names of this project's types ({', '.join(types)}) to learn from."
        raise source.errors[0] if source.errors else InputError(message, source.name)
    reading.study(documents, lambda lang: (), starter_kb(run.progress), _glossary_path(upload), run.progress)
    mapping = ", ".join(f"{name} as {own or 'no name'}" for name, own in sorted(mapped.items()))
    with run.publishing():
        corpora_of(upload.project).filter(digest=upload.digest).delete()
        Upload.objects.filter(pk=upload.pk).update(is_ready=True)
        training.retrain_if_due(upload.project)
        sentences = sum(len(document.sentences) for document in documents)
        run.finish(
            f"Borrowing {sentences:,} sentence{pluralize(sentences)}, with {mapping}.", [*source.errors, *source.notes]
        )


def borrowed(project: Project) -> Iterator[tuple[list[text.Document], dict[str, reading.Reader]]]:
    """Each source's documents, with a reader for each of their languages."""
    for loan in loans_to(project).select_related("source"):
        documents = list(_first(document for document, _ in corpus.silver(loan.source)))
        yield documents, {lang: reader_for(loan.source, lang) for lang in {d.lang for d in documents}}
    for upload in corpora_of(project):
        glossary = reading.Glossary(_glossary_path(upload))
        documents = _read(upload, Source.open(uploads.path_of(upload), upload.name))
        yield documents, {lang: reading.Reader(lang, glossary) for lang in glossary.affixes}
