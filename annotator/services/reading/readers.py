"""A project's glossary, with its team's notes."""

import uuid
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path

from annotator.models import Project
from annotator.services.visibility.visibility import Visibility
from edl_core import reading
from edl_core.reading import Glossary, Reader

OPEN_INDEXES = 16
"""How many glossaries a process keeps open, and how many indexes of keywords."""
KEPT_READERS = 4

_open_glossary = lru_cache(maxsize=OPEN_INDEXES)(Glossary)


def new_index_name() -> str:
    """An index is never changed in place, so a process may keep one open under its name."""
    return f"{uuid.uuid4().hex}.sqlite3"


def index_path(project: Project, name: str) -> Path:
    """The path of a glossary, or of an index of keywords. Either can be made again from the database."""
    return project.folder / "indexes" / name


def glossary_of(project: Project) -> Glossary | None:
    path = index_path(project, project.glossary)
    return _open_glossary(path) if path.is_file() else None


def readers_within(visibility: Visibility) -> Callable[[str], Reader]:
    """A function that gives the reader for a language, with only the notes that may be used. Each is made once."""

    @cache
    def reader(lang: str) -> Reader:
        return _shared_reader(lang, glossary_of(visibility.project), tuple(visibility.note_values(lang)))

    return reader


@lru_cache(maxsize=KEPT_READERS)
def _shared_reader(lang: str, glossary: Glossary | None, notes: tuple[tuple[str, ...], ...]) -> Reader:
    """People who may see the same notes share a reader, and so the words that it has read."""
    return Reader(lang, glossary, map(reading.Note._make, notes))


def readers_for(project: Project) -> Callable[[str], Reader]:
    """For jobs, and for sounds alone. What is shown to an annotator needs their own `Visibility`."""
    return readers_within(Visibility(project))


def reader_for(project: Project, lang: str) -> Reader:
    return readers_for(project)(lang)
