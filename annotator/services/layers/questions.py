"""Annotators' notes on sentences. Asking is an edit; answering is the lead's."""

from django.contrib.auth.models import User
from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet

from annotator.models import Layer, Project, Question
from annotator.services import access, locks
from annotator.services.schedule import changes
from edl_core.errors import EdlError

IS_ANSWERED = ExpressionWrapper(~Q(answer=""), output_field=BooleanField())


def questions_in(project: Project) -> QuerySet[Question]:
    return project.questions.exclude(text="")


def listing(project: Project, q: str = "") -> QuerySet[Question]:
    """Those with no answer first."""
    asked = questions_in(project).filter(Q(text__icontains=q) | Q(layer__name__icontains=q))
    return asked.select_related("layer__document").order_by(IS_ANSWERED.asc(), "-pk")


def visible_to(user: User, project: Project, q: str = "") -> QuerySet[Question]:
    """An annotator gets only their own, those with an answer first."""
    if access.sees_all(user, project):
        return listing(project, q)
    return listing(project, q).filter(layer__name=user.username).order_by(IS_ANSWERED.desc(), "-pk")


def answer(question: Question, text: str, asked: str | None = None) -> None:
    """`asked` is the question as it was read. The same row holds the next one on that sentence."""
    with locks.changing(question.project_id):
        row = Question.objects.filter(pk=question.pk)
        current = row.values_list("text", flat=True).first()
        # A form sends line breaks in its own way.
        if not current or current.split() != (asked or question.text).split():
            raise EdlError("That question was changed or withdrawn meanwhile, so your answer was not saved.")
        changes.layers_changed(Layer.objects.filter(pk=question.layer_id))
        row.update(answer=text)
