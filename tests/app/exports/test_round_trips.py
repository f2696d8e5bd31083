"""What was exported can be imported again."""

import json

import pytest

from annotator.services.exports import exports
from annotator.services.projects import projects
from edl_core.formats import WRITERS
from tests.app.steps import (
    add_text,
    edit,
    exported,
    mark,
    upload,
)


def test_an_export_imported_again_loses_nothing(project, asha, lead):
    document = add_text(project, "Bank of Nepal 😀 na Ali.\r\nJuma.\nAsha.")
    bank = {"type": "ORG", "link": "NIL", "translation": "The bank", "mention_type": "NOM"}
    changes = [("span:0-13", bank), ("span:8-13", {"type": "GPE", "link": "G1282988"}), ("span:19-22", "rejected")]
    edit(asha, document, *changes, ("sentence:0", "done"), ("sentence:1", "skipped"))
    (first,) = exported(project)
    other = projects.create_project(lead, "eng", name="Copy")
    upload(other, "a.jsonl", json.dumps(first))
    (second,) = exported(other)
    assert second == first


@pytest.mark.parametrize("format", sorted(WRITERS.keys() - {"names", "tac"}))
def test_every_export_can_be_imported_again(project, lead, format):
    mark(lead, add_text(project, "😀 Abu  Ali yuko.\r\nزار علي مصر"), ("Abu  Ali", "PER"), ("علي", "PER"))
    exported(project, format)
    other, export = projects.create_project(lead, "swa", name="Copy"), project.exports.get()
    upload(other, exports.download_name(export), export.path.read_bytes())
    assert exported(other, "conll") == exported(project, "conll")
