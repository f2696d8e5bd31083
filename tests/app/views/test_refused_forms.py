"""A form that is invalid, or that a service refuses, comes back with the reason and with what was typed."""

import re

import pytest
from django.urls import reverse

from annotator.services.reading import notes
from tests.app.steps import add_text, edit, mark, upload


@pytest.fixture
def refused(client, project, lead):
    """Sends a form, and gives the page that comes back."""
    client.force_login(lead)

    def send(action, form, row=project, query=""):
        response = client.post(reverse(action, args=[row.pk]) + query, form)
        assert response.status_code == 200
        return " ".join(response.text.split())

    return send


def is_ticked(page, value):
    return any("checked" in box for box in re.findall(f'<input type="[a-z]+" name="[a-z]+" value="{value}".*?>', page))


@pytest.mark.parametrize(
    ("action", "form", "reason", "kept"),
    [
        ("add-note", {"kind": "before", "word": "rais", "value": "CAT"}, "points to a type", 'value="CAT"'),
        ("add-preset", {"name": "Rain " * 20, "keywords": "storm"}, "Name: Ensure this value", 'value="storm"'),
        ("save-queue", {"copies": 99, "keywords": "storm"}, "Copies: Ensure this value", 'value="storm"'),
        ("build-kb", {"name": "People", "languages": "Elvish"}, "File: This field is required", 'value="Elvish"'),
        ("export-corpus", {"of": "nobody", "format": "conll"}, "Choose what to export", 'value="conll" checked'),
        ("paste-text", {"text": "Habari\0"}, "Text: Null characters", "Habari"),
        ("save-settings", {"name": "Rains", "translation_model": "a b"}, "as Hugging Face does", 'value="Rains"'),
        ("confirm-delete-project", {"name": "Flods"}, "Nothing was deleted", 'value="Flods"'),
    ],
)
def test_a_form_comes_back_with_its_reason_and_its_values(refused, action, form, reason, kept):
    page = refused(action, form)
    assert reason in page
    assert kept in page
    assert "<h1>Floods</h1>" in page


def test_a_refused_change_of_a_note_stays_in_its_row_under_the_same_search(refused, project, lead):
    notes.save_note(project, lead, "before", "rais", "PER")
    notes.save_note(project, lead, "gloss", "maji", "water")
    page = refused("change-note", {"kind": "before", "word": "rais", "lang": "swa", "value": "CAT"}, query="?q=rais")
    assert re.findall(r'name="value" value="(\w+)"', page) == ["CAT"]


def test_refused_types_keep_their_new_names(refused, project):
    form = {"old": project.types, "new": ["A PERSON", *project.types[1:]], "key": ["P", "", "", "", ""]}
    page = refused("save-types", form)
    assert "each one short word" in page
    assert re.search(r'name="old" value="PER">.*?<option selected>P</option>.*?value="A PERSON"', page)


def test_a_refused_action_on_documents_keeps_the_ticks(refused, project):
    ticked = add_text(project, "Moja.")
    other = add_text(project, "Mbili.")
    page = refused("apply-to-ticked", {"action": "assign", "ids": [ticked.pk], "copies": 2})
    assert "Choose a member" in page
    assert (is_ticked(page, ticked.pk), is_ticked(page, other.pk)) == (True, False)


def test_an_entity_page_from_before_a_switch_of_kb_keeps_the_name_and_the_ticks(refused, project, lead):
    mark(lead, add_text(project, "Ali yuko."), ("Ali", "PER", "NIL"))
    mention = project.mentions.get()
    stale = {"link": "NIL1", "kb_switches": 7}
    assert 'value="Mzee Ali"' in refused("rename-entity", stale | {"name": "Mzee Ali"}, query="?link=NIL1")
    assert is_ticked(refused("move-mentions", stale | {"only": [mention.pk]}, query="?link=NIL1"), mention.pk)


def test_an_answer_to_a_question_that_has_changed_is_kept(refused, project, asha):
    edit(asha, add_text(project, "Ali yuko."), ("question:0", "Where?"))
    page = refused("answer-question", {"asked": "Who?", "text": "A farmer"}, row=project.questions.get())
    assert "your answer was not saved" in page
    assert 'value="A farmer"' in page


def test_refused_import_options_are_kept(refused, project):
    upload(project, "a.conll", "Ali B-PERSON\nyuko O\n", preview=True)
    form = {"encoding": "zip", "credit": "Radio", "use": "gold", "type": ["PERSON"], "becomes": ["ORG"]}
    page = refused("import-upload", form, row=project.uploads.get())
    assert "Encoding: " in page
    assert ('value="Radio"' in page, is_ticked(page, "gold"), "<option selected>ORG" in page) == (True, True, True)


def test_a_page_that_shows_a_refused_form_goes_on_polling_its_own_address(refused, project, client):
    address = re.search(r'id="live" hx-get="(.*?)"', refused("build-kb", {}))[1]
    assert address.startswith(f"{reverse('knowledge-base', args=[project.pk])}?")
    assert client.get(address).status_code == 204
