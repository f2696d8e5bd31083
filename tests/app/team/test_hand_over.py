"""Imported work becomes a member's own."""

import pytest

from annotator.models import Layer
from annotator.services.layers import layers
from tests import made_up
from tests.app.steps import edit, join, slots, upload_documents

HAND_OVER = {"name": "asha (imported)", "username": "asha"}


@pytest.fixture
def documents(project):
    upload_documents(project, made_up.documents(3, lines=2), person="asha")
    return list(project.documents.order_by("pk"))


def test_an_empty_layer_gives_way_to_the_imported_one(api, project, documents):
    asha = join(project, "asha")
    opened, tried, _ = documents
    imported = layers.snapshot(opened.layers.get())["slots"]
    Layer.objects.create(project=project, document=opened, name="asha")
    edit(asha, tried, ("sentence:0", "done"), ("question:1", "Who?"))
    edit(asha, tried, ("sentence:0", "done", None))
    revision_on_screen = tried.layers.get(name="asha").revision

    answer = api.post(f"/api/projects/{project.pk}/hand-over/", HAND_OVER).data
    assert list(project.layers.values_list("name", flat=True)) == ["asha"] * 3
    assert answer == {"documents": 3, "left": 0}
    assert slots(asha, opened) == imported
    assert slots(asha, tried)["question:1"] == "Who?"
    assert tried.layers.get().revision > revision_on_screen
    assert set(project.documents.values_list("annotator_count", flat=True)) == {1}


def test_work_of_her_own_is_kept_and_the_lead_is_told(client, lead, project, documents):
    asha = join(project, "asha")
    edit(asha, documents[0], ("sentence:0", "done"))
    client.force_login(lead)
    page = client.post(f"/projects/{project.pk}/team/hand-over/", HAND_OVER, follow=True)
    assert "Documents handed over: 2. Not handed over: 1," in page.text
    assert slots(asha, documents[0]) == {"sentence:0": "done"}
