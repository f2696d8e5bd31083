"""The Questions tab: what annotators have asked about sentences, and the answers."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from annotator.forms.base import SearchForm, checked
from annotator.forms.questions import AnswerForm
from annotator.limits import MAX_ANSWER_LENGTH
from annotator.models import Project, Question, Role
from annotator.services import access
from annotator.services.layers import questions
from annotator.views.base import back_to, page_of, render_tab, user_of
from edl_core.errors import EdlError


@require_safe
def questions_page(request: HttpRequest, pk: int) -> HttpResponse:
    return _render(request, access.get_project(request.user, pk), refused_answers={})


def _render(request: HttpRequest, project: Project, refused_answers: dict[int, str]) -> HttpResponse:
    """`refused_answers` has what was typed, by the question's id."""
    query = SearchForm(request.GET).values()["q"]
    page = page_of(request, questions.visible_to(user_of(request), project, query))
    context = {
        "q": query,
        "page": page,
        "rows": [(question, refused_answers.get(question.pk, question.answer)) for question in page],
        "max_answer_length": MAX_ANSWER_LENGTH,
    }
    return render_tab(request, project, "questions", context)


@require_POST
def answer(request: HttpRequest, pk: int) -> HttpResponse:
    question = access.get_row(Question, request.user, pk, Role.ADJUDICATOR)
    form = AnswerForm(request.POST)
    try:
        questions.answer(question, **checked(form))
    except EdlError as refusal:
        messages.error(request, str(refusal))
        return _render(request, question.project, refused_answers={question.pk: form["text"].value() or ""})
    return back_to(request, "questions", question.project)
