"""The Questions tab: what annotators have asked about sentences, and the answers."""

from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from annotator.forms.base import SearchForm, checked
from annotator.forms.questions import AnswerForm
from annotator.limits import MAX_ANSWER_LENGTH
from annotator.models import Project, Question, Role
from annotator.services import access
from annotator.services.layers import questions
from annotator.services.linking import entity_lists
from annotator.services.reading import context_readings
from annotator.services.reading.context_lines import ContextLine, line, words_in_context
from annotator.services.reading.readers import readers_within
from annotator.views.base import back_to, page_of, render_tab, user_of
from edl_core.errors import EdlError

QUESTIONS_PER_PAGE = 20
MAX_WORDS_SHOWN = 60


class QuestionRow(NamedTuple):
    question: Question
    line: ContextLine
    is_new: bool
    """Its answer is shown to whoever asked for the first time."""
    typed: str
    """What the answer's field holds."""


@require_safe
def questions_page(request: HttpRequest, pk: int) -> HttpResponse:
    return _render(request, access.get_project(request.user, pk), refused_answers={})


def _render(request: HttpRequest, project: Project, refused_answers: dict[int, str]) -> HttpResponse:
    """`refused_answers` has what was typed, by the question's id."""
    query = SearchForm(request.GET).values()["q"]
    user = user_of(request)
    listed = questions.visible_to(user, project, query).select_related("layer__document__content")
    page = page_of(request, listed, QUESTIONS_PER_PAGE)
    shown = list(page)
    new_ids = questions.mark_read(project, user.username, shown)
    reader_of = readers_within(entity_lists.in_sight_of(project, user))
    context_readings.look_up([question.layer.document for question in shown])
    rows = []
    for question in shown:
        document = question.layer.document
        words = words_in_context(document, question.sentence, reader_of(document.lang))
        row = QuestionRow(
            question=question,
            line=line(document, question.sentence, words, hits=(), context=MAX_WORDS_SHOWN),
            is_new=question.pk in new_ids,
            typed=refused_answers.get(question.pk, question.answer),
        )
        rows.append(row)
    context = {
        "q": query,
        "page": page,
        "rows": rows,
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
