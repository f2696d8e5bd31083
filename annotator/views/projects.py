from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from annotator.models import Job, Layer, LexiconEntry, Review
from annotator.services import access, exports, jobs, links, projects, status, uploads
from annotator.views.base import live_page, page_of, posted, project_page, user_of
from annotator.views.forms import ExportForm, NewProjectForm, SettingsForm, UploadForm
from annotator.views.middleware import go_back
from edl_core.errors import EdlError
from edl_core.text.languages import common_language_names


def home(request: HttpRequest) -> HttpResponse:
    own = access.projects_of(request.user).annotate(document_count=Count("documents")).order_by("-created_at")
    return render(request, "projects/home.html", {"projects": own})


def new(request: HttpRequest) -> HttpResponse:
    if not request.user.is_staff:
        raise PermissionDenied("Only a lead can start a project.")
    form = NewProjectForm(request.POST or None)
    if form.is_valid():
        try:
            return redirect(projects.create_project(user_of(request), **form.cleaned_data))
        except EdlError as error:
            form.add_error(None, str(error))
    return render(request, "projects/new.html", {"form": form, "languages": common_language_names()})


@require_POST
def sample(request: HttpRequest) -> HttpResponse:
    own = access.projects_of(request.user, lead=True).filter(is_sample=True).first()
    return redirect(own or projects.create_sample(user_of(request)))


def overview(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk)
    finished = Layer.objects.filter(document__project=project).exclude(finished_at=None)
    # The template calls these, so that a poll with nothing new costs no counting.
    counts = {
        "documents": project.documents.count,
        "finished": finished.values("document").distinct().count,
        "sentences": Review.objects.filter(layer__document__project=project, status=Review.Status.DONE).count,
        "names": links.mentions_of(project).count,
        "glosses": LexiconEntry.objects.filter(upload__project=project).count,
    }
    return live_page(
        request,
        "overview",
        project,
        counts=counts,
        engine=lambda: status.engine_status(project, bool(project.glossary)),
    )


def edit(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, lead=True)
    form = SettingsForm(request.POST or None, initial={name: getattr(project, name) for name in projects.EDITABLE})
    if form.is_valid():
        try:
            projects.update_project(project, **form.cleaned_data)
        except EdlError as error:
            form.add_error(None, str(error))
            project.refresh_from_db()
        else:
            messages.success(request, "Saved.")
            return redirect("settings", pk)
    return project_page(request, "settings", project, form=form)


@require_POST
def upload(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, lead=True)
    kind = posted(UploadForm, request)["kind"]
    for file in request.FILES.getlist("files"):
        try:
            uploads.receive(project, user_of(request), kind, file)
        except EdlError as error:
            messages.error(request, str(error))
    return redirect(project)


def export(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, lead=True)
    if request.method == "POST":
        exports.request_export(project, user_of(request), **posted(ExportForm, request))
        return redirect("export", pk)
    return live_page(request, "export", project, Job.Kind.EXPORT, page=page_of(request, project.exports.all()))


@require_POST
def cancel_job(request: HttpRequest, pk: int) -> HttpResponse:
    jobs.cancel(access.get_row(Job, request.user, pk, lead=True))
    return go_back(request)
