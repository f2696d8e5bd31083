"""Where two people see a document, nothing that one says of it reaches the other."""

import json

import pytest
from django.urls import reverse

from annotator.models import ADJUDICATED
from annotator.services.layers import layers
from annotator.services.linking import candidates
from annotator.services.projects import document_actions, projects
from annotator.services.reading import notes
from annotator.services.schedule import queue
from annotator.services.visibility import visibility
from tests.app.steps import (
    add_text,
    edit,
    figures,
    mark,
    slots,
    upload,
)
from tests.app.suggested import state, suggested

TEXT = "Leo Zuberi yuko nyumbani."
ZUBERI = "span:4-10"


@pytest.fixture(params=["blind", "two people"])
def document(request, project, asha, juma):
    document = add_text(project, TEXT)
    if request.param == "blind":
        document_actions.act(project, [document.pk], "blind")
    else:
        projects.update_project(project, copies=2)
    for user in (asha, juma):
        assert queue.next_document(user, project) == document
    return document


def everything_shown_to(user, client, document):
    client.force_login(user)
    project = document.project_id
    paths = [
        f"/api/documents/{document.pk}/",
        f"/api/documents/{document.pk}/candidates/?start=4&end=10&type=PER",
        f"/api/documents/{document.pk}/occurrences/?start=4&end=10",
        f"/api/projects/{project}/entities/?q=Zuberi",
        f"/api/projects/{project}/entities/?q=NIL1",
        f"/api/projects/{project}/concordance/?q=yuko",
        f"/api/projects/{project}/notes/",
        f"/api/projects/{project}/links/",
        reverse("room", args=[document.pk]),
        reverse("concordance", args=[project]) + "?q=yuko",
        *(reverse(page, args=[project]) for page in ("lexicon", "lexicon-file", "entities")),
    ]
    state(document, user)
    responses = [client.get(path) for path in paths]
    assert {response.status_code for response in responses} == {200}
    return "\n".join(response.content.decode() for response in responses)


def test_the_others_nil_cluster_is_out_of_sight_until_one_has_finished(client, document, asha, juma):
    edit(asha, document, (ZUBERI, {"type": "ORG", "link": "NIL", "translation": "Secret Company"}))
    edit(juma, document, (ZUBERI, {"type": "PER", "link": "NIL"}))
    assert "Secret Company" not in everything_shown_to(juma, client, document)
    assert [entity["type"] for entity in state(document, juma)["layer"]["entities"].values()] == ["PER"]

    layers.finish(juma.username, document)
    assert slots(juma, document)[ZUBERI]["link"] == slots(asha, document)[ZUBERI]["link"]


def test_the_others_notes_on_names_are_out_of_sight_until_one_has_finished(client, document, asha, juma):
    client.force_login(asha)
    note = {"kind": "name", "word": "Zuberi", "value": "Secret Name", "document": document.pk}
    assert client.post(f"/api/projects/{document.project_id}/notes/", note, "application/json").status_code == 201
    edit(juma, document, (ZUBERI, {"type": "PER", "link": "NIL"}))
    assert "Secret Name" in everything_shown_to(asha, client, document)
    assert "Secret Name" not in everything_shown_to(juma, client, document)

    layers.finish(juma.username, document)
    assert "Secret Name" in client.get(reverse("lexicon", args=[document.project_id])).text


def test_a_blind_document_hides_notes_on_names_wherever_they_were_written(client, project, asha, juma):
    document = add_text(project, TEXT)
    client.force_login(asha)
    for kind, word, value in (("name", "Zuberi", "Secret Name"), ("gloss", "nyumbani", "at home")):
        client.post(f"/api/projects/{project.pk}/notes/", {"kind": kind, "word": word, "value": value})
    document_actions.act(project, [document.pk], "blind")
    queue.next_document(juma, project)
    shown = everything_shown_to(juma, client, document)
    assert ("Secret Name" in shown, "at home" in shown) == (False, True)


def test_names_that_come_with_gold_give_no_cluster_and_no_gazetteer(client, project, asha):
    record = {"text": TEXT, "mentions": [{"start": 4, "end": 10, "type": "PER", "kb_id": "NIL7"}]}
    upload(project, "gold.jsonl", json.dumps(record), use="gold")
    upload(project, "swa.json", json.dumps({"Zuberi": ["Zubair", "PER"]}), use="gold")
    project.uploads.update(use="gold")
    document = add_text(project, "Jana Zuberi alifika.")
    assert suggested(document, asha) == []
    edit(asha, document, ("span:5-11", {"type": "PER", "link": "NIL"}))
    assert project.mentions.values("link").distinct().count() == 2


def test_a_blind_document_has_no_aid_that_is_made_from_labels(project, asha, juma):
    seen, blind = add_text(project, "Zuberi yuko Dodoma."), add_text(project, "Leo Zuberi yuko Dodoma.")
    mark(asha, seen, ("Zuberi", "PER", "NIL"))
    notes.save_note(project, asha, "name", "Zuberi", "Zubair")
    assert document_actions.act(project, [seen.pk, blind.pk], "blind") == 1
    shown = state(blind)
    assert (shown["suggestions"], "Zubair" in str(shown), "Zubair" in str(state(seen))) == (None, False, True)
    for person, is_offered in ((ADJUDICATED, True), ("juma", False)):
        found = candidates.candidates(visibility.in_document(blind, person), 4, 10, "PER", "")
        assert ("NIL1" in [candidate["id"] for candidate in found]) == is_offered
    for user in (asha, juma):
        assert queue.next_document(user, project) in (seen, blind)
        mark(user, blind, ("Dodoma", "GPE"))
    assert [pair["all"] for name in ("agreement", "blind_agreement") for pair in figures(project)[name]] == [None, 1.0]


def test_one_annotators_names_never_reach_another_on_the_same_document_as_suggestions(project, asha):
    projects.update_project(project, copies=2)
    mark(asha, document := add_text(project, "Zuberi yuko."), ("Zuberi", "PER"))
    assert (suggested(document), suggested(add_text(project, "Leo Zuberi."))[0][0]) == ([], "Zuberi")
