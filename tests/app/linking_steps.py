"""Steps for tests of links. The sheets are model-written."""

import json

from annotator.services.layers import edits, layers
from annotator.services.linking import candidates
from tests.app.steps import edit, slots, upload


def build_sheet(project, *rows, heading="id,name,type,description"):
    job = upload(project, "sheet.csv", "\n".join([heading, *rows]), "kb")
    assert job.state == "done", job.message
    return job


def stored_links(project):
    return list(project.mentions.order_by("layer__document", "start", "layer").values_list("link", flat=True))


def linked_names(project):
    """What each mention is shown to be linked to."""
    project.refresh_from_db()
    about = candidates.describe(project, stored_links(project))
    return [about[link]["name"] if link in about else None for link in stored_links(project)]


def history_of(user, document) -> list[dict]:
    return layers.snapshot(document.layers.get(name=user.username))["history"]


def undo(user, document, entry, **fields) -> edits.Result:
    """As the room does, from an entry of the history."""
    changes = [(change["slot"], change["after"], change["before"]) for change in entry["changes"]]
    return edit(user, document, *changes, action="undo", **fields)


BETTER_KB = [
    {"id": "Q3866", "name": "Dodoma", "type": "GPE", "same_as": ["G160196"]},
    {"id": "Q7", "name": "Zuberi Hamisi", "type": "PER", "description": "mayor"},
    {"id": "Q8", "name": "Kilimo Bank", "type": "ORG"},
]


def build_better_kb(project, **options):
    job = upload(project, "kb.jsonl", "\n".join(map(json.dumps, BETTER_KB)), "kb", **options)
    assert job.state == "done", job.message
    return job


def linked(user, document):
    return [
        value["link"]
        for slot, value in sorted(slots(user, document).items(), key=lambda item: item[0])
        if "span" in slot
    ]
