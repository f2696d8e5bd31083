"""Members, invitations and password resets."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import status
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.base import ProjectView, no_content
from annotator.models import Membership, Role
from annotator.serializers.common import SearchQuery
from annotator.serializers.team import (
    HandedOverSerializer,
    HandOverSerializer,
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


class InvitationList(ProjectView):
    roles = {"POST": Role.LEAD}
    serializer_class = OneTimeLinkSerializer

    @extend_schema(operation_id="invite", request=NewInvitationSerializer, responses={201: OneTimeLinkSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Make a `link` with which one person joins."""
        body = self.validated_body(NewInvitationSerializer)
        invitation = accounts.invite(self.project, body["role"])
        return Response(self.get_serializer(invitation).data, status=status.HTTP_201_CREATED)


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
