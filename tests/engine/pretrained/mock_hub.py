"""A stand-in for the Hugging Face hub, on this machine."""

import hashlib
import json
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.server import PATIENCE_SECONDS

ENCODER_NAME = "tests/encoder"
COMMIT = "0" * 40
_FILES_IN_OTHER_FORMATS = ["pytorch_model.bin", "onnx/config.json"]


class MockHub(ThreadingHTTPServer):
    """Serves one folder as every model. Its `mood` is "serving", "silent" or "refusing"."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = folder
        self.mood = "serving"
        self.requests = []
        self.was_asked = threading.Event()
        self.may_hang_up = threading.Event()

    def downloads(self):
        """The names of the files that were fetched."""
        return {Path(path).name for method, path in self.requests if method == "GET" and "/resolve/" in path}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.wfile.write(self.answer())

    def do_HEAD(self):
        self.answer()

    def answer(self):
        """Send the headers, and return the body."""
        hub = self.server
        if "tests/" not in self.path:  # the client also asks for things that have nothing to do with a model
            return self.reply(HTTPStatus.NOT_FOUND)
        hub.requests.append((self.command, self.path))
        hub.was_asked.set()
        if hub.mood == "silent":
            hub.may_hang_up.wait(PATIENCE_SECONDS)
            return b""
        if hub.mood == "refusing":
            return self.reply(HTTPStatus.SERVICE_UNAVAILABLE)
        if self.path.startswith("/api/models/"):
            return self.reply(HTTPStatus.OK, self.listing())
        file = hub.folder / Path(self.path).name
        if not file.exists():
            return self.reply(HTTPStatus.NOT_FOUND)
        return self.reply(HTTPStatus.OK, file.read_bytes())

    def listing(self):
        names = [file.name for file in self.server.folder.iterdir()] + _FILES_IN_OTHER_FORMATS
        siblings = [{"rfilename": name} for name in names]
        return json.dumps({"id": ENCODER_NAME, "sha": COMMIT, "siblings": siblings}).encode()

    def reply(self, status, body=b""):
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", hashlib.sha256(body).hexdigest()[: len(COMMIT)])
        self.send_header("X-Repo-Commit", COMMIT)
        self.end_headers()
        return body

    def log_message(self, *arguments):
        pass
