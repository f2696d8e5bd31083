"""A PostgreSQL and a Redis of a test's own, which it may stop and start."""

import getpass
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.server import free_port


def postgres_programs():
    return max(Path("/usr/lib/postgresql").glob("*/bin"), default=None)


class Services:
    def __init__(self):
        self.folder, self.ports = Path(tempfile.mkdtemp()), (free_port(), free_port())
        self._as = ["runuser", "-u", "postgres", "--"] if getpass.getuser() == "root" else []
        if self._as:
            shutil.chown(self.folder, "postgres")
        self._postgres(
            "initdb", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8", "--username=postgres", "--no-sync"
        )
        self.env = {
            "DATABASE_URL": f"postgres://postgres@127.0.0.1:{self.ports[0]}/postgres",
            "CELERY_BROKER_URL": f"redis://127.0.0.1:{self.ports[1]}/0",
        }
        self.start()

    def _postgres(self, program, *arguments):
        command = [*self._as, postgres_programs() / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, cwd="/", check=True, stdout=subprocess.DEVNULL)

    def start(self):
        self._postgres(
            "pg_ctl",
            "start",
            "--wait",
            "-l",
            self.folder / "log",
            "-o",
            f"-p {self.ports[0]} -h 127.0.0.1 -k {self.folder}",
        )
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.ports[1]), "--save", ""]
        self._redis = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)

    def crash(self):
        """Redis forgets its messages."""
        self._postgres("pg_ctl", "stop", "-m", "immediate")
        self._redis.kill()
        self._redis.wait()

    def close(self):
        self.crash()
        shutil.rmtree(self.folder)
