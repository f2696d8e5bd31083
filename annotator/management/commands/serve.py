import gc
import os
import signal
import subprocess
import sys
import threading
from typing import Any

import waitress
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from annotator.api.training import MAX_WAITING_CALLS
from annotator.job_kinds import QUEUES
from annotator.services.maintenance import installation
from annotator.services.team import accounts
from edl_core.formats.source import MAX_FILE_BYTES
from edl_core.romanize import romanizer

FREE_THREADS = 8
"""However many calls are waiting for their text to be tagged, these are left for saves and pages."""
NICENESS = {"quick": 3, "files": 6, "training": 12, "corpus": 15}
"""Saving an edit comes before any job, and the next document before training."""


class Command(BaseCommand):
    requires_system_checks = []
    help = "Migrate the database, then run the web server and its workers until Ctrl-C."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default="127.0.0.1", help="For any other, set CHINESE_ROOM_URL too.")
        parser.add_argument("--no-worker", action="store_true", help="Workers are run apart, by the worker command.")

    def handle(self, *args: Any, host: str, port: int, no_worker: bool, **options: Any) -> None:
        try:
            server = waitress.create_server(
                get_wsgi_application(),
                host=host,
                port=port,
                threads=FREE_THREADS + MAX_WAITING_CALLS,
                connection_limit=1000,
                asyncore_use_poll=True,
                max_request_body_size=MAX_FILE_BYTES + 10**8,
                clear_untrusted_proxy_headers=not (settings.PUBLIC_URL or settings.TRUSTED_PROXIES),
            )
        except (OSError, ValueError) as error:
            raise CommandError(f"Cannot listen on {host}:{port} ({error}). Choose another port with --port.") from error
        with installation.migrating():
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", verbosity=0)

        address = settings.PUBLIC_URL or f"http://{host}:{port}"
        self.stdout.write(f"Chinese Room is at {address}/ and keeps its data in {settings.DATA_FOLDER}")
        with installation.lock():  # or hosts that start at once would each make one
            invitation = accounts.first_lead_invitation()
        if invitation:
            self.stdout.write("\nCreate the first account with this link, which works once:\n\n")
            self.stdout.write(f"    {address}{invitation.get_absolute_url()}")
        self.stdout.write("\nPress Ctrl-C to stop.")
        self.stdout.flush()

        workers = [] if no_worker else [_Worker(queue, NICENESS[queue]) for queue in QUEUES]
        # The first name that is called NIL, or search in another script, would otherwise wait for uroman.
        romanizer.start()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.default_int_handler)
        gc.freeze()  # or a full collection would walk every module, in the middle of somebody's save
        try:
            server.run()  # returns on Ctrl-C
        finally:
            for worker in workers:
                worker.stop()


class _Worker:
    """A worker process that is restarted if it dies."""

    def __init__(self, queue: str, niceness: int) -> None:
        self._queue, self._niceness = queue, niceness
        self._stopping = threading.Event()
        self._process = self._start()
        threading.Thread(target=self._keep_alive, daemon=True).start()

    def _start(self) -> subprocess.Popen[bytes]:
        command = [sys.executable, "-P", "-m", "annotator", "worker", "--queues", self._queue, "--stop-with-input"]
        # Its own group keeps Ctrl-C from it. In a session of its own, Linux would ignore its niceness.
        process = subprocess.Popen(command, stdin=subprocess.PIPE, process_group=0)
        if hasattr(os, "setpriority"):
            os.setpriority(os.PRIO_PROCESS, process.pid, min(19, os.getpriority(os.PRIO_PROCESS, 0) + self._niceness))
        return process

    def _keep_alive(self) -> None:
        while not self._stopping.wait(2):
            if self._process.poll() is not None:
                self._process = self._start()

    def stop(self) -> None:
        self._stopping.set()
        try:
            self._process.communicate(timeout=5)
        except (subprocess.TimeoutExpired, KeyboardInterrupt):
            self._process.kill()
