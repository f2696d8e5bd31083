"""Choosing documents by filters and keywords, for the list and for the queue."""

from functools import lru_cache

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q, QuerySet

from annotator.models import Document, Layer, Project
from annotator.services import access, locks
from annotator.services.batching import chunks
from annotator.services.reading.readers import index_path
from annotator.services.schedule import queue
from edl_core.curation.keywords import Index
from edl_core.errors import EdlError

MAX_RANKED = 2000
MAX_PRESETS = 50
STATES = {
    "": "Any state",
    "queued": "In the queue",
    "mine": "With my work",
    "started": "Being annotated",
    "finished": "Finished by somebody",
    "duplicate": "Near-duplicates",
    "blind": "Blind",
    "gold": "Gold",
    "aside": "Set aside",
}

_open = lru_cache(maxsize=16)(Index)


def ranked(project: Project, keywords: str, limit: int = MAX_RANKED) -> list[tuple[int, float]]:
    path = index_path(project, project.survey)
    return _open(path).ranked(keywords, limit) if path.is_file() else []


def filtered(
    project: Project, user: User, q: str = "", keywords: str = "", topic: int | None = None, state: str = ""
) -> QuerySet[Document] | list[Document]:
    """By relevance if there are keywords, in the queue's order for the queue, and otherwise as uploaded."""
    own = Layer.objects.taken().filter(document=OuterRef("pk"))
    seen = own if access.sees_all(user, project) else own.filter(name=user.username)
    states: dict[str, Q | Exists] = {
        "mine": Exists(own.filter(name=user.username).with_work()),
        "started": Exists(seen.of_annotators().filter(finished_at=None)),
        "finished": Exists(seen.of_annotators().exclude(finished_at=None)),
        "duplicate": Q(duplicate_of__isnull=False),
        "blind": Q(is_blind=True),
        "gold": Q(is_gold=True) if seen is own else Q(pk=None),
        "aside": Q(annotators_wanted=0, is_gold=False),
    }
    documents = queue.waiting(project) if state == "queued" else project.documents.filter(states.get(state, Q()))
    if topic is not None:
        documents = documents.filter(topic=topic)
    if q:
        documents = documents.filter(Q(name__icontains=q) | Q(opening__icontains=q))
    if not keywords:
        return documents
    order = [pk for pk, _ in ranked(project, keywords)]
    found = {row.pk: row for ids in chunks(order) for row in documents.filter(pk__in=ids)}
    return [found[pk] for pk in order if pk in found]


def save_preset(project: Project, name: str, keywords: str) -> None:
    """With no keywords, it is deleted."""
    with locks.changing(project.pk):
        presets = Project.objects.get(pk=project.pk).presets | {name: keywords}
        if len(presets) > MAX_PRESETS:
            raise EdlError(f"A project can have {MAX_PRESETS} presets. Delete one first.")
        project.presets = {name: words for name, words in presets.items() if words}
        project.save(update_fields=["presets"])
