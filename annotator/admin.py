"""Leads see only their own projects here. The admin changes nothing itself: its actions call the services."""

from collections.abc import Callable
from typing import Any, cast

from django.contrib import admin, messages
from django.contrib.auth.models import Group, User
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from rest_framework.authtoken.models import TokenProxy

from annotator.models import Document, Job, ModelVersion, Project, Role
from annotator.services import access
from annotator.services.jobs import runs
from annotator.services.schedule import retraining
from annotator.services.training.versions import pin
from edl_core.errors import EdlError
from edl_core.tagging.settings import PRESET_PURPOSES

admin.site.site_header = "Chinese Room admin"
admin.site.site_title = admin.site.site_header
admin.site.index_title = "Your projects"
admin.site.unregister([Group, TokenProxy])


class LeadAdmin(admin.ModelAdmin):
    """A read-only list of the rows of the projects that the user leads."""

    project_field = "project"
    """The lookup that leads from a row to its project."""
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        led_projects = access.projects_of(request.user, Role.LEAD)
        return super().get_queryset(request).filter(**{f"{self.project_field}__in": led_projects})

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def _retrain_action(preset: str) -> Callable[..., None]:
    @admin.action(description=f"Retrain: {preset} ({PRESET_PURPOSES[preset]})")
    def action(model_admin: LeadAdmin, request: HttpRequest, projects: QuerySet[Project]) -> None:
        for project in projects:
            retraining.request_training(project, cast(User, request.user), preset)
            link = reverse("models", args=[project.pk])
            model_admin.message_user(request, format_html('Retraining {}. <a href="{}">Follow it</a>.', project, link))

    action.__name__ = f"retrain_{preset}"
    return action


@admin.register(Project)
class ProjectAdmin(LeadAdmin):
    project_field = "pk"
    list_display = ["name", "language", "live_model", "is_pinned", "created_at"]
    fields = [
        "name",
        "language",
        "genre",
        "types",
        "guidelines",
        "translation_model",
        "live_model",
        "is_pinned",
    ]
    search_fields = ["name"]
    actions = [_retrain_action(preset) for preset in PRESET_PURPOSES]


@admin.register(ModelVersion)
class ModelVersionAdmin(LeadAdmin):
    list_display = ["__str__", "project", "sentences", "held_out_f1", "is_live", "created_at"]
    list_filter = [("project", admin.RelatedOnlyFieldListFilter)]
    list_select_related = ["project"]
    exclude = ["folder_name", "revisions"]
    actions = ["pin"]

    @admin.display(description="Held-out F1")
    def held_out_f1(self, version: ModelVersion) -> str:
        if not version.scores:
            return "too few to score"
        return f"{100 * version.scores['all']['fscore']:.1f}"

    @admin.display(description="Live", boolean=True)
    def is_live(self, version: ModelVersion) -> bool:
        return version.project.live_model_id == version.pk

    @admin.action(description="Make live, and pin")
    def pin(self, request: HttpRequest, versions: QuerySet[ModelVersion]) -> None:
        project_ids = {version.project_id for version in versions}
        if len(project_ids) < len(versions):
            message = "Nothing was changed: a project has one live model, so choose one."
            self.message_user(request, message, level=messages.ERROR)
            return
        for version in versions:
            try:
                pin(version)
            except EdlError as error:
                self.message_user(request, str(error), level=messages.ERROR)
            else:
                self.message_user(request, f"{version} is live in {version.project}.")


@admin.register(Document)
class DocumentAdmin(LeadAdmin):
    list_display = ["name", "project", "lang", "sentence_count", "annotator_count", "is_blind", "is_gold"]
    list_filter = ["is_blind", "is_gold"]
    list_select_related = ["project"]
    search_fields = ["name"]


@admin.register(Job)
class JobAdmin(LeadAdmin):
    list_display = ["__str__", "project", "state", "message", "created_at"]
    list_filter = ["kind", "state"]
    list_select_related = ["project"]
    search_fields = ["subject"]
    exclude = ["token"]
    actions = ["cancel"]

    @admin.action(description="Cancel")
    def cancel(self, request: HttpRequest, jobs: QuerySet[Job]) -> None:
        for job in jobs:
            if runs.cancel(job):
                self.message_user(request, f"“{job}” is cancelled.")
            else:
                self.message_user(request, f"“{job}” had ended already.", level=messages.WARNING)
