import hashlib
from typing import Any, cast

from django import forms
from django.contrib.auth.models import User
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from annotator.models import Project
from annotator.services import access, jobs, questions, status
from edl_core.errors import EdlError

PAGE_SIZE = 50


def user_of(request: HttpRequest) -> User:
    """The login middleware lets nobody else through."""
    return cast(User, request.user)


def posted(form: type[forms.Form], request: HttpRequest) -> dict[str, Any]:
    """The values of a small form that has no place of its own for errors."""
    given = form(request.POST)
    for field, errors in given.errors.items():
        raise EdlError(f"{field.capitalize()}: {errors[0]}")
    return given.cleaned_data


def query_of(request: HttpRequest) -> str:
    return request.GET.get("q", "").replace("\0", "").strip()[:300]


def page_of(request: HttpRequest, rows: QuerySet | range) -> Page:
    return Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))


def project_page(request: HttpRequest, template: str, project: Project, **context: object) -> HttpResponse:
    is_lead = access.is_lead(request.user, project)
    unanswered = questions.questions_in(project).filter(answer="").count() if is_lead else 0
    return render(
        request,
        f"projects/{template}.html",
        {"project": project, "is_lead": is_lead, "unanswered": unanswered, **context},
    )


def live_page(request: HttpRequest, template: str, project: Project, kind: str = "", **context: object) -> HttpResponse:
    """A page that polls while it is open. It is sent again only when its jobs have moved."""
    shown = status.jobs_to_show(project, kind)
    no_worker = any(job.is_active for job in shown) and not jobs.worker_is_alive()
    facts = (
        [(job.pk, job.state, job.stage, job.done) for job in shown],
        no_worker,
        project.knowledge,
        project.glossary,
    )
    stamp = hashlib.sha256(repr(facts).encode()).hexdigest()[:12]
    if request.GET.get("stamp") == stamp:
        return HttpResponse(status=204)
    return project_page(request, template, project, jobs=shown, no_worker=no_worker, stamp=stamp, **context)
