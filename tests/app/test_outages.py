"""Which errors are outages, and what people are told of them."""

import errno
import sqlite3
import uuid
from contextlib import closing, contextmanager

import pytest
from django.db import OperationalError, connection
from psycopg.errors import DiskFull, TooManyConnections

from annotator.services import outages
from tests.app.steps import add_text, edit, slots

DISK_IS_FULL = "disk is full"
UNREACHABLE = "cannot reach its database or its data folder"


def from_driver(driver_error):
    """As Django raises it."""
    error = OperationalError(*driver_error.args)
    error.__cause__ = driver_error
    return error


def test_a_full_sqlite_database_is_a_full_disk(tmp_path):
    with closing(sqlite3.connect(tmp_path / "small.sqlite3")) as database:
        database.execute("PRAGMA max_page_count = 1")
        with pytest.raises(sqlite3.OperationalError) as raised:
            database.execute("CREATE TABLE too_much (text)")
    assert DISK_IS_FULL in outages.explain(from_driver(raised.value))


@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "Kein Platz"), from_driver(DiskFull("Kein Platz"))])
def test_a_full_disk_is_known_in_any_language(error):
    assert DISK_IS_FULL in outages.explain(error)


def test_the_word_full_in_a_message_is_no_full_disk():
    error = from_driver(TooManyConnections('too many connections for role "fuller"'))
    assert UNREACHABLE in outages.explain(error)


def test_a_data_folder_that_is_gone_is_an_outage(settings):
    with pytest.raises(OSError) as raised:
        (settings.DATA_FOLDER / "unmounted" / "export.zip").read_bytes()
    assert UNREACHABLE in outages.explain(raised.value)


@pytest.mark.parametrize(
    "error", [ConnectionResetError(errno.ECONNRESET, "Reset"), FileNotFoundError(errno.ENOENT, "Missing", "/elsewhere")]
)
def test_any_other_os_error_is_not_called_an_outage(error):
    assert not outages.is_outage(error)


@contextmanager
def database_that_cannot_grow():
    """SQLite fails as it does on a full disk. PostgreSQL has no such limit, so a trigger raises its error."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            (limit,) = cursor.execute("PRAGMA max_page_count").fetchone()
            cursor.execute("VACUUM")  # free pages would leave room
            cursor.execute("PRAGMA max_page_count = 1")  # the limit never goes below the present size
            make_room = f"PRAGMA max_page_count = {limit}"
        else:
            cursor.execute(
                "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';"
                "CREATE TRIGGER refuse BEFORE INSERT ON annotator_edit EXECUTE FUNCTION refuse()"
            )
            make_room = "DROP FUNCTION refuse CASCADE"
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute(make_room)


@pytest.mark.django_db(transaction=True)
def test_a_save_on_a_full_disk_is_refused_whole_and_works_when_there_is_room(api, project, lead):
    name_count = 150  # more than fit in what is left of a table's last page
    document = add_text(project, "Ali " * name_count)
    edit(lead, document, ("question:0", "Who?"))
    changes = [{"slot": f"span:{4 * i}-{4 * i + 3}", "after": {"type": "PER"}} for i in range(name_count)]
    body = {"edits": [{"id": uuid.uuid4().hex, "document": document.pk, "changes": changes}]}

    with database_that_cannot_grow():
        refused = api.post("/api/edits/", body, format="json")
    assert refused.status_code == 503
    assert DISK_IS_FULL in refused.data["detail"]
    assert slots(lead, document) == {"question:0": "Who?"}

    saved = api.post("/api/edits/", body, format="json")
    assert saved.data["results"][0]["status"] == "saved"
    assert len(slots(lead, document)) == name_count + 1
