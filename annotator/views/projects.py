from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from annotator.models import Job, Role
from annotator.serializers import inputs
from annotator.services import access, locks
from annotator.services.imports import archive_projects, uploads
from annotator.services.imports.sample import open_sample
from annotator.services.jobs import runs
from annotator.services.maintenance import deletion, stakes
from annotator.services.projects import mention_types, projects
from annotator.services.review import stats
from annotator.services.schedule import status
from annotator.views.base import asked, go_back, live_page, page_of, posted, project_page, user_of
from annotator.views.forms import NewProjectForm, SettingsForm, confirmed_edit
from edl_core.errors import EdlError
from edl_core.text.languages import common_language_names


def home(request: HttpRequest) -> HttpResponse:
    wanted = asked(inputs.Query, request)
    page = page_of(request, access.projects_of(request.user).filter(name__icontains=wanted["q"]), 24)
    return render(request, "projects/home.html", {"page": page, **wanted})


def new(request: HttpRequest) -> HttpResponse:
    if not request.user.is_staff:
        raise PermissionDenied("Only a lead can start a project.")
    if "file" in request.FILES:
        return redirect(archive_projects.create_from_archive(user_of(request), **posted(inputs.Archive, request)))
    form = NewProjectForm(request.POST or None)
    if form.is_valid():
        try:
            return redirect(projects.create_once(user_of(request), **form.cleaned_data))
        except EdlError as error:
            form.add_error(None, str(error))
    return render(request, "projects/new.html", {"form": form, "languages": common_language_names()})


@require_POST
def sample(request: HttpRequest) -> HttpResponse:
    return redirect(open_sample(user_of(request)))


def overview(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk)
    summary, shown = stats.summary_of(project), status.jobs_to_show(project)
    # The template calls the functions, so that a poll with nothing new costs no counting.
    return live_page(
        request,
        "overview",
        project,
        shown,
        project.suggestions_version,
        summary["totals"],
        totals=summary["totals"],
        has_documents=project.documents.exists,
        to_annotate=lambda: stats.to_annotate(project),
        glosses=lambda: sum(project.uploads.filter(entry_count__gt=0).values_list("entry_count", flat=True)),
        previewed=uploads.listing(project)
        .filter(is_imported=False)
        .exclude(pk__in=[j.params.get("upload", 0) for j in shown]),
        archive=lambda: uploads.unrestored_archive(project),
        engine=lambda: status.engine_status(project, bool(project.glossary)),
    )


def edit(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.LEAD)
    form = SettingsForm(request.POST or None, initial=vars(project))
    if form.is_valid():
        try:
            projects.update_project(project, **form.cleaned_data)
        except EdlError as error:
            form.add_error(None, str(error))
            project.refresh_from_db()
        else:
            messages.success(request, "Saved.")
            return redirect("settings", pk)
    return project_page(request, "settings", project, form=form, free_keys=mention_types.KEYS)


@require_POST
def edit_types(request: HttpRequest, pk: int) -> HttpResponse:
    """Each row has a type as it was, its name now, and its key. An empty name removes it."""
    project, given = access.get_project(request.user, pk, Role.LEAD), posted(inputs.TypeRows, request)
    rows = list(zip(given["old"], given["new"], given["key"], strict=False))
    renamed = {old: new for old, new, _ in rows if old and new and old != new}
    if renamed.keys() & renamed.values():
        raise EdlError("Rename one of those types at a time, since a new name is also an old one.")
    with locks.changing(project.pk):
        project.refresh_from_db()
        if {old for old, _, _ in rows} - {""} != set(project.types):
            raise EdlError("The types have changed meanwhile. Look again.")
        for old, name in renamed.items():
            mention_types.rename(project, old, name)
        keys = {new: key for old, new, key in sorted(rows, key=lambda row: row[0] == row[1]) if new}
        projects.update_project(project, types=[new for _, new, _ in rows if new], chosen_keys=keys)
    messages.success(request, "Saved. Open rooms show the change within seconds.")
    return redirect("settings", pk)


def delete(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.LEAD)
    if request.method == "POST":
        if request.POST.get("name", "").strip() != project.name.strip():
            raise EdlError("Nothing was deleted: that is not the project's name.")
        try:
            deletion.delete_project(project, last_edit=confirmed_edit(request))
        except deletion.NewWork as reason:
            messages.warning(request, f"Nothing was deleted. {reason} This is what would go now.")
        else:
            messages.success(request, f"{project} is deleted.")
            return redirect("home")
    last_edit, at_stake = stakes.last_edit(project.pk), deletion.at_stake(project)
    return project_page(
        request, "delete", project, doomed=project, at_stake=at_stake, last_edit=last_edit, tab_name="settings"
    )


@require_POST
def cancel_job(request: HttpRequest, pk: int) -> HttpResponse:
    runs.cancel(access.get_row(Job, request.user, pk, Role.LEAD))
    return go_back(request)
