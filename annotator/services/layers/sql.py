"""Plain SQL, only for the queries that every save makes. Building those in the ORM would double its time."""

from typing import Any, TypeVar

from django.db import connection
from django.db.backends.utils import CursorWrapper
from django.db.models import Model
from django.utils import timezone
from psycopg import Cursor

M = TypeVar("M", bound=Model)


def _cursor() -> CursorWrapper:
    """On PostgreSQL, one that prepares its statements. With Django's own, planning them takes longer than running."""
    if connection.vendor == "sqlite":
        return connection.cursor()
    connection.close_if_health_check_failed()
    connection.ensure_connection()
    return CursorWrapper(Cursor(connection.connection), connection)


def run(sql: str, *values: Any) -> list[tuple[Any, ...]]:
    with _cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchall() if cursor.description else []


def insert(model: type[Model], /, **values: object) -> None:
    """By the columns' names. Each needs its value, in the form that the database takes."""
    columns = ", ".join(f'"{name}"' for name in values)
    placeholders = ", ".join(["%s"] * len(values))
    run(f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({placeholders})", *values.values())


def row(model: type[M], **values: object) -> M:
    """One whose other fields are fetched if they are used."""
    names = [field.attname for field in model._meta.concrete_fields if field.attname in values]
    return model.from_db(connection.alias, names, [values[name] for name in names])


def now() -> object:
    return connection.ops.adapt_datetimefield_value(timezone.now())
