"""Through a change of KB, every id goes on meaning the entity that it meant."""

import json

import pytest
from django.urls import reverse

from annotator.models import Proposal
from annotator.services.kb import knowledge_bases
from annotator.services.layers import layers
from annotator.services.linking import candidates, relinking
from annotator.services.visibility.visibility import Visibility
from edl_core.errors import EdlError
from tests.app.linking_steps import build_sheet, history_of, linked_names, stored_links, undo
from tests.app.steps import add_text, edit, finished, mark, upload

AMINA, BARAKA = "span:0-10", "span:14-24"


@pytest.fixture
def document(project):
    return add_text(project, "Amina Juma na Baraka Ali.")


def person(link):
    return {"type": "PER", "link": link}


def offered(project):
    project.refresh_from_db()
    about = candidates.describe(project, project.clusters.values_list("offer", flat=True))
    return [entity["name"] for entity in about.values()]


def test_another_sheets_row_of_the_same_number_is_another_entity(project, asha, lead, document):
    build_sheet(project, "1,Amina Juma")
    first_kb = project.kb_id
    mark(asha, document, ("Amina Juma", "PER", "1"))
    assert "changed: 1. Kept as added entities: 1." in build_sheet(project, "1,Safaricom").message
    assert linked_names(project) == ["Amina Juma"]
    assert candidates.describe(project, ["1"])["1"]["name"] == "Safaricom"

    finished(knowledge_bases.request_switch(project, lead, first_kb))
    assert (stored_links(project), project.added.count()) == (["1"], 0)


def test_rows_that_swap_their_numbers_are_followed_wherever_their_ids_are_stored(project, asha, lead, document):
    build_sheet(project, "1,Amina Juma", "2,Baraka Ali")
    mark(asha, document, ("Amina Juma", "PER", "2"), ("Baraka Ali", "PER", "2"))
    correction = relinking.move(project, lead, "2", "1", [project.mentions.get(start=0).pk])
    Proposal.objects.create(document=document, upload=document.upload, names=[[0, 10, "PER", "NAM", "1", ""]])
    project.findings.create(document=document, start=0, end=10, held=person("1"), proposed=person("2"))

    build_sheet(project, "2,Amina Juma", "1,Baraka Ali")
    assert stored_links(project) == ["2", "1"]
    assert Proposal.objects.get().names == [[0, 10, "PER", "NAM", "2", ""]]
    assert project.findings.values_list("held", "proposed").get() == (person("2"), person("1"))
    relinking.undo(correction, lead)
    assert linked_names(project) == ["Baraka Ali", "Baraka Ali"]


def test_a_corrected_description_is_one_entity_and_a_declined_offer_stays_away(project, asha, lead, document):
    def build(amina, baraka):
        build_sheet(project, f"Amina Juma,PER,{amina}", f"Baraka Ali,PER,{baraka}", heading="name,type,description")

    mark(asha, document, ("Baraka Ali", "PER", "NIL"))
    build("mayr", "nurse")
    mark(asha, document, ("Amina Juma", "PER", candidates.search(Visibility(project), "Amina Juma")[0]["id"]), done=[])
    assert offered(project) == ["Baraka Ali"]
    relinking.decline_offer(project, lead, "NIL1")

    build("mayor", "head nurse")
    found = [
        entity for entity in candidates.search(Visibility(project), "Amina Juma") if entity["name"] == "Amina Juma"
    ]
    assert [(entity["id"], entity["description"]) for entity in found] == [(stored_links(project)[0], "mayor")]
    assert offered(project) == []
    build_sheet(project, "1,Safaricom")
    build("mayor", "head nurse")
    assert offered(project) == []


def test_an_offer_that_was_declined_with_no_record_of_its_entity_stays_away(project, asha, document):
    mark(asha, document, ("Baraka Ali", "PER", "NIL"))
    build_sheet(project, ",Baraka Ali,PER,nurs")
    project.clusters.update(offer="", kb_version=knowledge_bases.kb_for(project).version)
    for description in ("nurse", "head nurse"):
        build_sheet(project, f",Baraka Ali,PER,{description}")
        assert offered(project) == []


def test_an_added_entity_is_taken_over_only_by_itself(project, asha, document):
    knowledge_bases.add_entity(project, asha, "Amina Juma", "PER", id="1")
    knowledge_bases.add_entity(project, asha, "Baraka Ali", "PER", id="2")
    mark(asha, document, ("Amina Juma", "PER", "1"), ("Baraka Ali", "PER", "2"))
    build_sheet(project, "1,Safaricom", "2,Baraka Ali")
    assert linked_names(project) == ["Amina Juma", "Baraka Ali"]
    assert [added.name for added in project.added.all()] == ["Amina Juma"]


