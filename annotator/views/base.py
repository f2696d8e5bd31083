import hashlib
from typing import Any, cast

from django.contrib.auth.models import User
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from rest_framework.serializers import Serializer

from annotator.models import Job, Project, Role
from annotator.services import access
from annotator.services.jobs import workers
from annotator.services.layers import questions
from edl_core.errors import EdlError

PAGE_SIZE = 50


def user_of(request: HttpRequest) -> User:
    """The login middleware lets nobody else through."""
    return cast(User, request.user)


def posted(shape: type[Serializer], request: HttpRequest, **lists: list[str]) -> dict[str, Any]:
    """The values of a form that has no place of its own for errors."""
    data = QueryDict(mutable=True)
    data.update(request.POST)
    data.update(request.FILES)  # type: ignore[arg-type]
    for name, values in lists.items():
        data.setlist(name, values)
    given = shape(data=data)
    if not given.is_valid():
        field, errors = next(iter(given.errors.items()))
        first = next(iter(errors.values()))[0] if isinstance(errors, dict) else errors[0]
        raise EdlError(f"{field.replace('_', ' ').capitalize()}: {first}")
    return dict(given.validated_data)


def asked(shape: type[Serializer], request: HttpRequest) -> dict[str, Any]:
    """A page's filters. One that makes no sense is left at its default."""
    (whole := shape(data=request.GET)).is_valid()
    given = shape(data={name: value for name, value in request.GET.items() if value and name not in whole.errors})
    given.is_valid()
    return dict(given.validated_data)


def number(request: HttpRequest, name: str) -> int:
    """The id that a button carries; 0 if it was not pressed."""
    given = request.POST.get(name, "")
    return int(given) if given.isascii() and given.isdigit() and len(given) < 19 else 0


def page_of(request: HttpRequest, rows: Any, size: int = PAGE_SIZE) -> Page:
    return Paginator(rows, size).get_page(request.GET.get("page"))


def project_page(request: HttpRequest, template: str, project: Project, **context: object) -> HttpResponse:
    role = access.role_in(request.user, project.pk)
    sees_all = role in access.at_least(Role.ADJUDICATOR)
    unanswered = questions.questions_in(project).filter(answer="").count() if sees_all else 0
    told = {"project": project, "is_lead": role == Role.LEAD, "sees_all": sees_all, "unanswered": unanswered}
    return render(request, f"projects/{template}.html", told | {"tab_name": template} | context)


def live_page(
    request: HttpRequest, template: str, project: Project, shown: list[Job], *watched: object, **context: object
) -> HttpResponse:
    """A page that polls while it is open. It is sent again only when its jobs, or what is `watched`, have moved."""
    no_worker = workers.lack_a_worker(job.kind for job in shown if job.is_active)
    facts = [(job.pk, job.state, job.stage, job.done) for job in shown], no_worker, watched
    stamp = hashlib.sha256(repr(facts).encode()).hexdigest()[:12]
    if request.GET.get("stamp") == stamp:
        return HttpResponse(status=204)
    return project_page(request, template, project, jobs=shown, no_worker=no_worker, stamp=stamp, **context)


def go_back(request: HttpRequest) -> HttpResponse:
    back = request.headers.get("Referer", "")
    return redirect(back if url_has_allowed_host_and_scheme(back, {request.get_host()}) else "home")
