"""The list of a person's projects, and the ways to start one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from annotator.forms.base import SearchForm, checked
from annotator.forms.projects import ArchiveForm, NewProjectForm
from annotator.services import access
from annotator.services.imports import archive_projects, sample
from annotator.services.projects import projects
from annotator.views.base import page_of, user_of
from edl_core.errors import EdlError
from edl_core.text.languages import common_language_names

PROJECTS_PER_PAGE = 24


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    query = SearchForm(request.GET).values()["q"]
    matching = access.projects_of(request.user).filter(name__icontains=query)
    context = {"page": page_of(request, matching, PROJECTS_PER_PAGE), "page_address": request.path, "q": query}
    return render(request, "projects/home.html", context)


@require_safe
def new_project_page(request: HttpRequest) -> HttpResponse:
    projects.check_may_start(user_of(request))
    return _render_new_project(request, NewProjectForm())


def _render_new_project(request: HttpRequest, form: NewProjectForm) -> HttpResponse:
    return render(request, "projects/new.html", {"form": form, "languages": common_language_names()})


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    projects.check_may_start(user_of(request))
    form = NewProjectForm(request.POST)
    if not form.is_valid():
        return _render_new_project(request, form)
    try:
        project = projects.create_once(user_of(request), **form.cleaned_data)
    except EdlError as refusal:
        form.add_error(None, str(refusal))
        return _render_new_project(request, form)
    return redirect(project)


@require_POST
def restore_archive(request: HttpRequest) -> HttpResponse:
    projects.check_may_start(user_of(request))
    archive = checked(ArchiveForm(request.POST, request.FILES))["file"]
    return redirect(archive_projects.create_from_archive(user_of(request), archive))


@require_POST
def open_sample(request: HttpRequest) -> HttpResponse:
    return redirect(sample.open_sample(user_of(request)))
