"""Using the API by token: the whole loop, and requests that it refuses."""

import json
import re
import subprocess
import sys
import uuid

import pytest
from django.core.files.base import ContentFile
from django.core.management import call_command

from tests.app.steps import add_text, edit, upload, work


def test_the_whole_loop_by_token(api):
    project = f"/api/projects/{api.post('/api/projects/', {'name': 'Floods', 'lang': 'Swahili'}).data['id']}"
    job = api.post(f"{project}/uploads/", {"file": ContentFile(b"Amina yuko Dodoma.", "a.txt")}).data
    api.post(f"{project}/uploads/", {"file": ContentFile(b"yuko\tis in", "a.tsv"), "kind": "lexicon"})
    work()
    assert api.get(f"/api/jobs/{job['id']}/").data["state"] == "done"
    assert "/join/" in api.post(f"{project}/invitations/").data["link"]

    document = api.post(f"{project}/next/").data["id"]
    state = api.get(f"/api/documents/{document}/").json()
    assert state["reading"]["words"][1]["glosses"] == [["is in", "lexicon", ""]]
    (suggestion,) = state["suggestions"]["names"]
    assert api.get(f"{project}/entities/", {"q": "dodoma"}).data[0]["id"] == suggestion["link"]
    changes = [
        {"slot": "span:11-17", "after": {"type": "GPE", "link": suggestion["link"]}},
        {"slot": "sentence:0", "after": "done"},
    ]
    edits = [{"oops": 1}, {"id": str(uuid.uuid4()), "document": document, "changes": changes}]
    results = api.post("/api/edits/", {"edits": edits}, format="json").data["results"]
    assert [result["status"] for result in results] == ["refused", "saved"]
    api.post(f"/api/documents/{document}/finish/")
    assert api.post(f"{project}/next/").status_code == 204

    api.post(f"{project}/exports/", {"format": "jsonl"})
    api.post(f"{project}/models/", {"preset": "light"})
    work()
    export = api.get(f"{project}/exports/").data["results"][0]
    assert json.loads(api.get(f"/api/exports/{export['id']}/file/").getvalue())["mentions"][0]["kb_id"] == "G160196"
    assert api.get(f"{project}/").data["live_model"] == api.get(f"{project}/models/").data["results"][0]["id"]

    tagging = api.post(f"{project}/tag/", {"text": "Tulifika Dodoma."})
    assert tagging.status_code == 202  # no worker is running
    work()
    tagged = api.get(f"/api/jobs/{tagging.data['id']}/").data["result"]
    assert (tagged["model"], tagged["mentions"][-1]["kb_id"]) == ("Model 1", "G160196")


def test_the_schema_is_valid_and_its_docs_load_from_nowhere_else(api, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "schema.yaml")
    assert "/api/projects/{id}/tag/" in api.get("/api/schema/", {"format": "json"}).json()["paths"]
    assert not re.search(r'(src|href)="(https?:)?//', api.get("/api/docs/").text)


def test_a_revoked_token_stops_working(api, lead, client):
    client.force_login(lead)
    assert api.get("/api/projects/").status_code == 200
    client.post("/account/revoke-token/")
    assert api.get("/api/projects/").status_code == 401


def test_mistakes_get_400_with_the_reason(api, project, lead):
    edit(lead, add_text(project, "Ali."), ("span:0-3", {"type": "PER"}))
    url = f"/api/projects/{project.pk}/"
    for response, reason in [
        (api.post("/api/projects/", {"name": "x", "lang": "Elvish"}), "not a known language"),
        (api.post(f"{url}scores/", {"system": "nobody"}), "Choose what to score"),
        (api.patch(url, {"types": ["ORG"]}, format="json"), "already tagged PER"),
        (api.patch(url, {"translation_model": "../../etc"}), "as Hugging Face does"),
        (api.post(f"{url}notes/", {"kind": "before", "word": "rais", "value": "CAT"}), "points to a type"),
    ]:
        assert (response.status_code, reason in response.data["detail"]) == (400, True)


def test_edits_left_in_a_browser_are_never_saved_as_the_next_persons(api, lead):
    assert api.post("/api/edits/", {"user": lead.pk + 1, "edits": []}, format="json").status_code == 401


def test_the_concordance_finds_several_words_by_script_sound_or_english(api, project):
    upload(project, "l.tsv", "बाढी\tflood\nगाउँ\tvillage", "lexicon")
    add_text(project, "गाउँ बाढी आयो।\nबाढी गयो।\nकेही छैन।")

    def found(query):
        return [
            line["sentence"] for line in api.get(f"/api/projects/{project.pk}/concordance/", {"q": query}).data["lines"]
        ]

    assert [found(query) for query in ("बाढी", "badhi", "Flood", "flood गाउँ", '" OR *')] == [
        [0, 1],
        [0, 1],
        [0, 1],
        [0],
        [],
    ]


def test_the_web_process_never_imports_torch():
    code = "import sys, annotator.wsgi, annotator.urls; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    "value",
    ["[" * 100_000 + "]" * 100_000, "[" * 900 + "]" * 900, r'"\ud800"', r'{"\udc00": 1}'],
    ids=["too deep to parse", "too deep to walk", "lone surrogate", "lone surrogate in a key"],
)
def test_json_that_cannot_be_stored_gets_400(api, project, value):
    document = add_text(project, "Ali.")
    change = {"slot": "question:0", "after": "VALUE"}
    for path, body in {
        "edits/": {"edits": [{"id": uuid.uuid4().hex, "document": document.pk, "changes": [change]}]},
        "projects/": {"name": "Floods", "lang": "swa", "types": ["VALUE"]},
        f"projects/{project.pk}/models/": {"preset": "VALUE"},
    }.items():
        sent = json.dumps(body).replace('"VALUE"', value)
        assert api.post(f"/api/{path}", sent, content_type="application/json").status_code == 400, path
