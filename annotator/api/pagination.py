"""How lists are sent a page at a time."""

from typing import Any

from rest_framework import serializers
from rest_framework.pagination import LimitOffsetPagination
from rest_framework.request import Request

from annotator.serializers.common import MAX_OFFSET

DEFAULT_PAGE_SIZE = 100
MAX_PAGE_SIZE = 1000


class PageQuery(serializers.Serializer):
    limit = serializers.IntegerField(default=DEFAULT_PAGE_SIZE, min_value=1, max_value=MAX_PAGE_SIZE)
    offset = serializers.IntegerField(default=0, min_value=0, max_value=MAX_OFFSET)


class CheckedPagination(LimitOffsetPagination):
    """Answers 400 to an invalid `limit` or `offset`, where DRF would quietly send some other page."""

    default_limit = DEFAULT_PAGE_SIZE

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any] | None:
        PageQuery(data=request.query_params.dict()).is_valid(raise_exception=True)
        return super().paginate_queryset(queryset, request, view)
