"""Which errors are outages, and what people are told of them."""

import errno
import sqlite3
from contextlib import closing

import pytest
from django.db import OperationalError
from psycopg.errors import DiskFull, TooManyConnections

from annotator.services import outages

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
