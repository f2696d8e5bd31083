"""What the API's views share."""

from typing import Any, Generic, TypeVar, cast

from django.contrib.auth.models import User
from django.db.models import Model
from rest_framework import status
from rest_framework.generics import GenericAPIView
from rest_framework.metadata import SimpleMetadata
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer

from annotator.models import Job, Project
from annotator.serializers.jobs import JobSerializer

Row = TypeVar("Row", bound=Model)


class MetadataWithoutFields(SimpleMetadata):
    """DRF's answer to OPTIONS would say that a POST takes the fields of the list. The schema has the right ones."""

    def determine_actions(self, request: Any, view: Any) -> dict[str, Any]:
        return {}


class ApiView(GenericAPIView):
    metadata_class = MetadataWithoutFields
    roles: dict[str, str] = {}
    """The lowest role that may use each HTTP method. `permissions.HasRole` enforces it."""

    @property
    def user(self) -> User:
        """The permission lets no anonymous caller through."""
        return cast(User, self.request.user)

    def validated_query(self, serializer_class: type[BaseSerializer]) -> dict[str, Any]:
        """The address's parameters. An invalid one ends the call with 400."""
        # As a QueryDict, they would be read like an HTML form's fields, where an empty one counts as left out.
        serializer = serializer_class(data=self.request.query_params.dict())
        serializer.is_valid(raise_exception=True)
        return serializer.validated_data

    def validated_body(self, serializer_class: type[BaseSerializer], partial: bool = False) -> dict[str, Any]:
        """The fields of the JSON or the form. An invalid one ends the call with 400."""
        serializer = serializer_class(data=self.request.data, partial=partial)
        serializer.is_valid(raise_exception=True)
        return serializer.validated_data


class RowView(ApiView, Generic[Row]):
    """A view whose address has the id of a project, or of a row that belongs to one."""

    model: type[Row]
    row: Row
    """The one with that id. The permission sets it, once it has checked the caller's role in the project."""

    def get_object(self) -> Row:
        return self.row


class ProjectView(RowView[Project]):
    model = Project

    @property
    def project(self) -> Project:
        return self.row


def job_accepted(job: Job) -> Response:
    return Response(JobSerializer(job).data, status=status.HTTP_202_ACCEPTED)


def no_content() -> Response:
    return Response(status=status.HTTP_204_NO_CONTENT)
