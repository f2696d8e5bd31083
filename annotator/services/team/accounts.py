"""People join by links that work once. There is no default password, and no mail server is needed."""

import secrets
from datetime import timedelta

from axes.utils import reset as end_lockout
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from rest_framework.authtoken.models import Token

from annotator.models import Invitation, KnowledgeBase, PasswordReset, Project, Role
from annotator.services import access, locks
from annotator.services.schedule import changes
from annotator.services.team import roles
from edl_core.errors import EdlError

INVITATION_LIFE = timedelta(days=14)
RESET_LIFE = timedelta(days=2)
TOKEN_BYTES = 24


def open_invitations() -> QuerySet[Invitation]:
    """The link for the first account never expires."""
    is_recent = Q(created_at__gt=timezone.now() - INVITATION_LIFE)
    return Invitation.objects.filter(Q(project=None) | is_recent)


def invite(project: Project | None, role: str) -> Invitation:
    with locks.changing(project.pk if project else None):
        return Invitation.objects.create(token=secrets.token_urlsafe(TOKEN_BYTES), project=project, role=role)


def withdraw(project: Project, invitation_id: int) -> None:
    project.invitations.filter(pk=invitation_id).delete()


def first_lead_invitation() -> Invitation | None:
    """The link for the first account, while there is none."""
    if User.objects.exists():
        return None
    return Invitation.objects.filter(project=None).first() or invite(project=None, role=Role.LEAD)


def _use_up(link: QuerySet[Invitation] | QuerySet[PasswordReset]) -> None:
    """Of two requests that use a link at once, only one deletes its row."""
    deleted, _ = link.delete()
    if not deleted:
        raise EdlError("This link has already been used. Ask for a new one.")


def accept(invitation: Invitation, user: User) -> None:
    """Use an invitation up. `user` may be new and not yet saved."""
    with locks.changing(invitation.project_id):
        _use_up(Invitation.objects.filter(pk=invitation.pk))
        if user.pk is None:
            user.save()
        project = invitation.project
        if project is None:  # the first account can always start projects
            user.is_staff = True
            user.save(update_fields=["is_staff"])
        elif access.role_in(user, project.pk) not in access.at_least(invitation.role):
            roles.give(project, user, invitation.role)
            changes.documents_changed(project, project.layers.filter(name=user.username).values("document"))


def _may_reset(lead: User, user: User) -> bool:
    """Whoever has the link can sign in as that person, so it must open nothing that the lead cannot see already."""
    if user.is_staff or not user.memberships.exists():
        return False
    is_in_other_projects = user.memberships.exclude(project__in=access.projects_of(lead, Role.LEAD)).exists()
    owns_kbs = KnowledgeBase.objects.filter(owner=user).exists()
    return not is_in_other_projects and not owns_kbs


@transaction.atomic
def offer_reset(lead: User, user: User) -> PasswordReset:
    if not _may_reset(lead, user):
        raise EdlError(
            f"{user.username} is a lead, or is in a project that you do not lead. "
            f"Ask whoever runs the server to run: chinese-room reset_link {user.username}"
        )
    return new_reset(user, lead)


@transaction.atomic
def new_reset(user: User, lead: User | None = None) -> PasswordReset:
    """It replaces the person's earlier link."""
    PasswordReset.objects.filter(user=user).delete()
    return PasswordReset.objects.create(token=secrets.token_urlsafe(TOKEN_BYTES), user=user, lead=lead)


def open_reset(token: str) -> PasswordReset | None:
    """None if the link is unknown or too old, or if the lead who made it could not make it now."""
    reset = PasswordReset.objects.filter(token=token, created_at__gt=timezone.now() - RESET_LIFE).first()
    if reset and reset.lead and not _may_reset(reset.lead, reset.user):
        return None
    return reset


@transaction.atomic
def use_reset(reset: PasswordReset, password: str) -> None:
    """It ends the person's other logins, their token, and any lockout."""
    _use_up(PasswordReset.objects.filter(pk=reset.pk))
    reset.user.set_password(password)
    reset.user.save(update_fields=["password"])
    end_lockout(username=reset.user.username)


@transaction.atomic
def new_api_token(user: User) -> str:
    """Replaces the person's earlier token."""
    revoke_api_token(user)
    return Token.objects.create(user=user).key


def revoke_api_token(user: User) -> None:
    Token.objects.filter(user=user).delete()


class RevokeOnPasswordChange:
    """Django tells its password validators of every change, be it from a page, the admin or `changepassword`."""

    def validate(self, password: str, user: User | None = None) -> None:
        pass

    def get_help_text(self) -> str:
        return "A new password ends your API token."

    def password_changed(self, password: str, user: User) -> None:
        revoke_api_token(user)
        PasswordReset.objects.filter(user=user).delete()
