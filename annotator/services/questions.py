"""Annotators' notes on sentences. Asking is an edit; answering is the lead's."""

from django.db import transaction
from django.db.models import F, QuerySet

from annotator.models import Layer, Project, Question


def questions_in(project: Project) -> QuerySet[Question]:
    return Question.objects.filter(layer__document__project=project).exclude(text="")


@transaction.atomic
def answer(question: Question, text: str) -> None:
    Layer.objects.filter(pk=question.layer_id).update(revision=F("revision") + 1)
    Question.objects.filter(pk=question.pk).update(answer=text)
