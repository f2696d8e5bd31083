"""The data folder, and writing files whole so that a reader never meets half of one."""

import json
import os
import re
import shutil
import sqlite3
import stat
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from edl_core.errors import EdlError

IN_LIST = "IN (SELECT value FROM json_each(?))"


def home() -> Path:
    """The data folder, shared by the app and the `edl` command."""
    folder = Path(os.environ.get("CHINESE_ROOM_HOME") or user_data_path("chinese-room")).expanduser()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # One that was made by hand for this is closed too, but not one that has other uses, as /tmp has.
    if not any(folder.iterdir()) and not folder.stat().st_mode & stat.S_ISVTX:
        make_private(folder)
    return folder.resolve()


def make_private(path: Path) -> None:
    """Close a file or a folder to other users, if it exists and is this user's to close."""
    with suppress(FileNotFoundError, PermissionError):
        mode = path.stat().st_mode
        if mode & (stat.S_IRWXG | stat.S_IRWXO):
            path.chmod(mode & stat.S_IRWXU)


def _flush(path: Path) -> None:
    """Or a power cut could leave it empty under its final name, with a row that points to it."""
    with path.open("rb") as file:
        os.fsync(file.fileno())


@contextmanager
def whole_file(path: Path, is_durable: bool = True) -> Iterator[Path]:
    """Yield a scratch path that becomes `path` if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{uuid.uuid4().hex}-{path.name}")
    try:
        yield scratch
        if is_durable:
            _flush(scratch)
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def whole_folder(path: Path, manifest: str | None, is_durable: bool = True) -> Iterator[Path]:
    """Yield a scratch folder that becomes `path` if the block succeeds.

    Only an empty folder or an earlier one of the same kind, known by its `manifest`, is replaced.
    """
    path = path.resolve()
    if path.exists() and not (manifest and (path / manifest).exists()) and (path.is_file() or any(path.iterdir())):
        raise EdlError(f"{path} already holds other files. Name a new or empty folder.")
    scratch = path.with_name(f".{uuid.uuid4().hex}-{path.name}")
    scratch.mkdir(parents=True)
    try:
        yield scratch
        if is_durable:
            for file in filter(Path.is_file, scratch.rglob("*")):
                _flush(file)
        if path.exists():
            for kept in path.iterdir():
                if not (scratch / kept.name).exists():
                    kept.rename(scratch / kept.name)
            shutil.rmtree(path)
        scratch.rename(path)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def is_scratch(name: str) -> bool:
    return re.match(r"\.[0-9a-f]{32}-", name) is not None


def read_manifest(path: Path, what: str, version: int) -> dict[str, Any]:
    """Read the JSON file that describes a stored folder, and check its format version."""
    try:
        manifest: dict[str, Any] = json.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        raise EdlError(f"{path.parent} is not a {what}: {path.name} is missing or damaged.") from error
    if manifest.get("format") != version:
        raise EdlError(f"The {what} in {path.parent} has a format that needs a newer Chinese Room.")
    return manifest


class ReadOnlyDatabase:
    """An SQLite file that never changes once written. Threads may share it."""

    def __init__(self, path: Path) -> None:
        self._db = sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1&mode=ro", uri=True, check_same_thread=False)
        self._lock = threading.Lock()

    def rows(self, sql: str, *values: object) -> list[Any]:
        """Run a query. A list among the values arrives as JSON, for `IN_LIST`."""
        with self._lock:
            return self._db.execute(sql, [json.dumps(v) if isinstance(v, list) else v for v in values]).fetchall()
