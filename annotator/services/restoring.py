"""Restores a project archive into a new project. Nothing in it can name a row or a file outside that project."""

import json
import shutil
import uuid
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import regex
from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.db import DataError, IntegrityError
from django.db.models import DateTimeField, Model

from annotator import models
from annotator.services import jobs, projects, queue, team, training, uploads
from annotator.services.archiving import FORMAT, MANIFEST, SETTINGS, TABLES, Table
from annotator.services.batching import chunks
from edl_core.files import whole_folder
from edl_core.formats import Source
from edl_core.formats.bundle import check_zip, open_member
from edl_core.kb import KnowledgeBase
from edl_core.pretrained import encoder_setting
from edl_core.text import language_code

MAX_UNPACKED = 20_000_000_000
_SAFE_PATH = regex.compile(r"(?:[\w-]+/)?\.?[\w-][\w.-]*", regex.ASCII)
_REFERRED_TO = (models.Upload, models.Document, models.Layer, models.ModelVersion)
_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, ValueError, TypeError, AttributeError, OverflowError)
_UNCHECKED = "It is being restored."
Ids = dict[type[Model], dict[int, int]]


def restore(run: jobs.Run, upload: models.Upload) -> None:
    source = replace(Source.open(upload.folder / "0", upload.name), limit=MAX_UNPACKED)
    _clear(run, upload)
    try:
        with zipfile.ZipFile(upload.folder / "0") as archive:
            check_zip(archive, source, MAX_UNPACKED)
            _restore(run, upload, archive, source)
    except (*_FAULTS, NotImplementedError, ValidationError, FieldDoesNotExist, IntegrityError, DataError) as error:
        _clear(run, upload)
        raise source.error("is not a whole project archive. Make one on a project's Export page.") from error


def _clear(run: jobs.Run, upload: models.Upload) -> None:
    """Of what an earlier attempt restored. Other uploads are refused until the archive is in."""
    for table in reversed(TABLES):
        rows = table.model._default_manager.filter(**{table.project: upload.project_id})
        with run.publishing():
            (rows.exclude(pk=upload.pk) if table.model is models.Upload else rows).delete()


def _records(archive: zipfile.ZipFile, source: Source, name: str) -> Iterator[Any]:
    member = replace(source, name=f"{source.name}/{name}", opener=partial(open_member, archive, archive.getinfo(name)))
    member.encoding = "utf-8"
    return (json.loads(line) for _, line in member.lines())


def _restore(run: jobs.Run, upload: models.Upload, archive: zipfile.ZipFile, source: Source) -> None:
    project, (manifest,) = run.project, _records(archive, source, MANIFEST)
    if manifest["format"] != FORMAT:
        raise source.error("is from a newer Chinese Room. Upgrade this one first.")
    vars(project).update({name: manifest["settings"][name] for name in SETTINGS})
    project.lang = language_code(project.lang)
    project.renamed, project.presets = _strings(project.renamed), _strings(project.presets)
    project.clean_fields(exclude=[field.name for field in project._meta.fields if not getattr(project, field.attname)])
    projects.check(project)
    ids: Ids = defaultdict(dict, {models.Project: defaultdict(lambda: project.pk)})
    for table in TABLES:
        for chunk in chunks(_records(archive, source, table.file_name), 100 if table.model is models.Content else 900):
            run.progress(f"Restoring {table.model._meta.verbose_name_plural}", 0, 0)
            _save(run, table, chunk, ids, upload.author)
    run.progress("Unpacking models and the knowledge base", 0, 0)
    for old, new in ids[models.Upload].items():
        if (own := project.uploads.get(pk=new)).use == models.Upload.Use.BORROW and own.is_imported:
            _copy(archive, f"borrowed/{old}.jsonl", own.borrowed_path)
    for version in project.models.all():
        _unpack(archive, f"models/{version.number}/", version.folder)
        project.models.filter(pk=version.pk).update(
            trouble=_trouble(version) if version.trouble == _UNCHECKED else version.trouble
        )
    if manifest["kb"]:
        project.kb = models.KnowledgeBase(
            owner=run.job.user, name=str(manifest["kb"])[:100], folder_name=uuid.uuid4().hex
        )
        _unpack(archive, "kb/", project.kb.folder)
        project.kb.size = KnowledgeBase(project.kb.folder).size
    project.live_model = project.models.filter(
        pk=ids[models.ModelVersion].get(manifest["live_model"], 0), trouble=""
    ).first()
    project.is_pinned = project.is_pinned and project.live_model is not None
    with run.publishing():
        if project.kb:
            project.kb.save()
        project.save(update_fields=[*SETTINGS, "kb", "live_model"])
        queue.recount(project, project.documents.values("pk"))
        uploads.mark_imported(upload)
        if not project.live_model:
            training.retrain_if_due(project)
        run.finish(
            f"Restored {project.documents.count():,} documents. Invite the team, and hand them their work under Team."
        )


