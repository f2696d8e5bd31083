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

_COMPRESSION_LEVEL = 3


@contextmanager
def output_zip(path: Path) -> Iterator[zipfile.ZipFile]:
    """A zip file that appears only when it is complete."""
    with (
        whole_file(path) as scratch,
        zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED, compresslevel=_COMPRESSION_LEVEL) as archive,
    ):
        yield archive


def text_member(archive: zipfile.ZipFile, name: str) -> TextIO:
    return io.TextIOWrapper(archive.open(name, "w", force_zip64=True), encoding="utf-8", newline="")


@contextmanager
def output_folder(path: Path) -> Iterator[AddFile]:
    """Yield a function that adds a file to the folder, or to a zip file if the name ends so."""
    if path.suffix.lower() == ".zip":
        with output_zip(path) as archive:
            yield archive.writestr
        return
    with whole_folder(path, manifest=None, is_durable=False) as folder:

        def add(name: str, text: str) -> None:
            file = folder / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(text.encode())

        yield add
