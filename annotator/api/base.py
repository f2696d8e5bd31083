"""Each endpoint is declared once: its path, who may call it, what it takes and what it gives.

The path's first part says which row its id names, and that row is fetched through `access`, so none can be left open.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

from django.contrib.auth.models import User
from django.db.models import Model
from django.http import HttpResponseBase
from django.urls import URLPattern, path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers as s
from rest_framework import views
from rest_framework.pagination import LimitOffsetPagination
from rest_framework.parsers import FormParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import models
from annotator.api.parsers import CheckedJSONParser
from annotator.services import access, outages
from edl_core.errors import EdlError

F = TypeVar("F", bound=Callable[..., Any])
Shape = type[s.Serializer]
PARSERS = [CheckedJSONParser, FormParser, MultiPartParser]
ROWS: dict[str, type[Model]] = {
    "projects": models.Project,
    "documents": models.Document,
    "uploads": models.Upload,
    "exports": models.Export,
    "models": models.ModelVersion,
    "jobs": models.Job,
    "findings": models.Finding,
    "questions": models.Question,
    "relinks": models.Relink,
    "scores": models.Score,
}


class Operation(NamedTuple):
    function: Callable[..., Any]
    role: str
    takes: Shape | None
    gives: Any
    status: int
    is_list: bool


class Paging(s.Serializer):
    limit = s.IntegerField(default=100, min_value=1, max_value=1000)
    offset = s.IntegerField(default=0, min_value=0, max_value=10**9)


class Page(NamedTuple):
    """A list whose rows need more work, which is done only for those that are sent."""

    rows: Any
    finish: Callable[[list[Any]], Any]


_operations: defaultdict[str, dict[str, Operation]] = defaultdict(dict)


def operation(
    call: str,
    role: str = models.Role.LEAD,
    takes: Shape | None = None,
    gives: Any = None,
    status: int = 200,
    is_list: bool = False,
) -> Callable[[F], F]:
    """The function gets the request, the row that the path names, if any, and the checked input as keywords."""

    def register(function: F) -> F:
        method, route = call.split()
        _operations[route][method.lower()] = Operation(function, role, takes, gives, status, is_list)
        return function

    return register


def user_of(request: Request) -> User:
    """Every endpoint requires one."""
    return cast(User, request.user)


def _checked(shape: Shape | None, data: Any, is_partial: bool = False) -> dict[str, Any]:
    given = (shape or s.Serializer)(data=data if shape else {}, partial=is_partial)
    given.is_valid(raise_exception=True)
    return dict(given.validated_data)


def _answer(own: Operation, route: str, request: Request, pk: int | None) -> HttpResponseBase:
    row = [] if pk is None else [access.get_row(ROWS[route.partition("/")[0]], request.user, pk, own.role)]
    data = request.query_params.dict() if request.method in ("GET", "DELETE") else request.data
    result = own.function(request, *row, **_checked(own.takes, data, request.method == "PATCH"))
    if isinstance(result, HttpResponseBase):
        return result
    if own.is_list:
        _checked(Paging, data)
        rows, finish = result if isinstance(result, Page) else (result, list)
        (pages := LimitOffsetPagination()).default_limit = 100
        return pages.get_paginated_response(
            own.gives(finish(pages.paginate_queryset(rows, request) or []), many=True).data
        )
    if result is None:
        return Response(status=204)
    return Response(own.gives(result).data if isinstance(result, Model) else result, status=own.status)


def _handler(own: Operation, method: str, route: str) -> Callable[..., HttpResponseBase]:
    def handle(view: views.APIView, request: Request, pk: int | None = None) -> HttpResponseBase:
        return _answer(own, route, request, pk)

    name, gives = own.function.__name__, own.gives
    if own.is_list:
        around: dict[str, Any] = {
            "count": s.IntegerField(),
            "next": s.CharField(allow_null=True),
            "previous": s.CharField(allow_null=True),
        }
        gives = inline_serializer(f"{name.title().replace('_', '')}Page", {**around, "results": gives(many=True)})
    in_query, summary, _, rest = method in ("get", "delete"), *(own.function.__doc__ or "").strip().partition("\n")
    who = f"For: {', '.join(access.at_least(own.role))}." if "<" in route else ""
    return extend_schema(
        operation_id=name,
        summary=summary,
        description=f"{' '.join(rest.split())} {who}".strip(),
        tags=[own.function.__module__.rpartition(".")[2]],
        parameters=[shape for shape in (in_query and own.takes, own.is_list and Paging) if shape],
        request=None if in_query else own.takes,
        responses={own.status if gives else 204: gives, **dict.fromkeys([400, 401, 403, 404], OpenApiTypes.OBJECT)},
    )(handle)


def urls() -> list[URLPattern]:
    patterns = []
    for route, methods in _operations.items():
        handlers = {method: _handler(own, method, route) for method, own in methods.items()}
        view: Any = type("View", (views.APIView,), {**handlers, "parser_classes": PARSERS})
        patterns.append(path(route, view.as_view(), name=next(iter(methods.values())).function.__name__))
    return patterns


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, EdlError):
        return Response({"detail": str(error)}, status=400)
    if isinstance(error, outages.FAULTS):
        return Response({"detail": outages.explain(error)}, status=503)
    return views.exception_handler(error, context)
