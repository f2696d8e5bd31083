"""A project's glossary and notes, and the job that makes the glossary."""

import uuid
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from annotator.models import LexiconEntry, Project
from annotator.services import jobs, upkeep
from annotator.services.corpus import in_batches
from edl_core import reading
from edl_core.formats import Entry
from edl_core.kb import starter_kb
from edl_core.reading import Glossary, Reader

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

    def entries(lang: str) -> Iterable[Entry]:
        rows = LexiconEntry.objects.filter(upload__project=project).order_by("pk").values_list("word", "gloss")
        return (Entry(*row) for row in rows) if lang == project.lang else ()

    name = f"{uuid.uuid4().hex}.sqlite3"
    documents = (document.as_text() for document in in_batches(project.documents.all()))
    reading.study(documents, entries, starter_kb(run.progress), _path(project, name), run.progress)
    with run.publishing():
        Project.objects.filter(pk=project.pk).update(glossary=name)
        upkeep.learned_something(project)
        run.finish()
    # The one before stays, since a request may be about to open it.
    for old in _path(project, name).parent.glob("[!.]*"):
        if old.name not in (name, project.glossary):
            old.unlink(missing_ok=True)
