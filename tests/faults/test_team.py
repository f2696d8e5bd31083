"""Several processes work on one installation at once."""

from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

from tests import made_up
from tests.client import Client, tagging
from tests.faults.steps import jsonl, saving, with_a_document
from tests.server import wait_for


def test_a_backup_made_while_people_work_restores_into_a_new_installation(new_server, tmp_path):
    server = new_server().start_with_one_worker()
    lead = Client(server)
    project, document = with_a_document(lead)
    lead.post(
        "edits/", edits=[{"id": "0" * 32, "document": document, "changes": [{"slot": "sentence:0", "after": "done"}]}]
    )
    export = lead.ended(lead.post(f"{project}/exports/", format="conll"))["result"]["export"]
    thread, acknowledged = saving(lead, document, 400)
    before = set(acknowledged)
    assert server.command("backup", tmp_path / "backup").returncode == 0
    thread.join()
    assert "has accounts already" in server.command("restore", tmp_path / "backup").stderr
    server.stop()

    other = new_server()
    assert other.command("restore", tmp_path / "backup").returncode == 0
    lead.http.base_url = other.start("--no-worker").url
    lead.sign_in()
    layer = lead.get(f"documents/{document}/")["layer"]
    assert before < set(layer["slots"])
    assert layer["revision"] == len(layer["slots"])
    assert lead.get(f"exports/{export}/file/").startswith("neno O")


def test_two_web_processes_hand_out_each_document_once_and_apply_each_edit_once(new_server):
    server = new_server().start_with_one_worker()
    lead = Client(server)
    project = lead.project()
    lead.ended(lead.upload(project, "a.jsonl", jsonl(made_up.documents(6)), use="text"))
    urls = [server.url, server.start_another_web_process()]
    links = [lead.post(f"{project}/invitations/")["link"] for _ in range(6)]
    people = [Client(server, link, f"person{i}") for i, link in enumerate(links)]
    for person, url in zip(people, cycle(urls)):
        person.http.base_url = url

    with ThreadPoolExecutor(len(people)) as pool:
        taken = list(pool.map(lambda person: person.post(f"{project}/next/")["id"], people))
        assert len(set(taken)) == 6
        tabs = [Client(server, signs_up=False) for _ in urls]
        tabs[1].http.base_url = urls[1]
        edits = [tagging(document, start, start + 3) for document in taken for start in range(10)]
        list(pool.map(lambda tab: [tab.save(edit) for edit in edits], tabs))
    layers = [lead.get(f"documents/{document}/")["layer"] for document in taken]
    assert {(layer["revision"], len(layer["slots"]), len(layer["history"])) for layer in layers} == {(10, 10, 10)}


def test_suggestions_come_while_the_other_queues_are_stuck(new_server):
    server = new_server().start("--no-worker")
    lead, bulk = Client(server), server.run("worker", "--queues", "files,training,corpus")
    project, document = with_a_document(lead, "Tulifika Nairobi.")
    wait_for(lambda: lead.get(f"{project}/jobs/", kind="rank", state="done")["count"])
    server.kill(bulk)
    ahead = [lead.post(f"{project}/models/", preset="light"), lead.post(f"{project}/exports/", format="archive")]
    server.run("worker", "--queues", "quick")
    assert wait_for(lambda: lead.get(f"documents/{document}/")["suggestions"])["names"][0]["link"] == "G184745"
    assert [lead.now(job)["state"] for job in ahead] == ["queued"] * 2
