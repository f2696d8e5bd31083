"""The Consistency tab: the findings of the last check, each of which can be fixed or called right."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from annotator.forms.review import FINDING_KINDS, FindingFilter
from annotator.job_kinds import JobKind
from annotator.models import Finding, Project, Role
from annotator.services import access
from annotator.services.linking import candidates
from annotator.services.reading import context_readings
from annotator.services.reading.context_lines import line_around
from annotator.services.reading.english_names import english_of
from annotator.services.reading.readers import readers_for
from annotator.services.review import consistency, fixes
from annotator.services.schedule import status
from annotator.views.base import back_to, page_of, render_live_tab, user_of

FINDINGS_PER_PAGE = 20


class Label(NamedTuple):
    """A name's type and link, in words."""

    short: str
    detail: str
    """What tells the entity from others of its name."""


class FindingRow(NamedTuple):
    finding: Finding
    line: Mapping[str, object]
    english: str
    held: Label
    proposed: Label


@require_safe
def consistency_page(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.ADJUDICATOR)
    filters = FindingFilter(request.GET).values()
    page = page_of(request, consistency.findings(project, **filters), FINDINGS_PER_PAGE)
    context = {"page": page, "rows": lambda: _rows(project, list(page)), "kinds": FINDING_KINDS, **filters}
    jobs = status.jobs_to_show(project, JobKind.CONSISTENCY)
    return render_live_tab(request, project, "consistency", context, jobs)


def _rows(project: Project, findings: Sequence[Finding]) -> list[FindingRow]:
    values = [finding.held for finding in findings] + [finding.proposed for finding in findings]
    entities = candidates.describe(project, [value["link"] for value in values if value])
    reader_of = readers_for(project)
    context_readings.look_up([finding.document for finding in findings])
    rows = []
    for finding in findings:
        document = finding.document
        document.project = project
        name = finding.held or finding.proposed
        span = (finding.start, finding.end)
        row = FindingRow(
            finding=finding,
            line=line_around(document, finding.start, finding.end, reader_of(document.lang)),
            english=english_of(document, span, name["type"] if name else "", reader_of(document.lang)),
            held=_label(finding.held, entities),
            proposed=_label(finding.proposed, entities),
        )
        rows.append(row)
    return rows


def _label(value: fixes.NameOnSpan, entities: Mapping[str, Mapping[str, Any]]) -> Label:
    if value is None:
        return Label(short="no name", detail="")
    link = value["link"] or ""
    entity = entities.get(link, {})
    short = f"{value['type']} {entity.get('name', '')}".strip()
    description = entity.get("description", "")
    if not link or f"({link})" in description:
        return Label(short=short, detail=description)
    if not description:
        return Label(short=short, detail=link)
    return Label(short=short, detail=f"{description} ({link})")


@require_POST
def check(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.ADJUDICATOR)
    consistency.request_check(project, user_of(request))
    return back_to(request, "consistency", project)


@require_POST
def fix(request: HttpRequest, pk: int) -> HttpResponse:
    finding = access.get_row(Finding, request.user, pk, Role.ADJUDICATOR)
    consistency.fix(finding, user_of(request))
    return back_to(request, "consistency", finding.project)


@require_POST
def dismiss(request: HttpRequest, pk: int) -> HttpResponse:
    finding = access.get_row(Finding, request.user, pk, Role.ADJUDICATOR)
    consistency.dismiss(finding)
    return back_to(request, "consistency", finding.project)
