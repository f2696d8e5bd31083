"""What people are told when the database or the data folder fails a request."""

import errno
import logging
import sqlite3
from pathlib import Path

from django.conf import settings
from django.db import InterfaceError, OperationalError
from psycopg.errors import DiskFull

_DISK_FULL = {errno.ENOSPC, errno.EDQUOT}
_DISK_FAILED = {errno.EIO, errno.EROFS, errno.ESTALE, errno.ENODEV, errno.ENOTCONN}
"""These say that a disk or a mounted folder has failed, even when the error names no file."""

logger = logging.getLogger(__name__)


def is_outage(error: BaseException | None) -> bool:
    """Any other error is a fault in the code or in the request, and is no reason to tell people to wait."""
    if isinstance(error, OperationalError | InterfaceError):
        return True
    if not isinstance(error, OSError):
        return False
    return error.errno in _DISK_FULL or error.errno in _DISK_FAILED or _is_about_data_folder(error)


def _is_about_data_folder(error: OSError) -> bool:
    return isinstance(error.filename, str | Path) and Path(error.filename).is_relative_to(settings.DATA_FOLDER)


def _is_disk_full(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in _DISK_FULL
    driver_error = error.__cause__  # Django raises its database errors from those of the driver
    if isinstance(driver_error, sqlite3.Error):
        return getattr(driver_error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
    return isinstance(driver_error, DiskFull)


def explain(error: BaseException) -> str:
    """The message for the person whose request failed. The details go only to the log."""
    logger.error("A request failed: %s", error)
    if _is_disk_full(error):
        return (
            "The server’s disk is full. Nothing that was saved is lost. Ask whoever runs the server to free some space."
        )
    return "The server cannot reach its database or its data folder just now. Nothing that was saved is lost."
