"""People edit, each on a thread and a connection of their own, while the lead changes the whole project."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.db import connection
from django.utils import timezone

from annotator.job_kinds import JobKind
from annotator.models import Job, Project
from annotator.services.jobs import runs
from annotator.services.kb import knowledge_bases
from annotator.services.layers import layers, store
from annotator.services.linking import relinking
from annotator.services.projects import mention_types
from tests.app.linking_steps import build_sheet, linked_names, stored_links
from tests.app.steps import add_text, edit, finished, join, mark

pytestmark = pytest.mark.django_db(transaction=True)

NAMES = 12
PATIENCE = 120


@pytest.fixture
def documents(project):
    return [add_text(project, "Amina " * NAMES + ending) for ending in ("leo.", "jana.")]


def on_own_connection(function, *arguments):
    try:
        return function(*arguments)
    finally:
        connection.close()


def while_three_people_edit(project, documents, change_project, value, **fields):
    """Each edit tags a name in both documents. The change starts once all three are under way."""
    people = [join(project, name) for name in ("asha", "juma", "omar")]
    under_way = threading.Barrier(len(people) + 1)
    has_changed = threading.Event()

    def annotate(person, home, other):
        results = []
        for position in range(NAMES):
            if position == 2:
                under_way.wait(PATIENCE)
            if position == NAMES - 1:
                has_changed.wait(PATIENCE)
            slot = f"span:{6 * position}-{6 * position + 5}"
            changes = [{"slot": slot, "after": value, "document": document.pk} for document in (home, other)]
            results.append(edit(person, home, changes=changes, **fields))
        return results

    def lead():
        under_way.wait(PATIENCE)
        try:
            change_project(Project.objects.get(pk=project.pk))
        finally:
            has_changed.set()

    orders = [documents, documents[::-1], documents]
    with ThreadPoolExecutor(len(people) + 1) as threads:
        annotating = [
            threads.submit(on_own_connection, annotate, person, *order)
            for person, order in zip(people, orders, strict=True)
        ]
        threads.submit(on_own_connection, lead).result()
        outcomes = {(result.status, result.message) for thread in annotating for result in thread.result()}
    assert outcomes == {("saved", "")}
    assert project.mentions.filter(layer__document__in=documents).count() == len(people) * len(documents) * NAMES


@pytest.mark.parametrize("link", [None, "NIL"])
def test_no_name_keeps_a_type_that_is_renamed_meanwhile(project, documents, link):
    def rename_twice(project):
        mention_types.rename(project, "PER", "PERSON")
        mention_types.rename(project, "PERSON", "HUMAN")

    while_three_people_edit(project, documents, rename_twice, {"type": "PER", "link": link})
    assert {row.type for row in [*project.mentions.all(), *project.clusters.all()]} == {"HUMAN"}
    for layer in project.layers.filter(document__in=documents):
        layers.finish(layer.name, layer.document)
    assert len(set(stored_links(project))) == 1


def test_no_mention_stays_in_a_cluster_that_is_merged_meanwhile(project, lead, documents):
    def merge(project):
        relinking.move(project, lead, "NIL1", "NIL2")

    mark(lead, add_text(project, "Amina na Baraka"), ("Amina", "PER", "NIL"), ("Baraka", "PER", "NIL"))
    while_three_people_edit(project, documents, merge, {"type": "PER", "link": "NIL1"})
    assert set(stored_links(project)) == {"NIL2"}


def test_a_merge_takes_along_a_mention_that_is_being_saved(project, lead, asha, documents, monkeypatch):
    """The merge starts when the edit has chosen its cluster, and has a second in which to overtake it."""
    mark(lead, add_text(project, "Amina na Baraka"), ("Amina", "PER", "NIL"), ("Baraka", "PER", "NIL"))
    write, merges = store.write_span, []

    def start_merge_and_write(*arguments):
        merges.append(threads.submit(on_own_connection, relinking.move, project, lead, "NIL1", "NIL2"))
        wait(merges, timeout=1)
        write(*arguments)

    monkeypatch.setattr(store, "write_span", start_merge_and_write)
    with ThreadPoolExecutor(1) as threads:
        assert edit(asha, documents[0], ("span:0-5", {"type": "PER", "link": "NIL1"})).status == "saved"
        merges[0].result()
    assert stored_links(project) == ["NIL2"] * 3


@pytest.mark.parametrize("next_rows", [["1,Safaricom", "2,Amina"], ["1,Safaricom"]])
def test_no_link_changes_its_entity_when_the_kb_is_switched_meanwhile(project, lead, documents, next_rows):
    def switch(project):
        job = finished(knowledge_bases.request_switch(project, lead, next_kb))
        assert job.state == "done", job.message

    build_sheet(project, *next_rows)
    next_kb = project.kb_id
    build_sheet(project, "1,Amina")
    while_three_people_edit(project, documents, switch, {"type": "PER", "link": "1"}, kb_switches=2)
    assert (set(linked_names(project)), len(set(stored_links(project)))) == ({"Amina"}, 1)


def test_an_edit_is_saved_while_another_documents_suggestions_are_being_written(project, asha, documents):
    """SQLite has one writer at a time, so there the edit gets its turn afterwards."""
    job = Job.objects.create(project=project, kind=JobKind.SUGGEST, heard_at=timezone.now())
    with ThreadPoolExecutor(1) as threads:
        with runs.Run.claim(job.pk).publishing_for(documents[0].pk):
            saving = threads.submit(on_own_connection, edit, asha, documents[1], ("span:0-5", {"type": "PER"}))
            if connection.vendor == "postgresql":
                assert saving.result(PATIENCE).status == "saved"
        assert saving.result(PATIENCE).status == "saved"