def test_an_imported_id_is_taken_over_only_by_the_kb_that_its_file_was_linked_to(project):
    record = {"text": "Amina Juma", "mentions": [{"start": 0, "end": 10, "type": "PER", "kb_id": "1"}]}
    upload(project, "linked.jsonl", json.dumps(record))
    build_sheet(project, "1,Safaricom,ORG")
    assert linked_names(project) == [None]
    build_sheet(project, "1,Amina Juma,PER")
    assert (stored_links(project), linked_names(project)) == (["1"], ["Amina Juma"])


def test_a_late_edit_follows_ids_that_nobody_had_used_through_two_switches(project, asha, document):
    build_sheet(project, "1,Amina Juma", "2,Baraka Ali")
    loaded_with = project.kb_switches
    build_sheet(project, "1,Safaricom", "7,Baraka Ali")
    build_sheet(project, "1,Kilimo Bank", "2,Safaricom", "8,Baraka Ali")
    result = edit(asha, document, (AMINA, person("1")), (BARAKA, person("2")), kb_switches=loaded_with)
    assert result.status == "saved", result.message
    assert (linked_names(project), stored_links(project)[1]) == (["Amina Juma", "Baraka Ali"], "8")


def test_with_no_count_of_switches_an_id_is_current_if_it_can_be(project, asha, document):
    build_sheet(project, "1,Amina Juma", "2,Baraka Ali")
    build_sheet(project, "1,Safaricom", "7,Baraka Ali")
    edit(asha, document, (AMINA, person("1")), (BARAKA, person("2")))
    assert linked_names(project) == ["Safaricom", "Baraka Ali"]


def test_an_id_that_never_existed_is_refused(project, asha, document):
    build_sheet(project, "1,Amina Juma")
    for fields in ({}, {"kb_switches": 0}, {"kb_switches": 1}):
        result = edit(asha, document, (AMINA, person("Q404")), **fields)
        assert (result.status, "no entity with the id Q404" in result.message) == ("refused", True)
    assert stored_links(project) == []


@pytest.mark.parametrize("is_reloaded", [True, False])
def test_undo_works_after_a_switch_even_when_the_old_kb_is_deleted(project, asha, lead, document, is_reloaded):
    build_sheet(project, "1,Amina Juma", "2,Baraka Ali")
    first_kb = project.kb_id
    edit(asha, document, (AMINA, person("1")))
    edit(asha, document, (AMINA, person("1"), person("2")))
    history, loaded_with = history_of(asha, document), project.kb_switches
    assert "Kept as added entities: 0" in build_sheet(project, "1,Baraka Ali", "2,Safaricom").message
    knowledge_bases.delete(lead, first_kb)
    assert "Amina Juma" not in [entity["name"] for entity in candidates.search(Visibility(project), "Amina Juma")]
    if is_reloaded:
        history, loaded_with = history_of(asha, document), project.kb_switches

    assert undo(asha, document, history[1], kb_switches=loaded_with).status == "saved"
    assert linked_names(project) == ["Amina Juma"]
    assert undo(asha, document, history[0], kb_switches=loaded_with).status == "saved"
    assert stored_links(project) == []


def test_a_late_id_of_a_deleted_kb_is_not_taken_for_the_present_ones(project, asha, lead, document):
    build_sheet(project, "1,Amina Juma")
    first_kb = project.kb_id
    build_sheet(project, "1,Safaricom")
    knowledge_bases.delete(lead, first_kb)
    assert edit(asha, document, (AMINA, person("1")), kb_switches=1).status == "refused"


def test_a_switch_that_fails_changes_nothing(project, asha, document, monkeypatch):
    def fail(project):
        raise EdlError("The disk is full.")

    build_sheet(project, "1,Amina Juma")
    mark(asha, document, ("Amina Juma", "PER", "1"))
    kb, state = project.kb, layers.snapshot(document.layers.get())
    monkeypatch.setattr("annotator.services.schedule.changes.aids_changed", fail)
    assert upload(project, "sheet.csv", "id,name,same_as\nQ7,Amina Juma,1", "kb").state == "failed"
    assert (project.kb, layers.snapshot(document.layers.get())) == (kb, state)


def test_an_entities_page_from_before_a_switch_moves_nothing(client, project, lead, document):
    build_sheet(project, "1,Amina Juma", "2,Baraka Ali")
    mark(lead, document, ("Amina Juma", "PER", "1"), ("Baraka Ali", "PER", "2"))
    build_sheet(project, "2,Amina Juma", "1,Baraka Ali")
    client.force_login(lead)
    client.post(reverse("move-mentions", args=[project.pk]), {"link": "1", "to": "", "kb_switches": 1})
    assert linked_names(project) == ["Amina Juma", "Baraka Ali"]
