"""Changing a project's types while they are in use."""

import pytest
from django.urls import reverse

from annotator.services.projects import projects
from edl_core.errors import EdlError
from tests.app.steps import (
    add_text,
    exported,
    mark,
    names_in,
)


def test_a_type_in_use_is_renamed_or_merged_and_late_edits_follow(client, project, lead, asha):
    mark(asha, document := add_text(project, "Ali, Kili na Pemba."), ("Ali", "PER"), ("Kili", "FAC"))
    client.force_login(lead)
    rows = {
        "old": [*project.types, ""],
        "new": ["PERSON", "", "GPE", "LOC", "LOC", "DATE"],
        "key": ["P", "2", "3", "4", "5", ""],
    }
    client.post(reverse("save-types", args=[project.pk]), rows)
    project.refresh_from_db()
    assert project.keys == {"PERSON": "P", "GPE": "3", "LOC": "4", "DATE": "1"}
    mark(asha, document, ("Pemba", "FAC"), done=[])
    assert names_in(exported(project)) == [("Ali", "PERSON"), ("Kili", "LOC"), ("Pemba", "LOC")]
    with pytest.raises(EdlError, match="key of its own"):
        projects.update_project(project, chosen_keys={"GPE": "X"})
