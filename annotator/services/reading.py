"""A project's glossary, with its team's notes."""

from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path

from annotator.models import Project
from edl_core import reading
from edl_core.reading import Glossary, Reader
from edl_core.reading.notes import DESIGNATORS

FROM_LABELS = ("name", *DESIGNATORS)
"""These kinds of note say what is a name, so a blind document does not show them."""

_open = lru_cache(maxsize=16)(Glossary)


def index_path(project: Project, name: str) -> Path:
    """Of a glossary or a survey. Either can be made again from the database."""
    return project.folder / "indexes" / name


def glossary_of(project: Project) -> Glossary | None:
    path = index_path(project, project.glossary)
    return _open(path) if path.is_file() else None


def reader_for(project: Project, lang: str, is_blind: bool = False) -> Reader:
    notes = project.notes.filter(lang=lang).exclude(kind__in=FROM_LABELS if is_blind else ())
    rows = notes.values_list("kind", "key", "value", "author")
    return Reader(lang, glossary_of(project), (reading.Note(*note) for note in rows))


def readers_for(project: Project, is_blind: bool = False) -> Callable[[str], Reader]:
    """By language, each made when it is first needed."""
    return cache(lambda lang: reader_for(project, lang, is_blind))
