"""Who has which document, and what a lead's actions on documents change."""

import json

import pytest
from django.urls import reverse

from annotator.models import Document, Layer
from annotator.services.projects import document_actions, document_search, projects
from annotator.services.schedule import queue
from tests.app.migrating import repair_with
from tests.app.steps import add_text, edit, join, mark, upload, work


@pytest.fixture
def imported(project):
    """A document that two people are to see, with the work of an asha who has no account yet."""
    projects.update_project(project, copies=2)
    record = {"text": "Ali yuko.", "annotator": "asha", "mentions": [{"start": 0, "end": 3, "type": "PER"}]}
    upload(project, "a.jsonl", json.dumps(record))
    assert project.layers.get().name == "asha (imported)"
    return project.documents.get()


def blind_ones(project):
    return list(project.documents.filter(is_blind=True))


def test_nobody_is_given_a_document_that_has_their_imported_work(project, imported, juma):
    asha = join(project, "asha")
    assert queue.next_document(asha, project) is None
    assert document_actions.act(project, [imported.pk], "assign", "asha") == 0
    assert queue.next_document(juma, project) == imported


def test_a_question_takes_no_document(client, project, lead, asha, juma):
    projects.update_project(project, order="uploaded")
    first, asked_about = add_text(project, "Moja."), add_text(project, "Mbili.")
    edit(asha, asked_about, ("question:0", "Who?"))
    assert list(queue.waiting(project)) == [first, asked_about]
    assert not document_search.filtered(project, asha, state="mine")
    client.force_login(lead)
    assert "asha:" not in client.get(reverse("documents", args=[project.pk])).text
    assert [queue.next_document(user, project) for user in (asha, juma)] == [first, asked_about]


def test_the_queue_can_still_give_the_asker_that_document(project, asha, juma):
    document = add_text(project, "Moja.")
    edit(asha, document, ("question:0", "Who?"))
    assert [queue.next_document(user, project) for user in (asha, juma, asha)] == [document, None, document]


def test_a_question_in_ones_own_document_does_not_give_it_away(project, asha, juma):
    document = add_text(project, "Moja.")
    queue.next_document(asha, project)
    edit(asha, document, ("question:0", "Who?"))
    assert [queue.next_document(user, project) for user in (juma, asha)] == [None, document]


def test_work_after_a_question_takes_the_document_and_an_undo_keeps_it(project, asha, juma):
    document = add_text(project, "Moja.")
    edit(asha, document, ("question:0", "Who?"))
    mark(asha, document)
    edit(asha, document, ("sentence:0", "done", None), action="undo")
    assert [queue.next_document(user, project) for user in (juma, asha)] == [None, document]


def test_a_document_with_only_a_question_can_be_assigned_and_taken_back(project, asha, juma):
    document = add_text(project, "Moja.")
    edit(asha, document, ("question:0", "Who?"))
    assert [document_actions.act(project, [document.pk], "assign", "asha") for _ in range(2)] == [1, 0]
    assert queue.next_document(juma, project) is None
    assert document_actions.act(project, [document.pk], "unassign", "asha") == 1
    assert queue.next_document(juma, project) == document
    assert project.questions.get().text == "Who?"


def test_blindness_that_was_chosen_by_hand_outlasts_a_new_percentage(project):
    blind, sighted, other = (add_text(project, text) for text in ("Moja.", "Mbili.", "Tatu."))
    document_actions.act(project, [blind.pk], "blind")
    document_actions.act(project, [sighted.pk], "sighted")
    projects.update_project(project, blind_percent=100)
    assert blind_ones(project) == [blind, other]
    projects.update_project(project, blind_percent=0)
    assert blind_ones(project) == [blind]


@pytest.mark.parametrize("action", ["aside", "copies", "gold", "blind"])
def test_only_what_changed_is_counted(client, project, lead, action):
    ids = [add_text(project, text).pk for text in ("Moja.", "Mbili.")]
    document_actions.act(project, ids[:1], action, copies=3)
    client.force_login(lead)
    url = reverse("apply-to-ticked", args=[project.pk])
    said = [client.post(url, {"action": action, "ids": ids, "copies": 3}, follow=True).text for _ in range(2)]
    assert "Done: 1 change. Each other document was so already" in said[0]
    assert "Nothing changed." in said[1]


def test_stored_layers_keep_their_documents_unless_they_were_made_by_mistake(project, imported, juma):
    asha = join(project, "asha")
    asked_about, given, begun = (add_text(project, text) for text in ("Moja.", "Mbili.", "Tatu."))
    Layer.objects.create(project=project, document=imported, name="asha")
    edit(asha, asked_about, ("question:0", "Who?"))
    document_actions.act(project, [given.pk], "assign", "juma")
    mark(juma, begun)
    Layer.objects.update(is_taken=False)
    Document.objects.update(annotator_count=1, is_open=False)
    Document.objects.filter(pk=imported.pk).update(annotator_count=2)
    projects.update_project(project, copies=1)

    repair_with("mark_taken_layers")
    work()

    assert {layer.document for layer in project.layers.filter(is_taken=True, name__in=["asha", "juma"])} == {
        given,
        begun,
    }
    assert [document.annotator_count for document in project.documents.all()] == [1, 0, 1, 1]
    assert list(queue.waiting(project)) == [asked_about]


def test_stored_blindness_that_the_percentage_cannot_explain_was_chosen_by_hand(project):
    by_hand, by_share = add_text(project, "Moja."), add_text(project, "Mbili.")
    projects.update_project(project, blind_percent=100)
    Document.objects.filter(pk=by_hand.pk).update(is_blind=False)
    repair_with("mark_chosen_blindness")
    assert list(project.documents.filter(is_blindness_chosen=True)) == [by_hand]
    assert blind_ones(project) == [by_share]
