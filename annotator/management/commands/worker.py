import os
import signal
import sys
import threading
import warnings
from argparse import SUPPRESS
from typing import Any

from celery.exceptions import SecurityWarning
from celery.signals import worker_ready
from django.core.management.base import BaseCommand, CommandParser

from annotator.celery import app
from annotator.services import jobs


class Command(BaseCommand):
    help = "Run a Celery worker for imports, suggestions, training and exports."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--queues", default=f"{jobs.QUICK},{jobs.SLOW}", help="quick, slow (training), or both")
        parser.add_argument("--threads", type=int, default=6, help="How many jobs run at once.")
        parser.add_argument("--stop-with-input", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, queues: str, threads: int, stop_with_input: bool, **options: Any) -> None:
        def stop(*args: object) -> None:
            """Jobs are handed back, not waited for: one may take an hour, and all can be run again."""
            try:
                for run in list(getattr(sys.modules.get("annotator.tasks"), "running", ())):
                    run.release()
            finally:
                os._exit(0)

        def watch_input() -> None:
            """`serve` holds the other end, which closes however it dies."""
            while os.read(sys.stdin.fileno(), 1):
                pass
            stop()

        if stop_with_input:
            threading.Thread(target=watch_input, daemon=True).start()
        # Jobs run side by side on few cores, where torch's threads must sleep, not spin, while they wait.
        os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
        # Celery warns root about pickled messages, which are never accepted here.
        warnings.simplefilter("ignore", SecurityWarning)
        from annotator import tasks

        @worker_ready.connect(weak=False)
        def ready(**signal_arguments: object) -> None:
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, lambda *_: threading.Thread(target=stop).start())
            threading.Thread(target=tasks.keep_watch, daemon=True).start()

        pool = ["--pool", "threads", "--concurrency", str(threads), "--queues", queues]
        app.worker_main(["--quiet", "worker", *pool, "--without-gossip", "--without-mingle", "--without-heartbeat"])
