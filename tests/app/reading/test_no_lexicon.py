"""A team that has only documents can read them, and is told when it cannot. The texts are model-written."""

import sqlite3
from contextlib import closing

import pytest
from django.urls import reverse

from annotator.job_kinds import JobKind
from annotator.models import ContextReading, Project
from annotator.services.imports import uploads
from annotator.services.projects import document_actions, document_search, projects
from annotator.services.reading import context_readings, glossary_job, notes
from annotator.services.reading.context_source import ContextSource
from annotator.services.reading.readers import index_path, new_index_name
from annotator.services.room import concordance
from annotator.services.schedule import status
from annotator.services.visibility.visibility import Visibility
from edl_core.reading import Gloss
from edl_core.reading.glossary_meanings import prepare_for_meanings, store_coverage
from edl_core.reading.in_context import Meaning
from tests.app.steps import add_named, add_text, edit, upload, work
from tests.app.suggested import state

WATER = "Люди пьют чистую воду из реки. Вода очень холодная."
SCHOOL = "Дети идут в школу. Учитель читает новую книгу."
LEXICON = "mafuriko\tflood\nmakubwa\tbig\nyameharibu\tdestroy\ndaraja\tbridge"
FLOOD = "Mafuriko makubwa yameharibu daraja."


def first_glosses(document):
    return [word["glosses"][0] for word in state(document)["reading"]["words"] if word["glosses"]]


def test_with_the_default_encoder_and_no_lexicon_a_corpus_reads_in_english(lead, default_encoder, monkeypatch):
    monkeypatch.setenv("CHINESE_ROOM_ENCODER", default_encoder)
    monkeypatch.setattr("annotator.services.reading.meanings_job.FIRST_ROUND_WORDS", 3)
    monkeypatch.setattr("annotator.services.reading.meanings_job.SAMPLE_DOCUMENTS", 1)
    project = projects.create_project(lead, "rus", name="Floods", types=["EVENT"])  # which needs no day-zero tagger
    add_named(project, water=WATER, school=SCHOOL)
    water, school = project.documents.all()
    document_actions.act(project, [school.pk], "blind")

    assert ("water", "context") in [(gloss.text.lower(), gloss.kind) for gloss in first_glosses(water)]
    assert "school" in [gloss.text.lower() for gloss in first_glosses(school)]
    assert "water" in water.gist.headline.lower()
    assert project.jobs.filter(kind=JobKind.MEANINGS).count() > 1
    project.refresh_from_db()
    assert not project.has_unread_words
    assert document_search.filtered(project, lead, keywords="school")[0] == school
    assert [line["name"] for line in concordance.search(Visibility(project), "book", limit=5)["lines"]] == ["school"]

    ContextSource(project).read_and_store(water)  # as training does, with no names spelled from their sound
    state(water)
    work()
    assert context_readings.last_made(water).glossary == project.glossary

    earlier_version = state(water)["versions"]["reading"]
    upload(project, "lexicon.tsv", "реки\tstream", "lexicon")
    assert state(water)["versions"]["reading"] != earlier_version
    river = state(water)["reading"]["words"][5]
    assert "stream" in [gloss.text for gloss in river["glosses"]]


def test_a_question_is_shown_with_the_glosses_that_its_sentence_has_in_the_room(client, project, lead):
    upload(project, "lexicon.tsv", "daraja\tbridge", "lexicon")
    document = add_text(project, "daraja")
    in_this_sentence = Meaning(glosses=(Gloss("rank", "context"),))
    ContextReading.objects.create(document=document, glossary=project.glossary, meanings=[[in_this_sentence]])
    edit(lead, document, ("question:0", "Is it a name?"))
    client.force_login(lead)

    page = client.get(reverse("questions", args=[project.pk])).text
    assert [gloss.text for gloss in first_glosses(document)] == ["rank"]
    assert ">rank<" in page
    assert ">bridge<" not in page


def with_coverage(project, coverage):
    """As if the encoder had tried the language."""
    name = new_index_name()
    index_path(project, name).write_bytes(index_path(project, project.glossary).read_bytes())
    with closing(sqlite3.connect(index_path(project, name))) as db, db:
        prepare_for_meanings(db)
        store_coverage(db, project.lang, coverage, 0.0)
    Project.objects.filter(pk=project.pk).update(glossary=name)
    project.refresh_from_db()


@pytest.mark.parametrize(("coverage", "is_told"), [("none", True), ("good", False)])
def test_the_lead_is_told_of_a_language_that_needs_a_lexicon_until_there_is_one(
    client, project, lead, coverage, is_told
):
    document = add_text(project, FLOOD)
    with_coverage(project, coverage)
    client.force_login(lead)

    def pages_that_tell():
        return ["kaikki.org" in client.get(reverse(page, args=[project.pk])).text for page in ("project", "lexicon")]

    assert pages_that_tell() == [is_told, is_told]
    assert (state(document)["engine"]["label"] == status.NEEDS_LEXICON) == is_told
    upload(project, "lexicon.tsv", LEXICON, "lexicon")
    assert pages_that_tell() == [False, False]


def test_the_glossary_of_an_earlier_release_is_made_again_once(project):
    add_text(project, FLOOD)
    Project.objects.update(glossary_recipe="")
    for _ in range(2):
        glossary_job.remake_outdated_glossaries()
        work()
    assert project.jobs.filter(kind=JobKind.GLOSSARY).count() == 2


def test_the_list_the_queue_the_room_and_the_preview_give_the_gist(client, project, lead):
    upload(project, "lexicon.tsv", LEXICON, "lexicon")
    document = add_text(project, FLOOD)
    upload(project, "more.txt", "Mafuriko yameharibu daraja.", preview=True)
    client.force_login(lead)
    for page in ("documents", "queue"):
        assert "Flood big destroy bridge" in client.get(reverse(page, args=[project.pk])).text
    assert state(document)["reading"]["gist"]["headline"] == "Flood big destroy bridge"
    previewed = uploads.listing(project).get(is_imported=False)
    assert "Flood destroy bridge" in client.get(previewed.get_absolute_url()).text


def test_two_people_strike_out_glosses_of_one_word_and_one_takes_theirs_back(api, project, asha):
    upload(project, "lexicon.tsv", "daraja\tgrade\ndaraja\trank\ndaraja\tbridge", "lexicon")
    document = add_text(project, FLOOD)
    address = f"/api/projects/{project.pk}/notes/"

    def glosses_of_bridge():
        return {gloss.text for gloss in state(document)["reading"]["words"][3]["glosses"]}

    notes.save_note(project, asha, "wrong", "daraja", "grade")
    assert api.post(address, {"kind": "wrong", "word": "Daraja", "value": "rank"}).data["value"] == "grade; rank"
    assert glosses_of_bridge() == {"bridge"}
    api.post(address, {"kind": "wrong", "word": "daraja", "value": "rank", "take_back": True})
    assert glosses_of_bridge() == {"rank", "bridge"}
