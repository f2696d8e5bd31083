"""People join by links that work once. There is no default password, and no mail server is needed."""

import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from rest_framework.authtoken.models import Token

from annotator.models import Invitation, Layer, Membership, Project, Role
from edl_core.errors import EdlError

INVITATION_LIFE = timedelta(days=14)


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(Q(project=None) | Q(created_at__gt=timezone.now() - INVITATION_LIFE))


def invite(project: Project | None, role: str) -> Invitation:
    return Invitation.objects.create(token=secrets.token_urlsafe(24), project=project, role=role)


def withdraw(project: Project, invitation_id: int) -> None:
    project.invitations.filter(pk=invitation_id).delete()


def first_lead_invitation() -> Invitation | None:
    """The link for the first account, while there is none."""
    if User.objects.exists():
        return None
    return Invitation.objects.filter(project=None).first() or invite(None, Role.LEAD)


@transaction.atomic
def accept(invitation: Invitation, user: User) -> None:
    """Use an invitation up. `user` may be new and not yet saved."""
    if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise EdlError("This link has already been used. Ask for a new one.")
    # Staff status opens the admin and lets a person start projects. It shows nobody else's.
    user.is_staff = user.is_staff or invitation.role == Role.LEAD
    user.save()
    if invitation.project:
        member, _ = Membership.objects.get_or_create(
            project=invitation.project, user=user, defaults={"role": invitation.role}
        )
        if invitation.role == Role.LEAD:
            Membership.objects.filter(pk=member.pk).update(role=Role.LEAD)


@transaction.atomic
def remove_member(project: Project, user_id: int) -> None:
    """Their work stays in the project, and what they left unfinished goes back to the queue."""
    Project.objects.select_for_update().get(pk=project.pk)
    project.memberships.filter(user=user_id).delete()
    if not project.memberships.filter(role=Role.LEAD).exists():
        raise EdlError("A project needs a lead. Invite another before you leave.")
    in_hand = Layer.objects.filter(Q(finished_at__isnull=False) | Q(user__memberships__project=project))
    project.documents.filter(layers__user=user_id).exclude(layers__in=in_hand).update(is_taken=False)


@transaction.atomic
def new_api_token(user: User) -> str:
    """Replaces the person's earlier token."""
    Token.objects.filter(user=user).delete()
    return Token.objects.create(user=user).key
