"""Every change on the entities page is recorded as what it was, and can be undone."""

import pytest
from django.urls import reverse

from annotator.services.layers import layers
from annotator.services.linking import relinking
from edl_core.errors import EdlError
from tests.app.linking_steps import build_sheet, history_of, linked_names, stored_links, undo
from tests.app.steps import add_text, edit, mark


@pytest.fixture
def document(project):
    return add_text(project, "Mzee Zuberi, Amina na Baraka.")


def test_an_annotators_rename_of_a_shared_cluster_is_recorded_and_undone(project, lead, asha, juma, document):
    for user in (asha, juma):
        mark(user, document, ("Zuberi", "PER", "NIL"))
        layers.finish(user.username, document)
    relinking.rename(project, asha, "NIL1", "The chief")
    (change,) = relinking.history(project, lead)
    assert (change.author, change.label) == ("asha", "Renamed Zuberi (NIL1) to The chief")
    undone = relinking.undo(change, lead)
    assert linked_names(project) == ["Zuberi", "Zuberi"]
    with pytest.raises(EdlError, match="already been undone"):
        relinking.undo(change, lead)
    relinking.undo(undone, lead)
    assert linked_names(project) == ["The chief", "The chief"]


def test_the_history_tells_namesakes_apart_and_counts_what_moved(project, lead, asha, document):
    build_sheet(project, "1,Mombasa,GPE,city", "2,Mombasa,GPE,county")
    mark(asha, document, ("Amina", "GPE", "1"), ("Baraka", "GPE", "1"))
    moved = relinking.move(project, lead, "1", "2")
    assert moved.label == "Moved 2 mentions of Mombasa (city; 1) to Mombasa (county; 2)"
    edit(asha, document, ("span:13-18", {"type": "GPE", "link": "2"}, None))
    assert relinking.undo(moved, lead).label == "Moved 1 mention of Mombasa (county; 2) back to Mombasa (city; 1)"


def test_the_first_of_many_changes_can_be_reached_and_undone(client, project, lead, document):
    mark(lead, document, ("Zuberi", "PER", "NIL"), ("Amina", "PER", "NIL"), ("Baraka", "PER", "NIL"))
    first = relinking.move(project, lead, "NIL1", "NIL2")
    relinking.move(project, lead, "NIL2", "NIL3")
    for number in range(10):
        relinking.rename(project, lead, "NIL3", f"Name {number}")
    client.force_login(lead)
    url = reverse("entities", args=[project.pk])
    assert "changes=2" in client.get(url).text
    undo = reverse("undo-relink", args=[first.pk])
    assert undo in client.get(url, {"changes": 2}).text
    client.post(undo)
    assert stored_links(project) == ["NIL1", "NIL3", "NIL3"]


def test_an_offer_uses_the_name_that_a_person_gave_and_no_can_be_undone(project, lead, document):
    mark(lead, document, ("Mzee Zuberi", "ORG", "NIL"))
    relinking.rename(project, lead, "NIL1", "Farmers Union")
    build_sheet(project, "1,Farmers Union,ORG")
    assert project.clusters.get().offer == "1"
    relinking.decline_offer(project, lead, "NIL1")
    build_sheet(project, "2,Farmers Union,ORG")
    assert project.clusters.get().offer == ""
    offered_again = relinking.undo(relinking.history(project, lead).first(), lead)
    assert project.clusters.get().offer == "2"
    relinking.undo(offered_again, lead)
    assert project.clusters.get().offer == ""


def test_a_cluster_takes_the_name_of_its_trimmed_span_unless_a_person_named_it(project, asha, document):
    def trim():
        name = {"type": "PER", "link": "NIL1"}
        assert edit(asha, document, ("span:0-11", name, None), ("span:5-11", name)).status == "saved"

    mark(asha, document, ("Mzee Zuberi", "PER", "NIL"))
    trim()
    assert linked_names(project) == ["Zuberi"]
    undo(asha, document, history_of(asha, document)[-1])
    assert linked_names(project) == ["Mzee Zuberi"]
    relinking.rename(project, asha, "NIL1", "The chief")
    trim()
    assert linked_names(project) == ["The chief"]