def _strings(given: dict[str, Any]) -> dict[str, str]:
    return {name: str(value) for name, value in given.items()}


def _save(run: jobs.Run, table: Table, records: list[dict[str, Any]], ids: Ids, lead: str) -> None:
    model, old_ids = table.model, [record.pop("id", 0) for record in records]
    references = {f.attname: f.related_model for f in model._meta.fields if isinstance(f.related_model, type)}
    for record in records:
        record.pop("duplicate_of_id", None)
        record |= {name: ids[to][record[name]] for name, to in references.items() if record.get(name) is not None}
        record |= {"folder_name": uuid.uuid4().hex} if "folder_name" in record else {}
        _adapt(model, record, ids, lead)
    rows = [model(**record) for record in records if record.keys() <= {field.attname for field in model._meta.fields}]
    dated = [f.name for f in model._meta.fields if isinstance(f, DateTimeField) and (f.auto_now or f.auto_now_add)]
    with run.publishing():
        model._default_manager.bulk_create(rows)
        for row, record in zip(rows, records, strict=True):
            vars(row).update({name: record[name] for name in dated})
        if dated:
            model._default_manager.bulk_update(rows, dated)
    if model in _REFERRED_TO:
        ids[model].update(zip(old_ids, (row.pk for row in rows), strict=True))


def _adapt(model: type[Model], record: dict[str, Any], ids: Ids, lead: str) -> None:
    """Somebody here with an annotator's name may be another person. Ids inside JSON change like the rest."""
    documents = ids[models.Document]
    if model is models.Layer and record["name"] != lead:
        record["name"] = team.outsider(record["name"])
    elif model is models.Document:
        record |= {"changes": 1, "opened_at": None}
    elif model is models.Edit:
        record["changes"] = [
            own | {"document": documents.get(own["document"], own["document"] and 0)} for own in record["changes"]
        ]
    elif model is models.Relink:
        record["places"] = [
            [ids[models.Layer][layer], *span] for layer, *span in record["places"] if layer in ids[models.Layer]
        ]
    elif model is models.Score:
        record["errors"] = [own | {"id": documents[own["id"]]} for own in record["errors"] if own["id"] in documents]
    elif model is models.ModelVersion:
        record["trouble"] = record["trouble"] or _UNCHECKED


def _copy(archive: zipfile.ZipFile, name: str, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with archive.open(name) as packed, path.open("wb") as out:
        shutil.copyfileobj(packed, out)


def _unpack(archive: zipfile.ZipFile, prefix: str, folder: Path) -> None:
    inner = [name.removeprefix(prefix) for name in archive.namelist() if name.startswith(prefix)]
    with whole_folder(folder, None) as scratch:
        for name in filter(_SAFE_PATH.fullmatch, inner):
            _copy(archive, prefix + name, scratch / name)


def _trouble(version: models.ModelVersion) -> str:
    """A model from outside may use only this installation's encoder: any other could be a path, an address or code."""
    try:
        settings = json.loads((version.folder / "model.json").read_text(encoding="utf-8"))["settings"]
    except OSError:
        return "Its files were not in the archive."
    use = settings["encoder_use"]
    if use == "none" or (use == "frozen" and settings["encoder"] == encoder_setting()):
        return ""
    return "It came in an archive with an encoder of its own, which is never run here. Download it, or retrain."
