"""Real processes, and real faults. No acknowledged edit is lost, no result lands twice, and the user is told."""

import json
import os
import shutil
import signal
import subprocess
import threading
from contextlib import suppress

import httpx
import pytest

from edl_core.formats.jsonl import as_record
from tests import made_up
from tests.client import Client, tagging
from tests.faults.services import Services, postgres_programs
from tests.server import descendants, free_port, wait_for

IS_TEAM = os.environ.get("TEST_SETUP") == "team"
TEXT = "neno " * 400


def jsonl(documents):
    return "\n".join(json.dumps(as_record(document)) for document in documents)


def with_a_document(lead, text=TEXT, **settings):
    project = lead.project(**settings)
    lead.ended(lead.upload(project, "a.txt", text))
    return project, lead.get(f"{project}/documents/")["results"][0]["id"]


def test_killing_the_worker_in_an_import_in_training_and_in_tagging_the_corpus(new_server):
    server = new_server(settings="annotator.settings").start("--no-worker")  # training must take a while
    lead, worker = Client(server), server.run("worker", "--threads", "4")
    small, large = lead.project(), lead.project(copies=0)
    lead.upload(small, "a.jsonl", jsonl(made_up.documents(230, lines=1)))
    lead.wait_for_jobs(small)
    lead.ended(lead.post(f"{small}/models/", preset="light"))

    training = lead.post(f"{small}/models/", preset="light")
    wait_for(lambda: lead.now(training)["stage"] == "Training")
    importing = lead.upload(large, "a.jsonl", jsonl(documents := made_up.documents(1500, seed=1, lines=3)))
    exporting = lead.post(f"{small}/exports/", format="jsonl", of="(model)")
    wait_for(lambda: lead.get(f"{large}/documents/", limit=1)["count"])
    server.kill(worker)
    assert [lead.now(job)["state"] for job in (importing, training, exporting)] == ["running", "running", "waiting"]
    assert lead.get(f"{small}/")["live_model"] == lead.get(f"{small}/models/")["results"][0]["id"]
    wait_for(lambda: lead.now(importing)["lacks_a_worker"])
    assert lead.http.get("/healthz/all").json()["files worker"] is False

    server.run("worker", "--threads", "4")
    assert [lead.ended(job)["state"] for job in (importing, training, exporting)] == ["done"] * 3
    assert [model["number"] for model in lead.get(f"{small}/models/")["results"]] == [2, 1]
    assert len(lead.get(f"exports/{lead.now(exporting)['result']['export']}/file/").splitlines()) == 230
    names = sum(len(document.mentions) for document in documents)
    assert (
        f"1,500 documents, 4,500 sentences, {names:,} names"
        in lead.ended(lead.post(f"{large}/exports/", format="conll"))["message"]
    )
    assert lead.http.get("/healthz/all").status_code == 200


def save_all(lead, edits, acknowledged):
    """As the room's outbox does: each edit is sent until the server has it."""
    for edit in edits:

        def is_saved(edit=edit):
            with suppress(httpx.TransportError):
                return lead.request("POST", "edits/", json={"edits": [edit]}).is_success

        wait_for(is_saved)
        acknowledged.append(edit["changes"][0]["slot"])


def saving(lead, document, count=150):
    edits, acknowledged = [tagging(document, 5 * i, 5 * i + 4) for i in range(count)], []
    (thread := threading.Thread(target=save_all, args=(lead, edits, acknowledged))).start()
    wait_for(lambda: len(acknowledged) > 5)
    return thread, acknowledged


def test_killing_the_web_process_in_the_middle_of_saves(new_server):
    server = new_server().start()
    lead = Client(server)
    project, document = with_a_document(lead)
    thread, acknowledged = saving(lead, document)
    server.kill(server.processes[0])
    assert len(acknowledged) < 150
    if not IS_TEAM:  # the embedded broker loses its messages too
        (server.home / "broker.sqlite3").unlink()
    server.start()
    thread.join()
    layer = lead.get(f"documents/{document}/")["layer"]
    assert (set(layer["slots"]), layer["revision"]) == (set(acknowledged), 150)
    assert lead.ended(lead.upload(project, "b.txt", "Habari"))["state"] == "done"


@pytest.mark.skipif(
    not (postgres_programs() and shutil.which("redis-server")), reason="PostgreSQL or Redis is not installed"
)
def test_restarting_postgresql_and_redis(new_server, request):
    services = Services()
    server = new_server(team=False, **services.env).start_with_one_worker()
    request.addfinalizer(lambda: (server.stop(), services.close()))
    server.may_log_tracebacks, lead = True, Client(server)
    project, document = with_a_document(lead, copies=0)
    importing = lead.upload(project, "a.jsonl", jsonl(made_up.documents(3000, lines=2)))
    thread, acknowledged = saving(lead, document)
    services.crash()
    web, everything = (httpx.get(server.url + path, trust_env=False) for path in ("/healthz", "/healthz/all"))
    assert (web.status_code, everything.json()["broker"]) == (503, False)
    for response in (lead.request("GET", f"{project}/"), lead.http.get("/")):
        assert (response.status_code, "cannot reach its database" in response.text) == (503, True)
    services.start()
    thread.join()
    assert set(lead.slots(document)) == set(acknowledged)
    assert lead.ended(importing)["message"].startswith("Added 3,000 documents.")
    assert lead.ended(lead.upload(project, "b.txt", "Habari"))["state"] == "done"


