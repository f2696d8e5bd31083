"""Where a format with several files writes them: a folder, or a zip file."""

import io
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from edl_core.files import whole_file, whole_folder

AddFile = Callable[[str, str], object]
"""Takes a path within the folder, and the file's text."""


@contextmanager
def output_zip(path: Path) -> Iterator[zipfile.ZipFile]:
    with whole_file(path) as scratch, zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        yield archive


def text_member(archive: zipfile.ZipFile, name: str) -> TextIO:
    return io.TextIOWrapper(archive.open(name, "w", force_zip64=True), "utf-8", newline="")


@contextmanager
def output_folder(path: Path) -> Iterator[AddFile]:
    if path.suffix.lower() == ".zip":
        with output_zip(path) as archive:
            yield archive.writestr
        return
    with whole_folder(path, None, is_durable=False) as folder:

        def add(name: str, text: str) -> None:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.encode())

        yield add
