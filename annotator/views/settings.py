"""The Settings tab: the project's settings and types, and deleting the project."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from annotator.forms.base import checked
from annotator.forms.deletion import DeleteProjectForm
from annotator.forms.projects import SettingsForm, TypesForm
from annotator.models import Project, Role
from annotator.services import access
from annotator.services.maintenance import deletion, stakes
from annotator.services.projects import mention_types, projects, type_changes
from annotator.views.base import render_tab
from edl_core.errors import EdlError


@require_safe
def settings_page(request: HttpRequest, pk: int) -> HttpResponse:
    return _render(request, access.get_project(request.user, pk, Role.LEAD))


def _render(request: HttpRequest, project: Project, **refused: object) -> HttpResponse:
    """`refused` is the form to show again, under its name in the template."""
    if refused:
        project.refresh_from_db()  # the service has left the refused values on it
    context = {
        "form": SettingsForm(instance=project),
        "types_form": TypesForm.of_project(project),
        "free_keys": mention_types.KEYS,
        **refused,
    }
    return render_tab(request, project, "settings", context)


@require_POST
def save(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.LEAD)
    form = SettingsForm(request.POST)
    if not form.is_valid():
        return _render(request, project, form=form)
    try:
        projects.update_project(project, **form.cleaned_data)
    except EdlError as refusal:
        form.add_error(None, str(refusal))
        return _render(request, project, form=form)
    messages.success(request, "Saved.")
    return redirect("settings", pk)


@require_POST
def save_types(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.LEAD)
    form = TypesForm(request.POST)
    try:
        checked(form)
        type_changes.change_types(project, form.cleaned_rows())
    except type_changes.TypesHaveChanged as refusal:
        # Its rows are about types that are gone, so it would only be refused again.
        messages.error(request, str(refusal))
        return redirect("settings", pk)
    except EdlError as refusal:
        messages.error(request, str(refusal))
        return _render(request, project, types_form=form)
    messages.success(request, "Saved. Open rooms show the change within seconds.")
    return redirect("settings", pk)


@require_safe
def delete_page(request: HttpRequest, pk: int) -> HttpResponse:
    return _render_delete(request, access.get_project(request.user, pk, Role.LEAD))


def _render_delete(request: HttpRequest, project: Project, typed_name: str = "") -> HttpResponse:
    # The last edit is read first, so that work which is done during the counting stops the deletion.
    last_edit = stakes.last_edit(project.pk)
    context = {"last_edit": last_edit, "at_stake": deletion.at_stake(project), "typed_name": typed_name}
    return render_tab(request, project, "settings", context, template="delete_project")


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.LEAD)
    confirmed = checked(DeleteProjectForm(request.POST))
    if confirmed["name"] != project.name.strip():
        messages.error(request, "Nothing was deleted: that is not the project's name.")
        return _render_delete(request, project, typed_name=confirmed["name"])
    try:
        deletion.delete_project(project, last_edit=confirmed["last_edit"])
    except deletion.NewWork as reason:
        # The name is asked for again, since there is more to agree to.
        messages.warning(request, f"Nothing was deleted. {reason} This is what would go now.")
        return _render_delete(request, project)
    messages.success(request, f"{project} is deleted.")
    return redirect("home")
