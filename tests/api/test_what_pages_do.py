"""Calls for what is usually done on a page. The texts are model-written."""

from annotator.models import Role
from annotator.services.projects import projects
from tests.app.linking_steps import build_sheet
from tests.app.steps import add_text, join, mark, upload, work


def test_the_sample_project_is_made_once(api):
    sample = api.post("/api/projects/sample/").data
    assert sample["lang"] == "nep"
    assert api.get(f"/api/projects/{sample['id']}/uploads/").data["count"] == 2
    assert api.post("/api/projects/sample/").data["id"] == sample["id"]


def test_an_invitation_is_listed_until_it_is_withdrawn(api, client, project, lead):
    address = f"/api/projects/{project.pk}/invitations/"
    other_project = projects.create_project(lead, "yor", name="Other")
    api.post(f"/api/projects/{other_project.pk}/invitations/")
    invitation = api.post(address, {"role": "adjudicator"}).data
    assert api.get(address).data["results"] == [invitation]
    assert client.get(invitation["link"]).status_code == 200

    assert api.delete(f"/api/invitations/{invitation['id']}/").status_code == 204
    assert api.get(address).data["results"] == []
    assert client.get(invitation["link"]).status_code == 404


def test_an_offer_is_declined_only_by_somebody_who_sees_the_cluster(api_as, project, asha, juma):
    mark(asha, add_text(project, "Baraka Ali yuko."), ("Baraka Ali", "PER", "NIL"))
    build_sheet(project, "1,Baraka Ali,PER")
    links = f"/api/projects/{project.pk}/links/"
    client = api_as(asha)
    assert client.get(links).data["results"][0]["offer"]["name"] == "Baraka Ali"
    assert api_as(juma).post(f"{links}decline/", {"link": "NIL1"}).status_code == 400

    declined = client.post(f"{links}decline/", {"link": "NIL1"})
    assert declined.status_code == 201
    assert client.get(links).data["results"][0]["offer"] is None
    client.post(f"/api/relinks/{declined.data['id']}/undo/")
    assert client.get(links).data["results"][0]["offer"]["name"] == "Baraka Ali"


def test_a_knowledge_base_is_described_and_deleted_by_its_maker_once_no_project_uses_it(api, api_as, project):
    address = f"/api/projects/{project.pk}/kb/"
    build_sheet(project, "1,Baraka Ali,PER")
    api.post(f"/api/projects/{project.pk}/entities/", {"name": "Amina Juma"})
    kb = api.get(address).data
    assert kb["contents"]["types"] == {"PER": 1}
    assert kb["added"] == 1
    assert "SELECT" in kb["wikidata_query"]
    assert api.delete(f"/api/knowledge-bases/{kb['id']}/").status_code == 400

    api.put(address, {"kb": None}, format="json")
    work()
    assert api.get(address).data["id"] is None
    other_lead = api_as(join(project, "neema", Role.LEAD))
    assert other_lead.delete(f"/api/knowledge-bases/{kb['id']}/").status_code == 404
    assert api.delete(f"/api/knowledge-bases/{kb['id']}/").status_code == 204
    assert api.get("/api/knowledge-bases/").data["results"] == []


def test_the_next_document_to_adjudicate_is_one_that_people_disagree_about(api, project, asha, juma):
    address = f"/api/projects/{project.pk}/disputes/next/"
    agreed = add_text(project, "Ali yuko.")
    disputed = add_text(project, "Amina yuko.")
    for person in (asha, juma):
        mark(person, agreed, ("Ali", "PER"))
    assert api.get(address).status_code == 204

    mark(asha, disputed, ("Amina", "PER"))
    mark(juma, disputed, ("Amina", "ORG"))
    assert api.get(address).data["id"] == disputed.pk


def test_the_unknown_words_come_most_frequent_first_until_they_are_glossed(api, project):
    address = f"/api/projects/{project.pk}/unknown-words/"
    add_text(project, "uwa uwa qzv")
    assert api.get(address, {"limit": 1}).json() == [{"text": "uwa", "roman": "uwa", "count": 2, "glosses": []}]
    api.post(f"/api/projects/{project.pk}/notes/", {"kind": "gloss", "word": "uwa", "value": "water"})
    assert [word["text"] for word in api.get(address).data] == ["qzv"]


def test_an_uploaded_lexicon_is_searched_by_word_or_english(api, project):
    upload(project, "lexicon.tsv", "maji\twater\nmji\ttown", "lexicon")
    entry = {"word": "maji", "gloss": "water", "type": "", "upload": project.uploads.get().pk}
    for query in ("maji", "Water"):
        assert api.get(f"/api/projects/{project.pk}/lexicon/", {"q": query}).json() == [entry]


def test_the_lenders_are_those_that_were_set(api, project, lead):
    address = f"/api/projects/{project.pk}/lenders/"
    lender = projects.create_project(lead, "yor", name="Other")
    assert api.get(address).data == {"lenders": []}
    api.put(address, {"lenders": [lender.pk]}, format="json")
    assert api.get(address).data == {"lenders": [lender.pk]}


def test_the_authors_are_those_with_work_even_after_they_leave(api, project, asha, juma):
    mark(asha, add_text(project, "Ali yuko."), ("Ali", "PER"))
    api.delete(f"/api/projects/{project.pk}/members/?username=asha")
    assert api.get(f"/api/projects/{project.pk}/authors/").data == ["asha"]
