"""Pretrained models come from the cache first, and the hub is asked only for what is missing."""

import hashlib
import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from huggingface_hub import constants, hf_api

from edl_core.pretrained import hub
from edl_core.pretrained.encoder import Encoder
from edl_core.pretrained.translator import Translator
from tests.tiny_models import cache_translator

NAME = "tests/encoder"
COMMIT = "0" * 40
SILENCE_SECONDS = 20


class MockHub(ThreadingHTTPServer):
    """Serves one folder as every model. Its `mood` is "serving", "silent" or "refusing"."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder = folder
        self.mood = "serving"
        self.requests = []
        self.was_asked = threading.Event()
        self.may_hang_up = threading.Event()

    def downloads(self):
        return {Path(path).name for method, path in self.requests if method == "GET" and "/resolve/" in path}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.wfile.write(self.answer())

    def do_HEAD(self):
        self.answer()

    def answer(self):
        server = self.server
        if "tests/" not in self.path:  # the client also asks for things that have nothing to do with a model
            return self.reply(404)
        server.requests.append((self.command, self.path))
        server.was_asked.set()
        if server.mood == "silent":
            server.may_hang_up.wait(SILENCE_SECONDS)
            return b""
        if server.mood == "refusing":
            return self.reply(503)
        if self.path.startswith("/api/models/"):
            files = [*(file.name for file in server.folder.iterdir()), "pytorch_model.bin", "onnx/config.json"]
            listing = {"id": NAME, "sha": COMMIT, "siblings": [{"rfilename": file} for file in files]}
            return self.reply(200, json.dumps(listing).encode())
        file = server.folder / Path(self.path).name
        return self.reply(200, file.read_bytes()) if file.exists() else self.reply(404)

    def reply(self, status, body=b""):
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", hashlib.sha256(body).hexdigest()[:40])
        self.send_header("X-Repo-Commit", COMMIT)
        self.end_headers()
        return body

    def log_message(self, *arguments):
        pass


@pytest.fixture
def mock_hub(encoder, tmp_path, monkeypatch):
    server = MockHub(Path(encoder))
    address = f"http://127.0.0.1:{server.server_port}"
    monkeypatch.setattr(constants, "ENDPOINT", address)
    monkeypatch.setattr(hf_api.api, "endpoint", address)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", address + "/{repo_id}/resolve/{revision}/{filename}")
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
    yield server
    server.may_hang_up.set()
    server.shutdown()
    server.server_close()


@pytest.fixture
def cached(mock_hub, encoder, tmp_path):
    """The encoder's folder in the cache."""
    repository = tmp_path / "models--tests--encoder"
    (repository / "refs").mkdir(parents=True)
    (repository / "refs" / "main").write_text(COMMIT)
    return shutil.copytree(encoder, repository / "snapshots" / COMMIT)


@pytest.mark.parametrize("mood", ["silent", "refusing"])
def test_cached_models_load_without_asking_the_hub(mock_hub, cached, mood):
    mock_hub.mood = mood
    cache_translator("tests/translator")
    (vectors,) = Encoder(NAME).vectors([["Amina", mood]])
    (english,) = Translator("tests/translator").translate(["Amina"], "swa")
    assert (len(vectors), english[0]) == (2, "z")
    assert mock_hub.requests == []


def test_a_new_model_is_downloaded_once_and_in_one_format(mock_hub, encoder):
    Encoder(NAME).load()
    assert mock_hub.downloads() == {file.name for file in Path(encoder).iterdir()}
    mock_hub.requests.clear()
    Encoder(NAME).load()
    assert mock_hub.requests == []


@pytest.mark.parametrize("missing", [{"model.safetensors"}, {"tokenizer.json", "tokenizer_config.json"}])
def test_only_what_the_cache_lacks_is_downloaded(mock_hub, cached, missing):
    for file in missing:
        (cached / file).unlink()
    Encoder(NAME).load()
    assert mock_hub.downloads() == missing


@pytest.mark.parametrize("mood", ["silent", "refusing"])
def test_a_model_that_the_hub_does_not_give_is_unavailable_after_one_try(mock_hub, monkeypatch, mood):
    mock_hub.mood = mood
    monkeypatch.setattr(hub, "ANSWER_SECONDS", 0.3)
    with pytest.raises(hub.Unavailable, match="timed out" if mood == "silent" else "503"):
        Encoder(NAME)
    assert mock_hub.was_asked.wait(SILENCE_SECONDS)
    assert len(mock_hub.requests) == 1


def test_a_cached_model_loads_while_another_waits_for_the_hub(mock_hub, cached):
    mock_hub.mood = "silent"
    Encoder(NAME).load()
    waiting = threading.Thread(target=pytest.raises, args=(hub.Unavailable, Encoder, "tests/other"))
    waiting.start()
    assert mock_hub.was_asked.wait(SILENCE_SECONDS)
    Encoder(NAME).load()
    assert waiting.is_alive()
    mock_hub.may_hang_up.set()
    waiting.join()
