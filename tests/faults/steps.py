"""What goes on while a fault strikes."""

import json
import os
import threading
from contextlib import suppress

import httpx

from edl_core.formats.jsonl import as_record
from tests.client import tagging
from tests.server import wait_for

IS_TEAM = os.environ.get("TEST_SETUP") == "team"
TEXT = "neno " * 400


def jsonl(documents):
    return "\n".join(json.dumps(as_record(document)) for document in documents)


def with_a_document(lead, text=TEXT, **settings):
    project = lead.project(**settings)
    lead.ended(lead.upload(project, "a.txt", text))
    return project, lead.get(f"{project}/documents/")["results"][0]["id"]


def save_all(lead, edits, acknowledged):
    """As the room's outbox does: each edit is sent until the server has it."""
    for edit in edits:

        def is_saved(edit=edit):
            with suppress(httpx.TransportError):
                return lead.request("POST", "edits/", json={"edits": [edit]}).is_success

        wait_for(is_saved)
        acknowledged.append(edit["changes"][0]["slot"])


def saving(lead, document, count=150):
    edits, acknowledged = [tagging(document, 5 * i, 5 * i + 4) for i in range(count)], []
    (thread := threading.Thread(target=save_all, args=(lead, edits, acknowledged))).start()
    wait_for(lambda: len(acknowledged) > 5)
    return thread, acknowledged
