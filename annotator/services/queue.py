"""Which document each person gets next. A document's place is kept in its row, so asking costs one indexed query."""

from collections.abc import Iterable

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Case, Count, Exists, F, FloatField, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.functions import Cast, Coalesce, Mod
from django.db.models.lookups import LessThan

from annotator.models import ADJUDICATED, Document, Layer, Order, Project

Ids = Iterable[int] | QuerySet


def waiting(project: Project) -> QuerySet[Document]:
    return project.documents.filter(is_open=True).order_by("-priority", "pk")


@transaction.atomic
def next_document(user: User, project: Project) -> Document | None:
    """The person's unfinished or assigned document, or else the first in the queue that they have not had."""
    own = project.layers.filter(name=user.username, finished_at=None).order_by("-updated_at").first()
    if own:
        return own.document
    had = Layer.objects.filter(document=OuterRef("pk"), name=user.username)
    document = waiting(project).filter(~Exists(had)).select_for_update(skip_locked=True, of=["self"]).first()
    if document:
        Layer.objects.get_or_create(project=project, document=document, name=user.username)
        recount(project, [document.pk])
    return document


def recount(project: Project, ids: Ids) -> None:
    """After layers have come or gone. The unfinished work of somebody who has left does not count."""
    in_hand = Q(finished_at__isnull=False) | Q(name__in=project.memberships.values("user__username"))
    layers = Layer.objects.filter(in_hand, document=OuterRef("pk")).exclude(name=ADJUDICATED)
    takers = Subquery(layers.values("document").annotate(count=Count("pk")).values("count"))
    Document.objects.filter(pk__in=ids).update(takers=Coalesce(takers, 0))
    reorder(project, Document.objects.filter(pk__in=ids))


def reorder(project: Project, documents: QuerySet[Document]) -> None:
    """First those that need a second opinion, then by relevance and the project's order; near-duplicates last.

    A blind document is seen by two people at least, since it is there to measure their agreement.
    """
    wanted = Coalesce("copies", Case(When(is_blind=True, then=max(project.copies, 2)), default=project.copies))
    luck = Cast(Mod(F("pk") * 40_503, 65_537), FloatField()) / 65_537
    # A blind document gets no suggestions, and so has no uncertainty of its own.
    doubt = Case(When(is_blind=True, then=luck), default=F("uncertainty"), output_field=FloatField())
    within = {Order.LEARNING: doubt, Order.RANDOM: luck}.get(Order(project.order), Value(0.0))
    rank = Case(When(takers__gt=0, then=10.0), When(duplicate_of__isnull=False, then=-10.0), default=0.0)
    documents.update(is_open=LessThan(F("takers"), wanted), priority=rank + 4 * F("relevance") + within)
