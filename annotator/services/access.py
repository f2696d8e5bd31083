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


def at_least(role: str) -> list[str]:
    return Role.values[Role.values.index(role) :]


def projects_of(user: Person, role: str = Role.ANNOTATOR) -> QuerySet[Project]:
    return Project.objects.filter(memberships__user=user.pk, memberships__role__in=at_least(role))


def documents_of(user: Person, role: str = Role.ANNOTATOR) -> QuerySet[Document]:
    """Those of the projects in which they have that role, or a higher one."""
    return Document.objects.filter(project__memberships__user=user.pk, project__memberships__role__in=at_least(role))


def role_in(user: Person, project_id: int | None) -> str | None:
    return Membership.objects.filter(user=user.pk, project=project_id).values_list("role", flat=True).first()


def sees_all(user: Person, project: Project) -> bool:
    """Whether they may see other people's work."""
    return role_in(user, project.pk) in at_least(Role.ADJUDICATOR)


def check(user: Person, project_id: int | None, role: str = Role.ANNOTATOR) -> None:
    their_role = role_in(user, project_id)
    if their_role is None:
        raise Http404
    if their_role not in at_least(role):
        who = "a lead" if role == Role.LEAD else "a lead or an adjudicator"
        raise PermissionDenied(f"Only {who} of this project can do that.")


def get_project(user: Person, pk: int, role: str = Role.ANNOTATOR) -> Project:
    return get_row(Project, user, pk, role)


def get_row(model: type[M], user: Person, pk: int, role: str = Role.ANNOTATOR) -> M:
    """A project, or a row of any model that has one."""
    if model is Project:
        row = get_object_or_404(model, pk=pk)
        check(user, pk, role)
        return row
    row = get_object_or_404(model._default_manager.select_related("project"), pk=pk)
    check(user, row.serializable_value("project"), role)
    return row


def get_layer(user: Person, document: Document, name: str | None = None) -> Layer | None:
    """The person's own layer, if they have one. An annotator may ask for no other."""
    if name is not None:
        check(user, document.project_id, Role.ADJUDICATOR)
    return document.layers.filter(name=(name or user.username).replace("\0", "")).first()
