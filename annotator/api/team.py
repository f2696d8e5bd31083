"""Members, invitations and password resets."""

from typing import cast

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import status
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.base import ProjectView, RowView, no_content
from annotator.models import Invitation, Membership, Project, Role
from annotator.serializers.common import SearchQuery
from annotator.serializers.team import (
    HandedOverSerializer,
    HandOverSerializer,
    InvitationSerializer,
    MemberChoiceSerializer,
    MemberRoleSerializer,
    MemberSerializer,
    NewInvitationSerializer,
    OneTimeLinkSerializer,
)
from annotator.services.team import accounts, members


@extend_schema_view(get=extend_schema(operation_id="list_members", parameters=[SearchQuery]))
class MemberList(ProjectView, ListAPIView):
    """List a project's members."""

    roles = {"GET": Role.LEAD, "PUT": Role.LEAD, "DELETE": Role.LEAD}
    serializer_class = MemberSerializer

    def get_queryset(self) -> QuerySet[Membership]:
        query = self.validated_query(SearchQuery)
        return members.listing(self.project, query["q"])

    @extend_schema(operation_id="set_role", request=MemberRoleSerializer)
    def put(self, request: Request, pk: int) -> Response:
        """Change a member's role."""
        body = self.validated_body(MemberRoleSerializer)
        membership = members.set_role(self.project, body["username"], body["role"])
        return Response(MemberSerializer(membership).data)

    @extend_schema(operation_id="remove_member", parameters=[MemberChoiceSerializer])
    def delete(self, request: Request, pk: int) -> Response:
        """Remove a member, and keep their work."""
        query = self.validated_query(MemberChoiceSerializer)
        members.remove(self.project, query["username"])
        return no_content()


class Authors(ProjectView):
    roles = {"GET": Role.LEAD}

    @extend_schema(operation_id="list_authors", responses=list[str])
    def get(self, request: Request, pk: int) -> Response:
        """List the names under which there is work, to export, score or hand over.

        They include former members, and names such as “asha (imported)”.
        """
        return Response(members.people_with_work(self.project))


@extend_schema_view(get=extend_schema(operation_id="list_invitations"))
class InvitationList(ProjectView, ListAPIView):
    """List the invitations that can still be used, the newest first."""

    roles = {"GET": Role.LEAD, "POST": Role.LEAD}
    serializer_class = InvitationSerializer

    def get_queryset(self) -> QuerySet[Invitation]:
        return accounts.open_invitations().filter(project=self.project).order_by("-pk")

    @extend_schema(operation_id="invite", request=NewInvitationSerializer, responses={201: InvitationSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Make a `link` with which one person joins."""
        body = self.validated_body(NewInvitationSerializer)
        invitation = accounts.invite(self.project, body["role"])
        return Response(self.get_serializer(invitation).data, status=status.HTTP_201_CREATED)


class InvitationDetail(RowView[Invitation]):
    model = Invitation
    roles = {"DELETE": Role.LEAD}

    @extend_schema(operation_id="withdraw_invitation", responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Withdraw an invitation, so that its link stops working."""
        # The permission lets through only an invitation that has a project.
        project = cast(Project, self.get_object().project)
        accounts.withdraw(project, pk)
        return no_content()


class PasswordResets(ProjectView):
    roles = {"POST": Role.LEAD}
    serializer_class = OneTimeLinkSerializer

    @extend_schema(operation_id="offer_reset", request=MemberChoiceSerializer, responses={201: OneTimeLinkSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Make a `link` with which a member chooses a new password."""
        body = self.validated_body(MemberChoiceSerializer)
        membership = members.member(self.project, body["username"])
        reset = accounts.offer_reset(self.user, membership.user)
        return Response(self.get_serializer(reset).data, status=status.HTTP_201_CREATED)


class HandOver(ProjectView):
    roles = {"POST": Role.LEAD}

    @extend_schema(operation_id="hand_over", request=HandOverSerializer, responses=HandedOverSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Give imported work to a member, in the documents where they have none."""
        body = self.validated_body(HandOverSerializer)
        handed_over = members.hand_over(self.project, body["name"], body["username"])
        left = members.count_documents(self.project, body["name"])
        return Response({"documents": handed_over, "left": left})
