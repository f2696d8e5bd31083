"""Building, sharing and adding to knowledge bases."""

import pytest
from django.contrib.auth.models import User
from django.urls import reverse

from annotator.services.kb import knowledge_bases
from annotator.services.linking import candidates
from annotator.services.projects import projects
from annotator.services.training import borrowing
from annotator.services.visibility.visibility import Visibility
from edl_core.errors import EdlError
from tests.app.linking_steps import build_better_kb, linked
from tests.app.steps import add_text, finished, mark, upload
from tests.app.suggested import suggested
from tests.made_up import WIKI


def test_a_better_kb_loses_no_link_and_offers_its_entities_to_nil_clusters(client, project, lead):
    document = add_text(project, "Dodoma, Zuberi Hamisi, Nairobi, Mwajuma.")
    mark(
        lead,
        document,
        ("Dodoma", "GPE", "G160196"),
        ("Nairobi", "GPE", "G184745"),
        ("Mwajuma", "PER", "NIL"),
        ("Zuberi Hamisi", "PER", "NIL"),
    )
    assert "changed: 1. Kept as added entities: 1. 1 NIL cluster has a candidate" in build_better_kb(project).message
    assert linked(lead, document) == ["Q3866", "G184745", "NIL1", "NIL2"]
    assert candidates.search(Visibility(project), "Nairobi")[0]["id"] == "G184745"
    client.force_login(lead)
    url = reverse("entities", args=[project.pk])
    assert "Is it <b>Zuberi Hamisi</b>?" in client.get(url, {"kind": "offered"}).text
    client.post(f"{url}accept-offer/", {"link": "NIL2", "to": "Q7"})
    assert suggested(add_text(project, "Leo Zuberi Hamisi na Kilimo Bank.")) == [
        ("Zuberi Hamisi", "PER", "Q7"),
        ("Kilimo Bank", "ORG", "Q8"),
    ]

    finished(knowledge_bases.request_switch(project, lead, None))
    assert linked(lead, document) == ["G160196", "G184745", "NIL1", "Q7"]


def test_a_kb_is_shared_only_among_its_leads_projects(project, lead):
    build_better_kb(project)
    second_project = projects.create_project(lead, "yor", name="Own")
    assert "3 entities" in finished(knowledge_bases.request_switch(second_project, lead, project.kb_id)).message
    stranger = User.objects.create_user("stranger", is_staff=True)
    with pytest.raises(EdlError, match="no such"):
        knowledge_bases.request_switch(
            projects.create_project(stranger, "yor", name="Foreign"), stranger, project.kb_id
        )
    with pytest.raises(EdlError, match="no project uses it"):
        knowledge_bases.delete(lead, project.kb_id)


def test_a_wikipedia_in_the_projects_language_also_gives_glosses_and_a_corpus(project):
    upload(project, "swwiki.xml", WIKI, "kb")
    assert ("Mji wa Dodoma", "Dodoma") in borrowing.corpora_of(project).get().entries.values_list("word", "gloss")
    ((documents, _),) = borrowing.borrowed(project, knowledge_bases.kb_for(project))
    assert [document.partial for document in documents] == [True, True]


def test_an_entity_that_an_annotator_adds_is_found_in_any_script(project, asha):
    added = knowledge_bases.add_entity(
        project, asha, "Sarita Gurung", "PER", "nurse", "https://www.wikidata.org/wiki/Q77"
    )
    assert [
        candidates.search(Visibility(project), typed, "PER")[0]["id"] for typed in ("sarita", "Сарита Гурунг", "q77")
    ] == [added.link] * 3
    with pytest.raises(EdlError, match="already there"):
        knowledge_bases.add_entity(project, asha, "Dodoma", "GPE", id="G160196")
