"""Members, invitations and password resets."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request

from annotator.api import shapes
from annotator.api.base import operation, user_of
from annotator.models import Membership, Project
from annotator.serializers import inputs
from annotator.services.team import accounts, members


@operation("GET projects/<int:pk>/members/", takes=inputs.Query, gives=shapes.MemberData, is_list=True)
def list_members(request: Request, project: Project, q: str) -> Any:
    """Who is in it"""
    return members.listing(project, q)


@operation("PUT projects/<int:pk>/members/", takes=inputs.MemberRole, gives=shapes.MemberData)
def set_role(request: Request, project: Project, username: str, role: str) -> Membership:
    """Change a member's role"""
    return members.set_role(project, username, role)


@operation("DELETE projects/<int:pk>/members/", takes=inputs.Member)
def remove_member(request: Request, project: Project, username: str) -> None:
    """Remove a member, and keep their work"""
    members.remove(project, username)


@operation("POST projects/<int:pk>/invitations/", takes=inputs.NewInvitation, gives=OpenApiTypes.OBJECT, status=201)
def invite(request: Request, project: Project, role: str) -> dict[str, str]:
    """Make a `link` with which one person joins"""
    return {"link": request.build_absolute_uri(accounts.invite(project, role).get_absolute_url())}


@operation("POST projects/<int:pk>/resets/", takes=inputs.Member, gives=OpenApiTypes.OBJECT, status=201)
def offer_reset(request: Request, project: Project, username: str) -> dict[str, str]:
    """Make a `link` with which a member chooses a new password"""
    reset = accounts.offer_reset(user_of(request), members.member(project, username).user)
    return {"link": request.build_absolute_uri(reset.get_absolute_url())}


@operation("POST projects/<int:pk>/hand-over/", takes=inputs.HandOver, gives=OpenApiTypes.OBJECT)
def hand_over(request: Request, project: Project, name: str, username: str) -> dict[str, int]:
    """Make imported work a member's own

    It gives how many `documents` became theirs, and how many are `left`, because they have work of their own there.
    """
    handed_over = members.hand_over(project, name, username)
    return {"documents": handed_over, "left": members.count_documents(project, name)}
