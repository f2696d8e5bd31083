"""Giving and ending roles. Staff status opens the admin and lets a person start projects, and follows from leading.

Call these with the project's lock held.
"""

from django.contrib.auth.models import User

from annotator.models import Membership, Project, Role


def give(project: Project, user: User, role: str) -> Membership:
    _lock(user)
    membership, _ = Membership.objects.update_or_create(project=project, user=user, defaults={"role": role})
    if role != Role.LEAD:
        _stop_leading(membership)
    else:
        becomes_staff = User.objects.filter(pk=user.pk, is_staff=False).update(is_staff=True)
        if becomes_staff or user.memberships.filter(made_staff=True).exists():
            membership.made_staff = True
            membership.save(update_fields=["made_staff"])
    user.refresh_from_db(fields=["is_staff"])
    return membership


def end(project: Project, user: User) -> None:
    _lock(user)
    membership = Membership.objects.get(project=project, user=user)
    _stop_leading(membership)
    membership.delete()


def _lock(user: User) -> None:
    """Staff status depends on all of a person's projects, so one project's lock is not enough."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)


def _stop_leading(membership: Membership) -> None:
    if not membership.made_staff:
        return
    membership.made_staff = False
    membership.save(update_fields=["made_staff"])
    still_led = Membership.objects.filter(user=membership.user_id, role=Role.LEAD).exclude(pk=membership.pk)
    if not still_led.update(made_staff=True):
        User.objects.filter(pk=membership.user_id).update(is_staff=False)
