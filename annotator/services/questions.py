"""Annotators' notes on sentences. Asking is an edit; answering is the lead's."""

from django.db import transaction
from django.db.models import Q, QuerySet

from annotator.models import Layer, Project, Question
from annotator.services import layers


def questions_in(project: Project) -> QuerySet[Question]:
    return project.questions.exclude(text="")


def listing(project: Project, q: str = "") -> QuerySet[Question]:
    """Those with no answer first."""
    asked = questions_in(project).filter(Q(text__icontains=q) | Q(layer__name__icontains=q))
    return asked.select_related("layer__document").alias(is_answered=~Q(answer="")).order_by("is_answered", "-pk")


@transaction.atomic
def answer(question: Question, text: str) -> None:
    layers.mark_changed(Layer.objects.filter(pk=question.layer_id))
    Question.objects.filter(pk=question.pk).update(answer=text)
