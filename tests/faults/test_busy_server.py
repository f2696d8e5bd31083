"""One client cannot keep the others from working."""

from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.client import PASSWORD, Client, tagging
from tests.faults.steps import with_a_document
from tests.server import wait_for

A_WORKER_THAT_TAKES_NO_JOBS = """
from datetime import datetime, timedelta, UTC
from annotator.models import Worker
Worker.objects.create(name="busy", queues="quick", heard_at=datetime.now(UTC) + timedelta(hours=1))
"""


def test_a_save_does_not_wait_for_calls_that_tag_text(new_server):
    server = new_server().start("--no-worker")
    server.run("worker", "--queues", "files")
    server.command("shell", "--command", A_WORKER_THAT_TAKES_NO_JOBS)
    lead = Client(server)
    project, document = with_a_document(lead)
    with ThreadPoolExecutor(20) as pool:
        calls = [pool.submit(lead.request, "POST", f"{project}/tag/", json={"text": f"Ali {i}"}) for i in range(20)]
        wait_for(lambda: sum(call.done() for call in calls) >= 12, seconds=50)
        lead.save(tagging(document, 0, 4))
        assert [call.result().status_code for call in calls if call.done()] == [202] * 12
        for job in lead.get(f"{project}/jobs/", kind="tag")["results"]:
            lead.call("DELETE", f"jobs/{job['id']}/")


def test_a_proxy_on_the_same_host_says_whose_wrong_passwords_they_are(new_server):
    server = new_server(CHINESE_ROOM_URL="http://localhost").start("--no-worker")
    Client(server, link=server.first_link.removeprefix("http://localhost"))

    def sign_in(password, address):
        with httpx.Client(base_url=server.url, headers={"X-Forwarded-For": address}, trust_env=False) as http:
            form = {"csrfmiddlewaretoken": http.get("/login/").cookies["chineseroom_csrf"]}
            return http.post("/login/", data=form | {"username": "lead", "password": password}).status_code

    assert [sign_in("wrong", "192.0.2.1") for _ in range(10)][-1] == 429
    assert sign_in(PASSWORD, "192.0.2.2") == 302
