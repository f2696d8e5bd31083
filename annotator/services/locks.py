"""One lock for each project, which a transaction takes before it reads or writes anything of that project's.

Edits share it, and then lock their documents in the order of their ids. Every other writer holds it alone, so a
rename, a merge or a deletion sees no edit half made, and no two writers can wait for each other.
On SQLite there is nothing to take: a transaction has the only write lock from its start.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def changing(project_id: int | None) -> Iterator[None]:
    """A transaction in which nobody else writes to the project. Whatever was read before it may be out of date."""
    with _locked("pg_advisory_xact_lock", project_id):
        yield


@contextmanager
def editing(project_id: int) -> Iterator[None]:
    """A transaction that runs beside other edits, and beside nothing else. Never call `changing` inside it."""
    with _locked("pg_advisory_xact_lock_shared", project_id):
        yield


@contextmanager
def _locked(lock_function: str, project_id: int | None) -> Iterator[None]:
    # PostgreSQL grants advisory locks in turn. With row locks, a stream of edits could keep a rename waiting for ever.
    with transaction.atomic():
        if connection.vendor == "postgresql" and project_id is not None:
            with connection.cursor() as cursor:
                cursor.execute(f"SELECT {lock_function}(%s)", [project_id])
        yield
