"""Reading several tables as they were at one moment, while people go on writing."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

BEGIN = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}


@contextmanager
def one_moment() -> Iterator[None]:
    """The queries inside all see the same state. It takes no lock, and is only for reading.

    Inside a transaction it adds nothing: that has a lock already (see locks.py).
    """
    if connection.in_atomic_block:
        yield
        return
    # `transaction.atomic` would take SQLite's write lock.
    with connection.cursor() as cursor:
        cursor.execute(BEGIN[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("COMMIT")
