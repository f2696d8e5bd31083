"""Fetches a row and checks who is asking, in one step. An outsider cannot tell a project from none."""

from typing import TypeVar

from django.contrib.auth.models import AnonymousUser, User
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from annotator.models import Document, Layer, Membership, Project, Role

Person = User | AnonymousUser
M = TypeVar("M", bound=Model)


def projects_of(user: Person, lead: bool = False) -> QuerySet[Project]:
    roles = [Role.LEAD] if lead else Role.values
    return Project.objects.filter(memberships__user=user.pk, memberships__role__in=roles)


def is_lead(user: Person, project: Project) -> bool:
    return projects_of(user, lead=True).filter(pk=project.pk).exists()


def check(user: Person, project_id: int, lead: bool = False) -> None:
    role = Membership.objects.filter(user=user.pk, project=project_id).values_list("role", flat=True).first()
    if role is None:
        raise Http404
    if lead and role != Role.LEAD:
        raise PermissionDenied("Only a lead of this project can do that.")


def get_project(user: Person, pk: int, lead: bool = False) -> Project:
    check(user, pk, lead)
    return get_object_or_404(Project, pk=pk)


def get_row(model: type[M], user: Person, pk: int, lead: bool = False) -> M:
    """A row of any model that has a `project`."""
    row = get_object_or_404(model._default_manager.select_related("project"), pk=pk)
    check(user, row.serializable_value("project"), lead)
    return row


def get_document(user: Person, pk: int) -> Document:
    return get_row(Document, user, pk)


def get_layer(user: Person, document: Document, username: str | None = None) -> Layer | None:
    """The person's own layer, if they have one. Only a lead may ask for somebody else's."""
    if username is None:
        return document.layers.filter(user=user.pk).first()
    check(user, document.project_id, lead=True)
    return get_object_or_404(document.layers, user__username=username.replace("\0", ""))
