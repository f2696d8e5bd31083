"""Files, folders and zip files as one flat list of sources. A zip is read in place, and never unpacked to disk."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from edl_core.formats.source import MAX_FILE_BYTES, Report, Source
from edl_core.progress import Progress, quiet

MAX_FILES = 200_000
_LITTER = ("__MACOSX", "Thumbs.db", "desktop.ini")


def open_all(
    paths: Iterable[Path | tuple[Path, str]],
    report: Report,
    limit: int | None = MAX_FILE_BYTES,
    progress: Progress = quiet,
    encoding: str = "",
) -> list[Source]:
    """A path may come with the user's name for it. All the sources share the `report`.

    `encoding` is that of the files that are not plainly Unicode.
    """
    sources: list[Source] = []
    for given in paths:
        path, name = given if isinstance(given, tuple) else (given, str(given))
        inside = sorted(p for p in path.rglob("*") if p.is_file() and not _is_litter(p.relative_to(path).parts))
        for file in inside if path.is_dir() else [path]:
            source = Source.open(file, str(Path(name, file.relative_to(path))))
            source = replace(source, report=report, limit=limit, progress=progress, chosen_encoding=encoding)
            sources += _members(file, source) if source.name.lower().endswith(".zip") else [source]
    return sources


def _is_litter(parts: Iterable[str]) -> bool:
    return any(
        part in _LITTER or (part.startswith((".", "~$")) and part not in (".", "..", ".dragonfly")) for part in parts
    )


def _members(path: Path, source: Source) -> Iterator[Source]:
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError) as error:
        raise source.error("is not a whole zip file.") from error
    check_zip(archive, source, source.limit)
    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        inner = PurePosixPath(member.filename.replace("\\", "/").lstrip("/"))
        if inner.name and not member.is_dir() and not _is_litter(inner.parts):
            name = f"{source.name}/{inner}"
            own = replace(source, name=name, opener=partial(open_member, archive, member), size=member.file_size)
            if inner.suffix.lower() == ".zip":
                own.refuse("is a zip file inside another. Unpack it first.")
            else:
                yield own


def open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    return io.BufferedReader(archive.open(member))  # type: ignore[type-var]


def check_zip(archive: zipfile.ZipFile, source: Source, limit: int | None) -> None:
    """zipfile never reads past a member's stated size, so the stated sizes can be trusted."""
    members = archive.infolist()
    if len(members) > MAX_FILES:
        raise source.error(f"is over the limit of {MAX_FILES:,} files. Split it.")
    if limit and sum(member.file_size for member in members) > limit:
        raise source.error(f"is over the limit of {limit // 10**6:,} MB when unpacked. Split it.")
    if any(member.flag_bits & 1 for member in members):
        raise source.error("needs a password. Save it again without one.")
