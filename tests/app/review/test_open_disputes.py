"""A dispute stays open, and within an adjudicator's reach, until somebody decides it."""

import pytest
from django.urls import reverse

from annotator.models import ADJUDICATED, Finding, Review
from annotator.services.layers import layers
from annotator.services.review import adjudication, consistency, fixes
from edl_core.errors import EdlError
from tests.app.migrating import repair_with
from tests.app.steps import add_text, edit, exported, figures, finished, mark, names_in, upload, work

CITY, COUNTY = "K1", "K2"


@pytest.fixture
def project(project):
    rows = ["id,name,type,description", f"{CITY},Mombasa,GPE,city in Kenya", f"{COUNTY},Mombasa,GPE,county of Kenya"]
    upload(project, "kb.csv", "\n".join(rows), "kb")
    return project


@pytest.fixture
def tied(project, lead, asha, juma):
    """Its link is tied, and both have typed its Zuberi unlike everywhere else."""
    for start in ("Leo", "Jana"):
        mark(asha, add_text(project, f"{start} Zuberi yuko."), ("Zuberi", "PER"))
    document = add_text(project, "Zuberi yuko Mombasa.")
    mark(asha, document, ("Zuberi", "ORG"), ("Mombasa", "GPE", CITY))
    mark(juma, document, ("Zuberi", "ORG"), ("Mombasa", "GPE", COUNTY))
    finished(consistency.request_check(project, lead))
    return document


def last_exported(project):
    return [(mention["type"], mention.get("kb_id")) for mention in exported(project)[-1]["mentions"]]


def test_fixing_a_type_leaves_a_tied_link_in_that_sentence_open(project, lead, juma, tied):
    consistency.fix(project.findings.get(kind="type"), lead)
    assert figures(project)["totals"]["waiting"] == 1
    assert adjudication.next_document(project) == tied
    assert last_exported(project) == [("PER", None), ("GPE", None)]

    edit(juma, tied, ("span:12-19", {"type": "GPE", "link": COUNTY}, {"type": "GPE", "link": CITY}))
    assert last_exported(project) == [("PER", None), ("GPE", CITY)]


def test_removing_a_name_leaves_a_tied_link_in_that_sentence_open(project, lead, tied):
    project.findings.update(proposed=None)
    consistency.fix(project.findings.get(), lead)
    assert figures(project)["totals"]["waiting"] == 1
    assert last_exported(project) == [("GPE", None)]


def test_a_fix_is_made_once(project, lead, tied):
    finding = project.findings.get()
    consistency.fix(finding, lead)
    with pytest.raises(EdlError, match="meanwhile"):
        consistency.fix(finding, lead)


def test_a_fix_keeps_what_an_adjudicator_has_begun_and_that_waits_for_them(project, lead, asha):
    document = add_text(project, "Zuberi yuko Mombasa Mjini.")
    mark(asha, document, ("Zuberi", "ORG"), ("Mombasa", "GPE"))
    mark(lead, document, ("Mombasa", "rejected"), ("Mombasa Mjini", "GPE"), done=[], layer="adjudicated")
    held = {"type": "ORG", "mention_type": "NAM", "translation": "", "link": None, "model": None}
    fixes.fix(lead, document, (0, 6), expected=held, value=held | {"type": "PER"})
    assert names_in(exported(project)) == [("Zuberi", "PER"), ("Mombasa", "GPE")]
    mark(lead, document, layer="adjudicated")
    assert names_in(exported(project)) == [("Zuberi", "PER"), ("Mombasa Mjini", "GPE")]


def test_a_fix_keeps_a_sentence_whose_last_name_runs_on(project, lead, asha):
    document = add_text(project, "Zuberi na Dkt\nAli wako.")
    mark(asha, document, ("Zuberi", "ORG"), ("Dkt\nAli", "PER"))
    held = {"type": "ORG", "mention_type": "NAM", "translation": "", "link": None, "model": None}
    fixes.fix(lead, document, (0, 6), expected=held, value=held | {"type": "PER"})
    assert names_in(exported(project)) == [("Zuberi", "PER"), ("Dkt\nAli", "PER")]


def test_a_stored_tie_that_a_fix_closed_is_opened_again(project, lead, tied):
    fixed = ("span:0-6", {"type": "PER", "origin": "adjudicated"})
    changes = fixed, ("span:12-19", {"type": "GPE"}), ("sentence:0", "done")
    edit(lead, tied, *changes, layer="adjudicated", label="Consistency")
    edit(lead, project.documents.first(), ("sentence:0", "done"), layer="adjudicated", label="Consistency")
    assert figures(project)["totals"]["waiting"] == 0

    repair_with("reopen_tied_links")

    assert figures(project)["totals"]["waiting"] == 1
    assert last_exported(project) == [("PER", None), ("GPE", None)]
    assert Review.objects.get(layer__name=ADJUDICATED).layer.document == project.documents.first()


def test_two_links_of_one_name_can_be_told_apart(client, project, lead, asha):
    for start, link in (("Leo", CITY), ("Jana", CITY), ("Sasa", COUNTY)):
        mark(asha, add_text(project, f"{start} Mombasa."), ("Mombasa", "GPE", link))
    finished(consistency.request_check(project, lead))
    assert project.findings.get().kind == Finding.Kind.LINK
    client.force_login(lead)
    page = client.get(reverse("consistency", args=[project.pk])).text
    assert page.index(f"county of Kenya ({COUNTY})") < page.index(f"city in Kenya ({CITY})")


def test_a_document_that_was_finished_with_a_tie_is_next_after_the_others(project, lead, asha, juma, tied):
    other = add_text(project, "Simba yuko.")
    mark(asha, other, ("Simba", "PER"))
    mark(juma, other, ("Simba", "ORG"))
    layers.finish(ADJUDICATED, tied)
    work()
    assert adjudication.next_document(project) == other
    mark(lead, other, layer="adjudicated")
    layers.finish(ADJUDICATED, other)
    assert adjudication.next_document(project) == tied


def test_a_change_after_adjudication_is_next_even_before_it_is_tallied(client, project, lead, juma, tied):
    mark(lead, tied, layer="adjudicated")
    layers.finish(ADJUDICATED, tied)
    work()
    client.force_login(lead)
    url = reverse("adjudication", args=[project.pk])
    assert "No other document is waiting" in client.post(f"{url}next/", follow=True).text
    mark(juma, tied, ("yuko", "PER"), done=[])
    assert client.post(f"{url}next/").url == f"{tied.get_absolute_url()}?of={ADJUDICATED}"
    assert "<b>1</b> adjudicated sentence has been changed" in client.get(url).text


def test_disputes_are_listed_before_the_tally_has_run(client, api, project, lead, tied):
    assert [row["id"] for row in api.get(f"/api/projects/{project.pk}/disputes/").data["results"]] == [tied.pk]
    edit(lead, tied, ("question:0", "Who?"))
    client.force_login(lead)
    page = client.get(reverse("adjudication", args=[project.pk])).text
    assert "differ over <b>1</b> sentence." in page
    assert ">juma</span>" in page
    assert ">lead</span>" not in page
