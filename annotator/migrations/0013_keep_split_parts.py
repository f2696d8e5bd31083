"""Records the parts that documents have had in split exports, so that they stay in them."""

import json
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

from django.conf import settings
from django.db import migrations
from django.db.models.functions import Coalesce

DIGEST_BOUNDS = {"train": "cccd", "dev": "e666", "test": "g"}
TABLE_OFFSETS_COLUMN = 3
UPDATED_AT_ONCE = 900


def ids_in(archive: zipfile.ZipFile, member: str) -> Iterator[str]:
    """The documents that a file of an export names, with its own changes to their ids. CoNLL names none."""
    if member.endswith(".jsonl"):
        for line in archive.open(member):
            record = json.loads(line)
            yield record.get("document", record["id"])
    elif member.endswith(".tab"):
        for line in archive.open(member):
            yield line.decode().split("\t")[TABLE_OFFSETS_COLUMN].rpartition(":")[0]
    elif member.endswith(".txt"):
        yield PurePosixPath(member).stem.removesuffix(".rsd")


def parts_in(path: Path) -> dict[str, str]:
    """By the id in the export. A file that is gone or damaged says no more than could be read of it."""
    found = {}
    unreadable = (OSError, EOFError, zipfile.BadZipFile, zlib.error, ValueError, LookupError)
    with suppress(*unreadable), zipfile.ZipFile(path) as archive:
        for member in archive.namelist():
            part = re.split(r"[./]", member)[0]
            if part in DIGEST_BOUNDS:
                found.update(dict.fromkeys(ids_in(archive, member), part))
    return found


def part_in_newest(exported: list[dict[str, str]], name: str) -> str | None:
    for parts in exported:
        for written_as in (name, "_".join(name.split())):
            if written_as in parts:
                return parts[written_as]
    return None


def keep_parts(project: Any) -> None:
    exports = list(project.exports.filter(title__endswith=", split").order_by("-pk"))
    if not exports:
        return
    folder = settings.DATA_FOLDER / "projects" / str(project.pk) / "exports"
    exported = [parts_in(folder / export.file_name) for export in exports]
    annotated = set(project.layers.values_list("document", flat=True))
    documents = project.documents.filter(split_part="", upload__created_at__lte=exports[0].created_at)
    by_part = defaultdict(list)
    for pk, name, digest in documents.values_list("pk", "name", Coalesce("duplicate_of__digest", "digest")):
        if part := part_in_newest(exported, name):
            by_part[part].append(pk)
        elif pk in annotated:
            # The rule by which those exports were made.
            by_part[next(part for part, bound in DIGEST_BOUNDS.items() if digest < bound)].append(pk)
    for part, ids in by_part.items():
        for start in range(0, len(ids), UPDATED_AT_ONCE):
            project.documents.filter(pk__in=ids[start : start + UPDATED_AT_ONCE]).update(split_part=part)


def keep_split_parts(apps: Any, schema_editor: Any) -> None:
    for project in apps.get_model("annotator", "Project").objects.all():
        keep_parts(project)


class Migration(migrations.Migration):
    dependencies = [("annotator", "0012_staff_from_leading")]

    operations = [migrations.RunPython(keep_split_parts, migrations.RunPython.noop)]
