"""For the queries that every poll makes again. The ORM takes longer to build one than the database takes to answer it.

Each decorator takes a function that builds a query from its arguments alone, and gives one that returns the query's
results. Only the SQL is kept, so the results are never out of date. The arguments must be hashable, and not rows.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import Model, QuerySet

KEPT_STATEMENTS = 2000
"""About a dozen for each room that is open."""

Arguments = ParamSpec("Arguments")
M = TypeVar("M", bound=Model)


class _Statement(NamedTuple):
    model: Any
    sql: str
    values: Sequence[Any]


@lru_cache(maxsize=KEPT_STATEMENTS)
def _statement(build: Callable[..., QuerySet[Any, Any]], *args: Hashable, **kwargs: Hashable) -> _Statement | None:
    """None if nothing can match, as with an id that is too large for its column."""
    queryset = build(*args, **kwargs)
    try:
        return _Statement(queryset.model, *queryset.query.sql_with_params())
    except EmptyResultSet:
        return None


def rows(build: Callable[Arguments, QuerySet[M]]) -> Callable[Arguments, list[M]]:
    """For a query of one model's rows, with no `select_related`."""

    def fetch(*args: Any, **kwargs: Any) -> list[M]:
        statement = _statement(build, *args, **kwargs)
        if statement is None:
            return []
        return list(statement.model._default_manager.raw(statement.sql, statement.values))

    return fetch


def values(build: Callable[Arguments, QuerySet[Any, Any]]) -> Callable[Arguments, list[tuple[Any, ...]]]:
    """For a `values_list` of text, numbers and booleans. Times and JSON would come as the database stores them."""

    def fetch(*args: Any, **kwargs: Any) -> list[tuple[Any, ...]]:
        statement = _statement(build, *args, **kwargs)
        if statement is None:
            return []
        with connection.cursor() as cursor:
            cursor.execute(statement.sql, statement.values)
            return cursor.fetchall()

    return fetch
