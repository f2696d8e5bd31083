"""The real server and its workers, as `chinese-room serve` starts them, on a data folder of their own."""

import itertools
import os
import re
import signal
import socket
import subprocess
import sys
import time
import urllib.request
import uuid
from contextlib import suppress
from urllib.parse import urlsplit

import psycopg
import redis

from edl_core.files import home

# Tests run in up to three processes. Each has five of Redis's databases, and number 0 is for the app's tests.
_redis_numbers = itertools.cycle(range(1 + int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:]), 16, 3))
_SERVICE_VARIABLES = ("DATABASE_URL", "CELERY_BROKER_URL")


def wait_for(condition, seconds=90):
    """It asks less often as time goes on, since asking takes the processor from what it waits for."""
    started = time.monotonic()
    while not (result := condition()):
        waited = time.monotonic() - started
        assert waited < seconds, "waited in vain"
        time.sleep(min(0.03 + waited / 20, 0.5))
    return result


def answers(url):
    with suppress(OSError), urllib.request.urlopen(url, timeout=30):
        return True
    return False


def living():
    """Each process's parent and command."""
    rows = subprocess.run(["ps", "-ewwo", "pid=,ppid=,stat=,args="], capture_output=True, text=True, check=True).stdout
    fields = (row.split(maxsplit=3) for row in rows.splitlines())
    return {int(pid): (int(parent), command) for pid, parent, state, command in fields if state[0] != "Z"}


def descendants(pid, running=""):
    processes, found = living(), {pid}
    while more := {child for child, (parent, _) in processes.items() if parent in found} - found:
        found |= more
    return {child for child in found - {pid} if running in processes[child][1]}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    def __init__(self, folder, encoder="", team=None, data=None, settings="tests.server_settings", **env):
        """With `team`, it gets a new PostgreSQL database and a Redis database of its own."""
        self.folder, self.port, self.processes = folder, free_port(), []
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / "log.txt"
        self.log.touch()
        self.home = data or folder / "home"
        self.home.mkdir(exist_ok=True)
        for cache in ("kb", "primed"):  # preparing each takes a while
            (home() / cache).mkdir(exist_ok=True)
            (self.home / cache).symlink_to(home() / cache)
        own = {"CHINESE_ROOM_HOME": str(self.home), "CHINESE_ROOM_ENCODER": encoder, "DJANGO_SETTINGS_MODULE": settings}
        inherited = {name: value for name, value in os.environ.items() if name not in _SERVICE_VARIABLES}
        self.env = inherited | own | env
        self.may_log_tracebacks = False
        self.database = None
        if team or (team is None and os.environ.get("TEST_SETUP") == "team"):
            self.database = f"test_{uuid.uuid4().hex}"
            self._sql(f"CREATE DATABASE {self.database}")
            broker = urlsplit(os.environ["TEST_REDIS_URL"])._replace(path=f"/{next(_redis_numbers)}").geturl()
            redis.from_url(broker).flushdb()
            database = urlsplit(os.environ["TEST_POSTGRES_URL"])._replace(path=f"/{self.database}").geturl()
            self.env |= {"DATABASE_URL": database, "CELERY_BROKER_URL": broker}

    def _sql(self, statement):
        with psycopg.connect(os.environ["TEST_POSTGRES_URL"], autocommit=True) as connection:
            connection.execute(statement)

    def run(self, *arguments):
        with self.log.open("a") as log:
            command = [sys.executable, "-m", "annotator", *arguments]
            self.processes.append(subprocess.Popen(command, env=self.env, cwd=self.folder, stdout=log, stderr=log))
        return self.processes[-1]

    def command(self, *arguments, **env):
        """Run one to its end, and return what it printed."""
        command = [sys.executable, "-m", "annotator", *map(str, arguments)]
        return subprocess.run(command, env=self.env | env, cwd=self.folder, capture_output=True, text=True, timeout=300)

    def kill(self, process):
        process.kill()
        process.wait()
        self.processes.remove(process)

    def _serve(self, port, *options):
        process, url = self.run("serve", "--port", str(port), *options), f"http://127.0.0.1:{port}"
        wait_for(lambda: process.poll() is not None or answers(f"{url}/healthz"))
        assert process.poll() is None, self.log.read_text()
        return url

    def start(self, *options):
        self._serve(self.port, *options)
        return self

    def start_another_web_process(self):
        return self._serve(free_port(), "--no-worker")

    def start_with_one_worker(self):
        """It is ready sooner than the four that `serve` starts."""
        self.start("--no-worker").run("worker")
        wait_for(lambda: answers(f"{self.url}/healthz/all"))
        return self

    @property
    def first_link(self):
        return re.search(r"http://\S+/join/\S+", self.log.read_text())[0]

    def stop(self):
        while self.processes:
            process = self.processes.pop()
            process.send_signal(signal.SIGINT)
            process.wait(30)

    def close(self):
        self.stop()
        if self.database:
            self._sql(f"DROP DATABASE {self.database} WITH (FORCE)")
        assert self.may_log_tracebacks or "Traceback" not in self.log.read_text(), self.log.read_text()
