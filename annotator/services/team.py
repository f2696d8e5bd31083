"""A project's members and their roles."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.shortcuts import get_object_or_404

from annotator.models import ADJUDICATED, Layer, Membership, Project, Role
from annotator.services import layers, queue
from edl_core.errors import EdlError

IMPORTED = " (imported)"
"""Ends the name of somebody who has no account in the project."""


def member(project: Project, username: str) -> Membership:
    return get_object_or_404(project.memberships.select_related("user"), user__username=username)


def listing(project: Project, q: str = "") -> QuerySet[Membership]:
    return project.memberships.filter(user__username__icontains=q).select_related("user").order_by("user__username")


def usernames(project: Project) -> list[str]:
    return list(project.memberships.order_by("user__username").values_list("user__username", flat=True))


def people_with_work(project: Project) -> list[str]:
    return list(project.layers.exclude(name=ADJUDICATED).order_by("name").values_list("name", flat=True).distinct())


def outsider(name: str) -> str:
    return name if name.endswith(IMPORTED) or name in ("", ADJUDICATED) else name[:150] + IMPORTED


def _keep_a_lead(project: Project) -> None:
    if not project.memberships.filter(role=Role.LEAD).exists():
        raise EdlError("A project needs a lead. Make somebody else one first.")


@transaction.atomic
def set_role(project: Project, username: str, role: str) -> Membership:
    Project.objects.select_for_update().get(pk=project.pk)
    own = member(project, username)
    own.role = role
    own.save()
    _keep_a_lead(project)
    if role == Role.LEAD:
        User.objects.filter(pk=own.user_id).update(is_staff=True)
    return own


@transaction.atomic
def remove(project: Project, username: str) -> None:
    """Their work stays in the project, and what they left unfinished goes back to the queue."""
    Project.objects.select_for_update().get(pk=project.pk)
    member(project, username).delete()
    _keep_a_lead(project)
    queue.recount(project, project.layers.filter(name=username, finished_at=None).values("document"))


@transaction.atomic
def hand_over(project: Project, name: str, username: str) -> int:
    """Make imported work a member's own, in the documents where they have none. Returns how many those are."""
    if not name.endswith(IMPORTED):
        raise EdlError("Only imported work can be handed over.")
    member(project, username)
    own = Layer.objects.filter(document=OuterRef("document"), name=username)
    given = project.layers.filter(~Exists(own), name=name)
    layers.mark_changed(given)
    count = given.update(name=username)
    queue.recount(project, project.layers.filter(name=username).values("document"))
    return count
