"""Fetches a row and checks who is asking, in one step. An outsider cannot tell a project from none."""

from typing import Any, TypeVar

from django.contrib.auth.models import AnonymousUser, User
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.db.models import Model, QuerySet
from django.http import Http404

from annotator.models import Document, Layer, Project, Role
from annotator.services import repeated

Person = User | AnonymousUser
M = TypeVar("M", bound=Model)

_ROLE = "SELECT role FROM annotator_membership WHERE user_id = %s AND project_id = %s"


def at_least(role: str) -> list[str]:
    return Role.values[Role.values.index(role) :]


def projects_of(user: Person, role: str = Role.ANNOTATOR) -> QuerySet[Project]:
    return Project.objects.filter(memberships__user=user.pk, memberships__role__in=at_least(role))


def role_in(user: Person, project_id: int | None) -> str | None:
    # Every save asks this, and building the query in the ORM would take longer than all of the save's writes.
    with connection.cursor() as cursor:
        cursor.execute(_ROLE, [user.pk, project_id])
        row = cursor.fetchone()
    return row[0] if row else None


def has_role(user: Person, project_id: int | None, role: str) -> bool:
    """That one, or a higher one."""
    return role_in(user, project_id) in at_least(role)


def sees_all(user: Person, project: Project) -> bool:
    """Whether they may see other people's work."""
    return has_role(user, project.pk, Role.ADJUDICATOR)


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
    row: Any = _row_or_404(model, pk)
    if model is Project:
        check(user, pk, role)
        return row
    check(user, row.project_id, role)
    row.project = _row_or_404(Project, row.project_id)
    return row


def _row_or_404(model: type[Model], pk: int) -> Model:
    for row in _rows_with_id(model, pk):
        return row
    raise Http404


@repeated.rows
def _rows_with_id(model: type[Model], pk: int) -> QuerySet[Model]:
    return model._default_manager.filter(pk=pk)


def get_layer(user: Person, document: Document, name: str | None = None) -> Layer | None:
    """The person's own layer, if they have one. An annotator may ask for no other."""
    if name is not None:
        check(user, document.project_id, Role.ADJUDICATOR)
    layers = _layers_named(document.pk, (name or user.username).replace("\0", ""))
    for layer in layers:
        layer.document = document
        return layer
    return None


@repeated.rows
def _layers_named(document_id: int, name: str) -> QuerySet[Layer]:
    return Layer.objects.filter(document=document_id, name=name)
