"""What people are told when the database or the data folder fails a request."""

import logging

from django.db import InterfaceError, OperationalError

FAULTS = (OperationalError, InterfaceError, OSError)
logger = logging.getLogger(__name__)


def explain(error: Exception) -> str:
    """The details go only to the log."""
    logger.error("A request failed: %s", error)
    if "full" in str(error) or "No space" in str(error):
        return (
            "The server’s disk is full. Nothing that was saved is lost. Ask whoever runs the server to free some space."
        )
    return "The server cannot reach its database or its data folder just now. Nothing that was saved is lost."
