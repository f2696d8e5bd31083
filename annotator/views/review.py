"""The pages of disputes, consistency and questions."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from annotator.job_kinds import JobKind
from annotator.models import ADJUDICATED, Finding, Layer, Role
from annotator.serializers import inputs
from annotator.services import access
from annotator.services.layers import questions
from annotator.services.linking import candidates
from annotator.services.reading.context_lines import line_around
from annotator.services.reading.readers import readers_for
from annotator.services.review import adjudication, consistency, stats
from annotator.services.schedule import status
from annotator.views.base import asked, go_back, live_page, number, page_of, posted, project_page, user_of


class Label(NamedTuple):
    """A name's type and link, in words."""

    short: str
    detail: str
    """What tells the entity from others of its name."""


def disputes(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.ADJUDICATOR)
    if request.method == "POST":
        if document := adjudication.next_document(project):
            return redirect(f"{document.get_absolute_url()}?of={ADJUDICATED}")
        if stats.catch_up(project):
            messages.success(request, "No other document is waiting for an adjudicator.")
        else:
            messages.info(request, "The latest work is still being compared. Its disputes will be listed here.")
        return redirect("disputes", pk)
    wanted, summary = asked(inputs.DisputeFilter, request), stats.summary_of(project)
    is_poll = "stamp" in request.GET
    if not is_poll:
        stats.catch_up(project)
    with_work = Prefetch("layers", Layer.objects.of_annotators().with_work().order_by("pk"))
    documents = adjudication.to_adjudicate(project, **wanted).prefetch_related(with_work)
    counting = list(status.active_jobs(project).filter(kind=JobKind.STATS))
    return live_page(
        request,
        "disputes",
        project,
        counting,
        summary["made_at"],
        page=lambda: page_of(request, documents),
        totals=lambda: adjudication.totals(project),
        **wanted,
    )


def _label(value: adjudication.Held, entities: Mapping[str, Mapping[str, str]]) -> Label:
    if value is None:
        return Label("no name", "")
    link = value["link"] or ""
    entity = entities.get(link, {})
    detail = entity.get("description", "")
    if f"({link})" not in detail and link:
        detail = f"{detail} ({link})" if detail else link
    return Label(f"{value['type']} {entity.get('name', '')}".strip(), detail)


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

    def rows() -> Iterator[tuple[Finding, dict[str, object], Label, Label]]:
        values = [finding.held for finding in page] + [finding.proposed for finding in page]
        entities = candidates.describe(project, (value["link"] for value in values if value))
        for finding in page:
            line = line_around(finding.document, finding.start, finding.end, reader(finding.document.lang))
            yield finding, line, _label(finding.held, entities), _label(finding.proposed, entities)

    shown, kinds = status.jobs_to_show(project, JobKind.CONSISTENCY), [("", "Every kind"), *Finding.Kind.choices]
    return live_page(request, "findings", project, shown, page=page, rows=rows, kinds=kinds, **wanted)


def question_list(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.ADJUDICATOR if request.method == "POST" else Role.ANNOTATOR)
    if request.method == "POST":
        question = get_object_or_404(project.questions, pk=number(request, "question"))
        questions.answer(question, **posted(inputs.Answer, request), asked=request.POST.get("asked"))
        return go_back(request)
    wanted = asked(inputs.Query, request)
    page = page_of(request, questions.visible_to(user_of(request), project, **wanted))
    return project_page(request, "questions", project, page=page, **wanted)
