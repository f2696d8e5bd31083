"""The concordance, the lexicon's search, and a name's other places. The texts are model-written."""

import re
import sqlite3
from contextlib import closing

import pytest

from annotator.services.imports.sample import create_sample
from annotator.services.projects import projects
from annotator.services.reading import notes, readers
from annotator.services.room import concordance, occurrences
from annotator.services.visibility.visibility import Visibility
from tests.app.steps import add_text, upload, work


@pytest.fixture
def sample(lead):
    project = create_sample(lead)
    work()
    project.refresh_from_db()
    return project


@pytest.fixture
def chinese(lead):
    project = projects.create_project(lead, "zho", name="News")
    upload(project, "lexicon.tsv", "特朗普\tTrump\n总统\tpresident\n图书馆\tlibrary\n", kind="lexicon")
    add_text(project, "总统特朗普说话。\n普，朗，特。")
    return project


def hits(project, query):
    found = concordance.search(Visibility(project), query, limit=50)
    assert found["total"] == len(found["lines"])
    return ["".join(word["text"] for word in line["words"] if word["hit"]) for line in found["lines"]]


def test_the_concordance_finds_a_gloss_of_several_tokens(chinese):
    assert hits(chinese, "Trump") == ["特朗普"]
    assert hits(chinese, "president Trump") == ["总统特朗普"]


def test_a_glossary_of_format_1_is_searched_until_it_is_rebuilt(chinese):
    old = readers.index_path(chinese, "old.sqlite3")
    old.write_bytes(readers.index_path(chinese, chinese.glossary).read_bytes())
    with closing(sqlite3.connect(old)) as db, db:
        db.executescript(
            """PRAGMA user_version = 1; DROP TABLE concordance;
            CREATE VIRTUAL TABLE concordance USING fts5 (terms, content = '', tokenize = 'ascii', detail = 'none');"""
        )
        terms = " ".join(key.encode().hex() for key in ("总统", "特", "朗", "普", "说话"))
        db.execute("INSERT INTO concordance (rowid, terms) VALUES (1, ?)", [terms])
    chinese.glossary = old.name
    chinese.save()
    assert hits(chinese, "president Trump") == ["总统特朗普"]
    work()
    chinese.refresh_from_db()
    assert readers.glossary_of(chinese).knows_word_order


def test_the_concordance_finds_a_name_whatever_its_ending(sample):
    assert sorted(hits(sample, "yaadav")) == ["यादवको", "यादवले"]
    for typed in ("pokhara", "पोखरा"):
        assert sorted(hits(sample, typed)) == ["पोखराका", "पोखराबाट", "पोखरामा"]


def test_a_teams_phrase_is_found_whole_and_not_by_its_parts(project, lead):
    add_text(project, "Benki ya Dunia imesema.\nDunia ni kubwa.")
    notes.save_note(project, lead, "name", "Benki ya Dunia", "World Bank")
    assert hits(project, "World") == ["BenkiyaDunia"]


def test_the_lexicon_is_searched_by_the_romanization_that_it_shows(chinese, lead, client):
    notes.save_note(chinese, lead, "gloss", "说话", "speak")
    client.force_login(lead)

    def table(query):
        page = client.get(f"/projects/{chinese.pk}/lexicon/", {"q": query}).text
        return re.findall(r'<bdi class="script">(\w+)</bdi>\s+(?:<a\s[^>]*>)?\s*(\w+)', page.partition("no gloss")[0])

    for english in ("speak", "library", "Trump"):  # the corpus has no library
        ((word, roman),) = table(english)
        assert table(roman) == [(word, roman)]


def places(project, word, name):
    """What is offered for the `name` at the start of a word, in all documents, and whether each is sure."""
    documents = {document.pk: document for document in project.documents.all()}
    for document in documents.values():
        document.layers.get_or_create(name="lead", project=project)
    source = next(document for document in documents.values() if word in document.text)
    start = source.text.index(word)
    found = occurrences.occurrences("lead", source, start, start + len(name), everywhere=True)
    return {(documents[place["document"]].text[place["start"] : place["end"]], place["sure"]) for place in found}


def test_a_name_with_an_unknown_ending_finds_its_other_forms(sample):
    assert places(sample, "पोखराबाट", "पोखराबाट") == {("पोखरामा", False), ("पोखराका", False)}


def test_a_name_trimmed_to_its_stem_is_offered_as_a_stem_elsewhere(sample):
    assert places(sample, "पोखरामा", "पोखरा") == {("पोखरा", True), ("पोखरा", False)}
    assert places(sample, "रमेश तामाङ ", "रमेश तामाङ") == {("रमेश तामाङले", True)}
    sample.drops_affixes = True
    sample.save()
    assert places(sample, "रमेश तामाङ ", "रमेश तामाङ") == {("रमेश तामाङ", True)}
