"""Who may make each call."""

from typing import Any

from django.http import Http404
from rest_framework.exceptions import NotFound
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request

from annotator.services import access

ANY_ACCOUNT = "any account"
"""Stands for a role in a call whose address names no project's row. The view keeps to what is the caller's."""


def role_needed(view: Any, method: str) -> str | None:
    """The lowest role that the view's `roles` allow for an HTTP method, or None if they name none."""
    if method == "HEAD":
        method = "GET"
    return getattr(view, "roles", {}).get(method)


class HasRole(IsAuthenticated):
    """The API's one permission. An outsider gets 404, and a member whose role is too low gets 403.

    It fetches the row that the address names and leaves it on the view, so a view cannot have the row without the
    check. A method for which the view names no role is closed to everybody.
    """

    def has_permission(self, request: Request, view: Any) -> bool:
        if not super().has_permission(request, view):
            return False
        method = str(request.method)
        role = role_needed(view, method)
        if role is None:
            # DRF answers these two itself, with the list of methods or with 405.
            return method == "OPTIONS" or method not in view.allowed_methods
        if role == ANY_ACCOUNT:
            return True
        try:
            view.row = access.get_row(view.model, request.user, view.kwargs["pk"], role)
        except Http404 as error:
            # DRF would pass Django's words on, and they differ between a missing row and another team's.
            raise NotFound from error
        return True
