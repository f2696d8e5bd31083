"""Reading several tables as they were at one moment, while people go on writing."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DEFAULT_DB_ALIAS, connections

_BEGIN = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}
_SECOND_ALIAS = "snapshot"


@contextmanager
def one_moment(using: str = DEFAULT_DB_ALIAS) -> Iterator[None]:
    """The queries inside all see the same state. It takes no lock, and is only for reading.

    Inside a transaction it adds nothing: that has a lock already (see locks.py).
    """
    connection = connections[using]
    if connection.in_atomic_block:
        yield
        return
    # `transaction.atomic` would take SQLite's write lock.
    with connection.cursor() as cursor:
        cursor.execute(_BEGIN[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("COMMIT")


@contextmanager
def one_moment_on_second_connection() -> Iterator[str]:
    """For a job that must write its progress while it reads. Yields the alias to give to `QuerySet.using`."""
    if connections[DEFAULT_DB_ALIAS].in_atomic_block:  # another connection would not see this transaction's rows
        yield DEFAULT_DB_ALIAS
        return
    connections[_SECOND_ALIAS] = connections.create_connection(DEFAULT_DB_ALIAS)
    try:
        with one_moment(using=_SECOND_ALIAS):
            yield _SECOND_ALIAS
    finally:
        connections[_SECOND_ALIAS].close()
