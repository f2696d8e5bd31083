"""A project's glossary, with its team's notes."""

from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path

from annotator.models import Project
from annotator.services.visibility.visibility import Visibility
from edl_core import reading
from edl_core.reading import Glossary, Reader

_open = lru_cache(maxsize=16)(Glossary)


def index_path(project: Project, name: str) -> Path:
    """Of a glossary or a survey. Either can be made again from the database."""
    return project.folder / "indexes" / name


def glossary_of(project: Project) -> Glossary | None:
    path = index_path(project, project.glossary)
    return _open(path) if path.is_file() else None


def readers_within(visibility: Visibility) -> Callable[[str], Reader]:
    """By language, each made when it is first needed, with only the notes that may be used."""

    @cache
    def reader(lang: str) -> Reader:
        rows = visibility.notes().filter(lang=lang).values_list("kind", "key", "value", "author")
        return Reader(lang, glossary_of(visibility.project), (reading.Note(*row) for row in rows))

    return reader


def readers_for(project: Project) -> Callable[[str], Reader]:
    """For jobs, and for sounds alone. What is shown to an annotator needs their own `Visibility`."""
    return readers_within(Visibility(project))


def reader_for(project: Project, lang: str) -> Reader:
    return readers_for(project)(lang)
