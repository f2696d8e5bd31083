"""The order in which documents are given out, and to how many people. The texts are model-written."""

from annotator.models import Order
from annotator.services.layers import layers
from annotator.services.projects import document_actions, document_search, projects
from annotator.services.schedule import queue
from annotator.services.team import members
from tests import made_up
from tests.app.steps import (
    add_named,
    add_text,
    slots,
    upload,
    upload_documents,
    work,
)
from tests.app.suggested import retrain


def next_name(user, project):
    if document := queue.next_document(user, project):
        layers.finish(user.username, document)
    return document and document.name


def test_each_document_goes_to_as_many_people_as_the_lead_wants(project, lead, asha, juma):
    add_named(project, a="Moja", b="Mbili")
    projects.update_project(project, copies=2, order="uploaded")
    work()
    assert [next_name(user, project) for user in (asha, asha, asha, juma, lead, juma)] == [
        "a",
        "b",
        None,
        "a",
        "b",
        None,
    ]


def test_assigning_reopening_and_removing(project, lead, asha, juma):
    add_named(project, a="Moja", b="Mbili", c="Tatu")
    projects.update_project(project, order="uploaded")
    a, _, c = ([document.pk] for document in project.documents.all())
    document_actions.act(project, c, "assign", "asha")
    document_actions.act(project, a, "aside")
    assert [next_name(asha, project), queue.next_document(juma, project).name, next_name(asha, project)] == [
        "c",
        "b",
        None,
    ]
    assert document_actions.act(project, c, "reopen") == 1
    members.remove(project, "juma")
    assert [next_name(asha, project) for _ in range(3)] == ["c", "b", None]


def test_keywords_rank_documents_through_their_glosses_and_near_duplicates_come_last(project, lead, asha):
    upload(project, "l.tsv", "daktari\tdoctor\nmpira\tfootball", "lexicon")
    sport = " ".join(f"mpira{i} mpira" for i in range(30))
    add_named(project, sport=sport, copy=f"{sport} tena", rain="Mvua", road="Barabara", health="Daktari amefika")
    projects.update_project(project, keywords="doctors", order="uploaded")
    work()
    assert [document.name for document in document_search.filtered(project, lead, keywords='doctors" OR')] == ["health"]
    assert [next_name(asha, project) for _ in range(5)] == ["health", "sport", "rain", "road", "copy"]


def test_the_queue_gives_each_person_their_own_document_until_they_finish(asha, lead, project):
    document = add_text(project, "Kwanza.")
    second = add_text(project, "Pili.")
    assert [queue.next_document(user, project) for user in (asha, lead, asha)] == [document, second, document]
    layers.finish(asha.username, document)
    assert queue.next_document(asha, project) is None
    assert slots(asha, document) == {}


def test_a_removed_members_unfinished_document_returns_to_the_queue(asha, lead, project):
    document = add_text(project, "Kwanza.")
    queue.next_document(asha, project)
    members.remove(project, "asha")
    assert queue.next_document(lead, project) == document


def test_by_default_the_document_that_the_model_is_least_sure_of_comes_first(project, asha):
    upload_documents(project, made_up.documents(4))
    retrain(project)
    add_named(project, familiar="alisema hivyo leo .", strange="Xq Wzzyx na Qophl Vrrk , Jjth Ngx Pfft .")
    familiar, strange = project.documents.filter(name__in=["familiar", "strange"])
    assert project.order == Order.LEARNING
    assert strange.uncertainty > familiar.uncertainty
    assert list(queue.waiting(project)) == [strange, familiar]

    projects.update_project(project, order=Order.UPLOADED)
    work()
    assert list(queue.waiting(project)) == [familiar, strange]
