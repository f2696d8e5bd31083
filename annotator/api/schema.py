"""What the OpenAPI schema says of every call, besides what drf-spectacular infers from the views."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from rest_framework.mixins import ListModelMixin

from annotator.api import type_schemas  # noqa: F401 (importing it registers its extension)
from annotator.api.pagination import PageQuery
from annotator.api.permissions import ANY_ACCOUNT, role_needed
from annotator.services import access

ERROR_STATUSES = ("400", "401", "403", "404")


class ApiSchema(AutoSchema):
    """A call is described by its method's docstring or, if that has none, by its view's."""

    def get_summary(self) -> str:
        """The docstring's first line, as plain text, since a summary is not read as Markdown."""
        first_line = super().get_description().partition("\n")[0]
        return first_line.removesuffix(".").replace("`", "")

    def get_description(self) -> str:  # type: ignore[override]
        """The rest of the docstring, and who may make the call."""
        details = super().get_description().partition("\n")[2]
        description = " ".join(details.split())
        role = role_needed(self.view, self.method)
        if role is not None and role != ANY_ACCOUNT:
            description += f" For: {', '.join(access.at_least(role))}."
        return description.strip()

    def get_tags(self) -> list[str]:
        """The calls are grouped by the module that they are in."""
        return [type(self.view).__module__.rpartition(".")[2]]

    def get_override_parameters(self) -> list[Any]:
        """DRF's description of `limit` and `offset` leaves out their bounds."""
        if self.method == "GET" and isinstance(self.view, ListModelMixin):
            return [PageQuery]
        return []

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation is not None:
            for status in ERROR_STATUSES:
                body = {"schema": {"type": "object", "additionalProperties": {}}}
                operation["responses"][status] = {"content": {"application/json": body}, "description": ""}
        return operation