def test_killing_uroman_and_damaging_the_live_model(new_server):
    server = new_server().start()
    lead = Client(server)
    project, _ = with_a_document(lead, "Москва")
    lead.upload(project, "a.jsonl", jsonl(made_up.documents(3)))
    lead.wait_for_jobs(project)
    for _ in range(2):
        lead.ended(lead.post(f"{project}/models/", preset="light"))
    server.stop()
    newest = max(server.home.glob("projects/*/models/*/weights.safetensors"), key=lambda path: path.stat().st_mtime)
    newest.write_bytes(newest.read_bytes()[:-4] + b"junk")
    server.start()
    everyone = server.processes[0].pid
    for pid in wait_for(lambda: len(found := descendants(everyone, "romanize.child")) == 3 and found):
        os.kill(pid, signal.SIGKILL)

    lead.upload(project, "b.txt", "bwana Тобари alisema hivyo leo .")
    lead.wait_for_jobs(project)
    document = lead.get(f"{project}/documents/")["results"][-1]["id"]
    shown = wait_for(lambda: (own := lead.get(f"documents/{document}/"))["suggestions"] and own)
    assert "".join(shown["reading"]["words"][1]["sounds"]) == "Tobari"
    assert lead.get(f"{project}/entities/", q="Найроби")[0]["name"] == "Nairobi"
    assert (shown["engine"]["label"], "from Model 1" in shown["engine"]["detail"]) == ("Model 2 cannot be used", True)
    assert lead.post(f"{project}/tag/", text="bwana Gamesu Pirota alisema hivyo leo .")["model"] == "Model 1"


@pytest.fixture
def small_volume(tmp_path):
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=12m", "tmpfs", tmp_path], check=False).returncode:
        pytest.xfail("this user may not mount a volume")
    yield tmp_path
    subprocess.run(["umount", "--lazy", tmp_path], check=True)


def test_a_full_data_folder(small_volume, new_server):
    server = new_server(data=small_volume).start()
    server.may_log_tracebacks, lead = True, Client(server)
    project, document = with_a_document(lead)
    lead.post(
        "edits/", edits=[{"id": "0" * 32, "document": document, "changes": [{"slot": "sentence:0", "after": "done"}]}]
    )
    lead.wait_for_jobs(project)
    with suppress(OSError), (small_volume / "filler").open("wb", buffering=0) as filler:
        while filler.write(b"x" * 4096):
            pass

    refused = lead.request("POST", f"{project}/uploads/", files={"file": ("b.txt", "Habari")})
    assert (refused.status_code, "disk is full" in refused.text) == (503, True)
    if IS_TEAM:
        assert (
            "data folder could not be used" in lead.ended(lead.post(f"{project}/exports/", format="jsonl"))["message"]
        )
    edits = [tagging(document, 5 * i, 5 * i + 4) for i in range(150)]
    answers = [lead.request("POST", "edits/", json={"edits": [edit]}) for edit in edits]
    assert all(answer.is_success or "disk is full" in answer.text for answer in answers)
    assert all(answer.is_success for answer in answers) == IS_TEAM

    (small_volume / "filler").unlink()
    assert {edit["changes"][0]["slot"] for edit, answer in zip(edits, answers, strict=True) if answer.is_success} < set(
        lead.slots(document)
    )
    save_all(lead, edits, [])
    assert len(lead.slots(document)) == 151
    assert lead.ended(lead.post(f"{project}/exports/", format="jsonl"))["state"] == "done"


def test_an_unreachable_model_hub(new_server):
    closed = {"HF_ENDPOINT": f"http://127.0.0.1:{free_port()}", "HF_HUB_OFFLINE": "0", "NO_PROXY": "127.0.0.1"}
    server = new_server(encoder="some/encoder", **closed).start_with_one_worker()
    lead = Client(server)
    _, document = with_a_document(lead, "Tulifika Nairobi.")
    shown = wait_for(
        lambda: (
            (own := lead.get(f"documents/{document}/"))["engine"]["warning"]
            and own["suggestions"]
            and "encoder" in own["engine"]["label"]
            and own
        ),
        180,
    )
    assert "Check its name and the connection" in shown["engine"]["detail"]
    assert shown["suggestions"]["names"][0]["link"] == "G184745"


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
