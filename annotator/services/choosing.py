"""Choosing documents: filters and keywords, the queue's order, and who sees which."""

from collections.abc import Collection
from functools import lru_cache
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Right

from annotator.models import ADJUDICATED, Document, Edit, Job, Layer, Project, Review, Suggestions
from annotator.services import access, jobs, labels, layers, queue, team, training, upkeep
from annotator.services.reading import index_path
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
ACTIONS = {
    "assign": "Assign to…",
    "unassign": "Take back from…",
    "reopen": "Reopen finished work",
    "copies": "Set how many people see them",
    "aside": "Set aside",
    "restore": "Put back in the queue",
    "blind": "Make blind",
    "sighted": "Show suggestions again",
    "gold": "Add to the gold set",
    "silver": "Take out of the gold set",
}

_open = lru_cache(maxsize=16)(Index)


def ranked(project: Project, keywords: str, limit: int = MAX_RANKED) -> list[tuple[int, float]]:
    path = index_path(project, project.survey)
    return _open(path).ranked(keywords, limit) if path.is_file() else []


def filtered(
    project: Project, user: User, q: str = "", keywords: str = "", topic: int | None = None, state: str = ""
) -> QuerySet[Document] | list[Document]:
    """By relevance if there are keywords, in the queue's order for the queue, and otherwise as uploaded."""
    own = Layer.objects.filter(document=OuterRef("pk"))
    seen = own if access.sees_all(user, project) else own.filter(name=user.username)
    states: dict[str, Q | Exists] = {
        "mine": Exists(own.filter(name=user.username)),
        "started": Exists(seen.filter(finished_at=None)),
        "finished": Exists(seen.exclude(finished_at=None)),
        "duplicate": Q(duplicate_of__isnull=False),
        "blind": Q(is_blind=True),
        "gold": Q(is_gold=True) if seen is own else Q(pk=None),
        "aside": Q(copies=0, is_gold=False),
    }
    documents = queue.waiting(project) if state == "queued" else project.documents.filter(states.get(state, Q()))
    if topic is not None:
        documents = documents.filter(topic=topic)
    if q:
        documents = documents.filter(Q(name__icontains=q) | Q(opening__icontains=q))
    if not keywords:
        return documents
    order = [pk for pk, _ in ranked(project, keywords)]
    found = {row.pk: row for ids in labels.chunks(order) for row in documents.filter(pk__in=ids)}
    return [found[pk] for pk in order if pk in found]


@transaction.atomic
def save_preset(project: Project, name: str, keywords: str) -> None:
    """With no keywords, it is deleted."""
    presets = Project.objects.select_for_update().get(pk=project.pk).presets | {name: keywords}
    if len(presets) > MAX_PRESETS:
        raise EdlError(f"A project can have {MAX_PRESETS} presets. Delete one first.")
    project.presets = {name: words for name, words in presets.items() if words}
    project.save(update_fields=["presets"])


def run_rank(run: jobs.Run) -> None:
    """Give each document its place in the queue, after the project's settings or its documents have changed."""
    project = run.project
    found = ranked(project, project.keywords, 10 * MAX_RANKED)
    relevance = {pk: round(score / found[0][1], 2) for pk, score in found if score > 0}
    rows = list(project.documents.values_list("pk", "relevance"))
    for done, batch in enumerate(labels.chunks(rows)):
        run.progress("Ordering the queue", 900 * done, len(rows))
        with run.publishing():
            changed = {pk: relevance.get(pk, 0.0) for pk, held in batch if held != relevance.get(pk, 0.0)}
            for value in set(changed.values()):
                Document.objects.filter(pk__in=[pk for pk in changed if changed[pk] == value]).update(relevance=value)
            queue.reorder(project, Document.objects.filter(pk__in=[pk for pk, _ in batch]))
    upkeep.ask(project, Job.Kind.SUGGEST)


def _unstarted(documents: QuerySet[Document]) -> QuerySet[Document]:
    """Blindness cannot change once somebody has a document, or its agreement would be filed wrongly."""
    return documents.filter(~Exists(Layer.objects.filter(document=OuterRef("pk")).exclude(name=ADJUDICATED)))


def spread_blindness(project: Project, documents: QuerySet[Document]) -> None:
    """The project's share of them is blind, by the text's digest."""
    bound = f"{0xFFFF * project.blind_percent // 100:04x}"
    unstarted = _unstarted(documents).alias(lot=Right("digest", 4))
    unstarted.filter(lot__lt=bound).update(is_blind=True)
    unstarted.filter(lot__gte=bound, is_blind=True).update(is_blind=False)


@transaction.atomic
def act(project: Project, ids: Collection[int], action: str, person: str = "", copies: int | None = None) -> int:
    """Do one of the `ACTIONS` to documents. Returns how many documents, or layers, it changed."""
    if action in ("assign", "unassign") and person not in team.usernames(project):
        raise EdlError("Choose a member of the project.")
    count = 0
    for chunk in labels.chunks(ids):
        count += _act(project, project.documents.filter(pk__in=chunk), action, person, copies)
        queue.recount(project, project.documents.filter(pk__in=chunk).values("pk"))
    upkeep.learned_something(project)
    if count and action in ("gold", "silver"):
        training.retrain_if_due(project)
    return count


def _act(project: Project, documents: QuerySet[Document], action: str, person: str, copies: int | None) -> int:
    own = Layer.objects.filter(document__in=documents)
    if action == "assign":
        lacking = documents.exclude(layers__name=person)
        return len(Layer.objects.bulk_create(Layer(project=project, document=row, name=person) for row in lacking))
    if action == "unassign":
        begun = Exists(Edit.objects.filter(layer=OuterRef("pk"))) | Exists(Review.objects.filter(layer=OuterRef("pk")))
        return own.filter(~begun, name=person, revision=0, upload=None).delete()[1].get(Layer._meta.label, 0)
    if action == "reopen":
        return layers.reopen(
            own.filter(name=person) if person else own.filter(name__in=[*team.usernames(project), ADJUDICATED])
        )
    if action in ("blind", "sighted"):
        Suggestions.objects.filter(document__in=_unstarted(documents)).delete()
        return _unstarted(documents).filter(is_blind=action != "blind").update(is_blind=action == "blind")
    fields: dict[str, dict[str, Any]] = {
        "copies": {"copies": copies},
        "aside": {"copies": 0},
        "restore": {"copies": None},
        "gold": {"is_gold": True, "changes": F("changes") + 1},
        "silver": {"is_gold": False, "changes": F("changes") + 1},
    }
    return documents.update(**fields[action])
