"""The examples in the docs run as they are written, on small model-written files."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from edl_core.formats import write_documents
from tests import made_up
from tests.client import Client

DOCS = Path(__file__).parents[2] / "docs"
PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


def examples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", (DOCS / page).read_text(encoding="utf-8"), re.M | re.S)


def run(server, *command, **env):
    """In the server's folder and with its settings. Returns what it printed."""
    env = server.env | {"PATH": PATH, "NO_PROXY": "127.0.0.1"} | env
    result = subprocess.run(command, cwd=server.folder, env=env, capture_output=True, text=True, timeout=600)
    assert result.returncode == 0, result.stdout[-2000:] + result.stderr[-2000:]
    return result.stdout


def shell(server, script, **env):
    return run(server, "bash", "-e", "-o", "pipefail", "-c", script, **env)


@pytest.fixture
def server(new_server, encoder):
    return new_server(encoder=encoder, team=False)


def test_the_api_page(server):
    lead = Client(server.start_with_one_worker())
    form = {"csrfmiddlewaretoken": lead.http.cookies["chineseroom_csrf"]}
    account_page = lead.http.post("/account/make-token/", data=form, follow_redirects=True).text
    token = re.search(r'value="(\w+)" aria-label="API token"', account_page)[1]
    (edits,), (script,) = examples("api.md", "json"), examples("api.md", "sh")
    files = {
        "lexicon.tsv": "बाढी\tflood\n",
        "news.jsonl": json.dumps({"text": "काठमाडौंमा बाढी आयो।"}),
        "edits.json": edits,
    }
    for name, content in files.items():
        (server.folder / name).write_text(content, encoding="utf-8")

    printed = shell(server, script, TOKEN=token, ROOM=server.url)
    assert '"status":"saved"' in printed
    assert re.search(r'"text":"काठमाडौंमा बाढी".*"model":"Model \d+"', printed)
    assert {job["state"] for job in lead.get("projects/1/jobs/")["results"]} == {"done"}
    assert (server.folder / "corpus.conll").read_text(encoding="utf-8").startswith("काठमाडौंमा B-GPE\n")


@pytest.mark.long
def test_the_commands_page(server):
    write_documents(made_up.documents(3), server.folder / "train.txt", "conll")
    write_documents(made_up.documents(1, seed=1), server.folder / "test.txt", "conll")
    (server.folder / "swwiki.xml").write_text(made_up.WIKI, encoding="utf-8")
    chinese_room, tagger, kb = examples("commands.md", "sh")
    (python,) = examples("commands.md", "python")

    assert "NERC" in shell(server, tagger)
    assert run(server, sys.executable, "-c", python).startswith("[")
    assert "Dodoma" in shell(server, kb)
    assert all((server.folder / name).stat().st_size for name in ("silver.jsonl", "read.jsonl", "linked.tab"))

    Client(server.start("--no-worker"), name="amina")
    assert "/reset/" in shell(server, chinese_room)
    assert list(server.folder.glob("new-home/knowledge-bases/*/kb.json"))
