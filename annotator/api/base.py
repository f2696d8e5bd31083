from typing import Any, cast

from django.contrib.auth.models import User
from django.db.models import QuerySet
from rest_framework import serializers, views
from rest_framework.pagination import LimitOffsetPagination
from rest_framework.request import Request
from rest_framework.response import Response

from edl_core.errors import EdlError


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, EdlError):
        return Response({"detail": str(error)}, status=400)
    return views.exception_handler(error, context)


def user_of(request: Request) -> User:
    """Every endpoint requires one."""
    return cast(User, request.user)


def checked(serializer: type[serializers.Serializer], data: object, partial: bool = False) -> dict[str, Any]:
    given = serializer(data=data, partial=partial)
    given.is_valid(raise_exception=True)
    return dict(given.validated_data)


class _Pages(LimitOffsetPagination):
    default_limit, max_limit = 100, 1000


def page_of(request: Request, rows: QuerySet, serializer: type[serializers.Serializer]) -> Response:
    pages = _Pages()
    page = pages.paginate_queryset(rows, request)
    return pages.get_paginated_response(serializer(page, many=True).data)
