"""Writes a project archive."""

import json
from array import array
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model
from django.template.defaultfilters import pluralize

from annotator import models
from annotator.services.imports.archive_format import FORMAT, MANIFEST, SETTINGS, TABLES, Table
from annotator.services.jobs import runs
from annotator.services.training import borrowing
from edl_core.formats.folder import output_zip, text_member


@contextmanager
def _one_moment() -> Iterator[str]:
    """The name of a second connection, which sees the database as it is now however long it reads."""
    if connection.in_atomic_block:  # another would not see this transaction's rows
        yield DEFAULT_DB_ALIAS
        return
    connections["snapshot"] = other = connections.create_connection(DEFAULT_DB_ALIAS)
    try:
        other.cursor().execute(
            "BEGIN" if other.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
        )
        yield "snapshot"
    finally:
        other.close()


def _rows(table: Table, project: int, using: str) -> Iterator[dict[str, Any]]:
    rows = table.model._default_manager.using(using).order_by("pk")
    ids = array("q", rows.filter(**{table.project: project}).values_list("pk", flat=True))
    columns = table.columns
    for start in range(0, len(ids), table.batch):
        for values in rows.filter(pk__in=ids[start : start + table.batch]).values_list(*columns):
            yield dict(zip(columns.values(), values, strict=True))


def write(run: runs.Run, path: Path) -> str:
    """Returns a summary."""
    counts = Counter[type[Model]]()
    with _one_moment() as using, output_zip(path) as archive:
        project = models.Project.objects.using(using).get(pk=run.job.project_id or 0)
        manifest = {"format": FORMAT, "settings": {name: getattr(project, name) for name in SETTINGS}}
        manifest |= {"live_model": project.live_model_id, "kb": project.kb and project.kb.name}
        archive.writestr(MANIFEST, json.dumps(manifest, ensure_ascii=False))
        for table in TABLES:
            with text_member(archive, table.file_name) as out:
                for row in _rows(table, project.pk, using):
                    counts[table.model] += 1
                    run.progress(f"Writing {table.model._meta.verbose_name_plural}", counts[table.model], 0)
                    out.write(json.dumps(row, ensure_ascii=False, default=str) + "\n")
        folders = {f"models/{own.number}": own.folder for own in project.models.all()}
        for name, folder in (folders | ({"kb": project.kb.folder} if project.kb else {})).items():
            run.progress("Packing models and the knowledge base", 0, 0)
            for file in sorted(own for own in folder.rglob("*") if own.is_file()):
                archive.write(file, f"{name}/{file.relative_to(folder).as_posix()}")
        for upload in borrowing.corpora_of(project).using(using):
            archive.write(upload.borrowed_path, f"borrowed/{upload.pk}.jsonl")
    named = {"document": models.Document, "layer": models.Layer, "edit": models.Edit, "model": models.ModelVersion}
    return ", ".join(f"{counts[model]:,} {name}{pluralize(counts[model])}" for name, model in named.items())
