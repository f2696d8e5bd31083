"""One lock for each project, which a transaction takes before it reads or writes anything of that project's.

Edits share it, and then lock their documents in the order of their ids. So does the job that writes a document's
suggestions. Every other writer holds it alone, so a rename, a merge or a deletion sees no edit half made, and no two
writers can wait for each other.
On SQLite there is nothing to take: a transaction has the only write lock from its start.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

# PostgreSQL grants advisory locks in turn. With row locks, a stream of edits could keep a rename waiting for ever.
_LOCK_ALONE = "SELECT pg_advisory_xact_lock(%s)"
_LOCK_SHARED = "SELECT pg_advisory_xact_lock_shared(project_id) FROM annotator_document WHERE id = %s"


@contextmanager
def changing(project_id: int | None) -> Iterator[None]:
    """A transaction in which nobody else writes to the project. Whatever was read before it may be out of date."""
    with transaction.atomic():
        if project_id is not None:
            _take(_LOCK_ALONE, project_id)
        yield


@contextmanager
def editing(document_id: int) -> Iterator[None]:
    """A transaction that runs beside other edits in the document's project, and beside nothing else there.

    Never call `changing` inside it.
    """
    with transaction.atomic():
        _take(_LOCK_SHARED, document_id)
        yield


def _take(query: str, row_id: int) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(query, [row_id])
