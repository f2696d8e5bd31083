"""The adjudicators' pages: disputes, consistency and questions."""

from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from annotator.models import ADJUDICATED, Finding, Job, Layer, Role
from annotator.services import access, adjudication, consistency, inputs, links, questions, status, tallies
from annotator.services.lines import line_around
from annotator.services.reading import readers_for
from annotator.views.base import asked, go_back, live_page, number, page_of, posted, project_page, user_of


def disputes(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.ADJUDICATOR)
    if request.method == "POST":
        if document := adjudication.next_document(project):
            return redirect(f"{document.get_absolute_url()}?of={ADJUDICATED}")
        messages.success(request, "No other document is waiting for an adjudicator.")
        return redirect("disputes", pk)
    wanted, summary = asked(inputs.DisputeFilter, request), tallies.summary_of(project)
    documents = adjudication.to_adjudicate(project, **wanted).prefetch_related(
        Prefetch("layers", Layer.objects.order_by("pk"))
    )
    counting = list(status.active_jobs(project).filter(kind=Job.Kind.TALLY))
    told = {"page": lambda: page_of(request, documents), "totals": summary["totals"]}
    return live_page(request, "disputes", project, counting, summary["made_at"], **told, **wanted)


def findings(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.ADJUDICATOR)
    if request.method == "POST":
        if number(request, "fix"):
            consistency.fix(get_object_or_404(project.findings, pk=number(request, "fix")), user_of(request))
        elif number(request, "dismiss"):
            consistency.dismiss(get_object_or_404(project.findings, pk=number(request, "dismiss")))
        else:
            consistency.request_check(project, user_of(request))
        return go_back(request)
    wanted, reader = asked(inputs.FindingFilter, request), readers_for(project)
    page = page_of(request, consistency.findings(project, **wanted), 20)

    def rows() -> list[tuple[Finding, dict[str, object], list[str]]]:
        values = [(own.held, own.proposed) for own in page]
        named = links.describe(project, (value["link"] for pair in values for value in pair if value))
        said = [
            [f"{v['type']} {named.get(v['link'], {}).get('name', '')}".strip() if v else "no name" for v in pair]
            for pair in values
        ]
        lines = (line_around(own.document, own.start, own.end, reader(own.document.lang)) for own in page)
        return list(zip(page, lines, said, strict=True))

    shown, kinds = status.jobs_to_show(project, Job.Kind.CHECK), [("", "Every kind"), *Finding.Kind.choices]
    return live_page(request, "findings", project, shown, page=page, rows=rows, kinds=kinds, **wanted)


def question_list(request: HttpRequest, pk: int) -> HttpResponse:
    project, wanted = access.get_project(request.user, pk, Role.ADJUDICATOR), asked(inputs.Query, request)
    if request.method == "POST":
        question = get_object_or_404(questions.questions_in(project), pk=number(request, "question"))
        questions.answer(question, **posted(inputs.Answer, request))
        return go_back(request)
    return project_page(
        request, "questions", project, page=page_of(request, questions.listing(project, **wanted)), **wanted
    )
