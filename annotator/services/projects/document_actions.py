"""What a lead does to documents: who sees each, and whether it is blind, gold or set aside."""

from collections.abc import Collection

from django.db.models import Exists, F, OuterRef, QuerySet
from django.db.models.functions import Right

from annotator.models import ADJUDICATED, Document, Edit, Layer, Project, Suggestions
from annotator.services import locks
from annotator.services.batching import chunks
from annotator.services.layers import layers
from annotator.services.schedule import changes
from annotator.services.team import members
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
LOT_DIGITS = 4
"""The last hexadecimal digits of a document's digest are its lot. The documents with the lowest lots are blind."""


def _unstarted(documents: QuerySet[Document]) -> QuerySet[Document]:
    """Blindness cannot change once somebody has a document, or its agreement would be filed wrongly."""
    taken_layers = Layer.objects.of_annotators().taken().filter(document=OuterRef("pk"))
    return documents.filter(~Exists(taken_layers))


def spread_blindness(project: Project, documents: QuerySet[Document]) -> None:
    """Make the project's share of them blind, by their lots. What a lead has chosen by hand stays."""
    highest_lot = 16**LOT_DIGITS - 1
    bound = format(highest_lot * project.blind_percent // 100, f"0{LOT_DIGITS}x")
    unstarted = _unstarted(documents).filter(is_blindness_chosen=False).alias(lot=Right("digest", LOT_DIGITS))
    unstarted.filter(lot__lt=bound).update(is_blind=True)
    unstarted.filter(lot__gte=bound, is_blind=True).update(is_blind=False)


def act(project: Project, ids: Collection[int], action: str, person: str = "", copies: int | None = None) -> int:
    """Do one of the `ACTIONS` to documents. Returns how many documents, or layers, it changed."""
    with locks.changing(project.pk):
        if action in ("assign", "unassign") and person not in members.usernames(project):
            raise EdlError("Choose a member of the project.")
        count = 0
        for chunk in chunks(ids):
            documents = project.documents.filter(pk__in=chunk)
            count += _act(project, documents, action, person=person, copies=copies)
            changes.documents_changed(project, documents.values("pk"))
        if count and action in ("gold", "silver"):
            changes.corpus_changed(project)
        elif count:
            changes.aids_changed(project)
    return count


def _act(project: Project, documents: QuerySet[Document], action: str, person: str, copies: int | None) -> int:
    if action == "assign":
        return _assign(project, documents, person)
    if action == "unassign":
        return _take_back(documents, person)
    if action == "reopen":
        names = [person] if person else [*members.usernames(project), ADJUDICATED]
        return _reopen(documents, names)
    if action in ("blind", "sighted"):
        return _choose_blindness(documents, is_blind=action == "blind")
    if action in ("gold", "silver"):
        is_gold = action == "gold"
        return documents.exclude(is_gold=is_gold).update(is_gold=is_gold, uncounted_edits=F("uncounted_edits") + 1)
    wanted_by_action = {"copies": copies, "aside": 0, "restore": None}  # None follows the project's setting
    wanted = wanted_by_action[action]
    return documents.exclude(annotators_wanted=wanted).update(annotators_wanted=wanted)


def _assign(project: Project, documents: QuerySet[Document], person: str) -> int:
    """A document that has the person's imported work is passed over, since they would vote twice in it."""
    on_document = Layer.objects.filter(document=OuterRef("pk"))
    has_had = Exists(on_document.taken().filter(name=person))
    has_imported_work = Exists(on_document.imported_for(person))
    ids = list(documents.filter(~has_had, ~has_imported_work).values_list("pk", flat=True))
    Layer.objects.bulk_create(
        (Layer(project=project, document_id=pk, name=person, is_taken=True) for pk in ids),
        update_conflicts=True,
        update_fields=["is_taken"],
        unique_fields=["document", "name"],
    )
    return len(ids)


def _take_back(documents: QuerySet[Document], person: str) -> int:
    """A layer with no work may still have questions or a history, and those stay."""
    given = Layer.objects.filter(document__in=documents, name=person, is_taken=True, finished_at=None)
    unbegun = Layer.objects.filter(pk__in=list(given.without_work().values_list("pk", flat=True)))
    count = unbegun.update(is_taken=False)
    has_history = Exists(Edit.objects.filter(layer=OuterRef("pk")))
    unbegun.filter(~has_history, revision=0, upload=None).delete()
    return count


def _reopen(documents: QuerySet[Document], names: list[str]) -> int:
    finished = Layer.objects.filter(document__in=documents, name__in=names, finished_at__isnull=False)
    finished.update(is_taken=True)
    return layers.reopen(finished)


def _choose_blindness(documents: QuerySet[Document], is_blind: bool) -> int:
    changing = _unstarted(documents).exclude(is_blind=is_blind)
    Suggestions.objects.filter(document__in=changing).delete()
    count = changing.update(is_blind=is_blind)
    documents.filter(is_blind=is_blind).update(is_blindness_chosen=True)
    return count
