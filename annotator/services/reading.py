"""A project's glossary and notes, and the job that makes the glossary."""

import uuid
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from annotator.models import Job, LexiconEntry, Project
from annotator.services import jobs, upkeep
from annotator.services.corpus import in_batches
from edl_core import reading
from edl_core.formats import Entry
from edl_core.kb import starter_kb
from edl_core.reading import Glossary, Reader

FIRST_DOCUMENTS = 8

_open = lru_cache(maxsize=16)(Glossary)


def _path(project: Project, name: str) -> Path:
    return project.folder / "glossaries" / name


def glossary_of(project: Project) -> Glossary | None:
    path = _path(project, project.glossary)
    return _open(path) if path.is_file() else None


def reader_for(project: Project, lang: str) -> Reader:
    notes = project.notes.filter(lang=lang).values_list("kind", "key", "value", "author__username")
    return Reader(lang, glossary_of(project), (reading.Note(*note) for note in notes))


def run_study(run: jobs.Run) -> None:
    project = run.project
    last = project.documents.values_list("pk", flat=True).last()
    # An import that is under way asks again when it ends.
    if last is None or project.jobs.filter(kind=Job.Kind.IMPORT, state__in=Job.ACTIVE).exists():
        return
    # A new project's first documents get a glossary of their own, so that work can start at once.
    first = (
        []
        if project.glossary
        else project.documents.values_list("pk", flat=True)[FIRST_DOCUMENTS - 1 : FIRST_DOCUMENTS]
    )
    for through in dict.fromkeys([*first, last]):
        _study(run, through)


def _study(run: jobs.Run, last: int) -> None:
    project = run.project

    def entries(lang: str) -> Iterable[Entry]:
        rows = LexiconEntry.objects.filter(upload__project=project).order_by("pk").values_list("word", "gloss")
        return (Entry(*row) for row in rows) if lang == project.lang else ()

    name = f"{uuid.uuid4().hex}.sqlite3"
    documents = (document.as_text() for document in in_batches(project.documents.filter(pk__lte=last)))
    reading.study(documents, entries, starter_kb(run.progress), _path(project, name), run.progress)
    with run.publishing():
        Project.objects.filter(pk=project.pk).update(glossary=name, glossed_through=last)
        upkeep.learned_something(project)
    # The one before stays, since a request may be about to open it.
    for old in _path(project, name).parent.glob("[!.]*"):
        if old.name not in (name, project.glossary):
            old.unlink(missing_ok=True)
