"""What a lead does to documents: who sees each, and whether it is blind, gold or set aside."""

from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.db.models.functions import Right

from annotator.models import ADJUDICATED, Document, Edit, Layer, Project, Review, Suggestions
from annotator.services import layers, queue, team, training, upkeep
from annotator.services.batching import chunks
from edl_core.errors import EdlError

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
    for chunk in chunks(ids):
        count += _act(project, project.documents.filter(pk__in=chunk), action, person, copies)
        queue.recount(project, project.documents.filter(pk__in=chunk).values("pk"))
    upkeep.learned_something(project)
    if count and action in ("gold", "silver"):
        training.retrain_if_due(project)
    return count


def _act(project: Project, documents: QuerySet[Document], action: str, person: str, copies: int | None) -> int:
    own = Layer.objects.filter(document__in=documents)
    if action == "assign":
        layers.touch(documents.values("pk"))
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
