"""Restores a project archive into a new project. Nothing in it can name a row or a file outside that project."""

import json
import shutil
import uuid
import zipfile
from collections import defaultdict
from itertools import count
from pathlib import Path
from typing import Any

import regex
from django.db.models import DateTimeField, Model

from annotator import models
from annotator.services.batching import chunks
from annotator.services.imports import archive_format, archive_projects, holdings, old_archives, uploads
from annotator.services.imports.archive_format import SETTINGS, TABLES, Archive, Table
from annotator.services.jobs import runs
from annotator.services.schedule import changes
from annotator.services.team import members
from annotator.services.wording import counted
from edl_core.errors import EdlError
from edl_core.files import whole_folder
from edl_core.kb import KnowledgeBase
from edl_core.pretrained import encoder_setting

_SAFE_PATH = regex.compile(r"(?:[\w-]+/)?\.?[\w-][\w.-]*", regex.ASCII)
_REFERRED_TO = {field.related_model for table in TABLES for field in table.model._meta.fields} | {models.ModelVersion}
_UNCHECKED = "It is being restored."
_LONGEST_NAME = 140
"""Leaves room in a layer's name for a number and for the mark of somebody with no account."""
Ids = dict[type[Model], dict[int, int]]
"""For each table, the id here of each id in the archive."""


def restore(run: runs.Run, upload: models.Upload) -> None:
    _clear(run, upload)
    try:
        with (upload.folder / "0").open("rb") as file, archive_format.opened(file, upload.name) as archive:
            _restore(run, upload, archive)
    except EdlError:
        _clear(run, upload)
        raise


def _clear(run: runs.Run, upload: models.Upload) -> None:
    """Of what an earlier attempt restored. Other uploads are refused until the archive is in."""
    for table in reversed(TABLES):
        rows = table.model._default_manager.filter(**{table.project: upload.project_id})
        with run.publishing():
            (rows.exclude(pk=upload.pk) if table.model is models.Upload else rows).delete()


def _restore(run: runs.Run, upload: models.Upload, archive: Archive) -> None:
    project = run.project
    archive_projects.take_settings(project, archive)
    ids: Ids = defaultdict(dict, {models.Project: defaultdict(lambda: project.pk)})
    for table in archive.tables:
        for chunk in chunks(archive.records(table.file_name), table.batch):
            run.progress(f"Restoring {table.model._meta.verbose_name_plural}", 0, 0)
            _save(run, table, chunk, ids)
    run.progress("Unpacking models and the knowledge base", 0, 0)
    _restore_files(run, project, archive, ids)
    live_model = ids[models.ModelVersion].get(archive.manifest["live_model"], 0)
    project.live_model = project.models.filter(pk=live_model, unusable_reason="").first()
    project.is_pinned = project.is_pinned and project.live_model is not None
    with run.publishing():
        if project.kb:
            project.kb.save()
        project.save(update_fields=[*SETTINGS, "kb", "live_model"])
        if archive.format == 1:
            old_archives.upgrade(project)
        _mark_outsiders(project, lead=upload.author)
        changes.documents_changed(project, project.documents.values("pk"))
        uploads.mark_imported(upload)
        _settle_unfinished_uploads(project)
        if not project.live_model:
            changes.corpus_changed(project)
        restored = counted(project.documents.count(), "document")
        run.finish(f"Restored {restored}. Invite the team, and hand them their work under Team.")


def _restore_files(run: runs.Run, project: models.Project, archive: Archive, ids: Ids) -> None:
    archived_ids = {new: old for old, new in ids[models.Upload].items()}
    for corpus in project.uploads.filter(use=models.Upload.Use.BORROW, is_imported=True):
        _copy(archive.zip, f"borrowed/{archived_ids[corpus.pk]}.jsonl", corpus.borrowed_path)
    for version in project.models.all():
        _unpack(archive.zip, f"models/{version.number}/", version.folder)
        if version.unusable_reason == _UNCHECKED:
            project.models.filter(pk=version.pk).update(unusable_reason=_unusable_reason(version))
    if name := archive.manifest["kb"]:
        project.kb = models.KnowledgeBase(owner=run.job.user, name=str(name)[:100], folder_name=uuid.uuid4().hex)
        _unpack(archive.zip, "kb/", project.kb.folder)
        try:
            project.kb.size = KnowledgeBase(project.kb.folder).size
        except Exception:
            shutil.rmtree(project.kb.folder)  # no row names it yet, so nothing else would
            raise


def _mark_outsiders(project: models.Project, lead: str) -> None:
    """Somebody here with an annotator's name may be another person, so only the lead's layers keep theirs.

    A document may have both "asha" and "asha (imported)". An empty one then gives way, and otherwise both are kept.
    """
    for name in sorted(set(project.layers.of_annotators().values_list("name", flat=True))):
        imported_name = members.outsider(name)
        if imported_name == name:
            continue
        made_here, imported = project.layers.filter(name=name), project.layers.filter(name=imported_name)
        for giving_way, staying in ((made_here, imported), (imported, made_here)):
            for empty in giving_way.filter(document__in=staying.values("document")).without_work():
                _give_way(empty, staying.get(document=empty.document_id))
        if name != lead:
            imported.filter(document__in=made_here.values("document")).update(name=_unused_name(project, name))
            made_here.update(name=imported_name)


def _give_way(empty: models.Layer, staying: models.Layer) -> None:
    """Its questions are kept."""
    for question in empty.questions.exclude(text=""):
        other, _ = staying.questions.get_or_create(project=empty.project, sentence=question.sentence)
        other.text = f"{other.text}\n{question.text}".strip()
        other.answer = f"{other.answer}\n{question.answer}".strip()
        other.save()
    empty.delete()


def _unused_name(project: models.Project, name: str) -> str:
    numbered = (members.outsider(f"{name[:_LONGEST_NAME]} {number}") for number in count(2))
    return next(other for other in numbered if not project.layers.filter(name=other).exists())


def _settle_unfinished_uploads(project: models.Project) -> None:
    """Their files are not in the archive, so they can never be imported. What one has brought stays."""
    for upload in project.uploads.filter(is_imported=False):
        if not holdings.holds_anything(upload):
            upload.delete()
            continue
        upload.is_imported, upload.entry_count = True, upload.entries.count()
        if upload.use == models.Upload.Use.BORROW:
            upload.use = models.Upload.Use.TEXT
        upload.save()


def _save(run: runs.Run, table: Table, records: list[dict[str, Any]], ids: Ids) -> None:
    attributes = {column: attribute for attribute, column in table.columns.items()}
    records = [{attributes[column]: value for column, value in record.items()} for record in records]
    model, old_ids = table.model, [record.pop("id", 0) for record in records]
    references = {f.attname: f.related_model for f in model._meta.fields if isinstance(f.related_model, type)}
    for record in records:
        record.pop("duplicate_of_id", None)
        record |= {name: ids[to][record[name]] for name, to in references.items() if record.get(name) is not None}
        record |= {"folder_name": uuid.uuid4().hex} if "folder_name" in record else {}
        _adapt(model, record, ids)
    rows = [model(**record) for record in records]
    dated = [f.name for f in model._meta.fields if isinstance(f, DateTimeField) and (f.auto_now or f.auto_now_add)]
    with run.publishing():
        model._default_manager.bulk_create(rows)
        for row, record in zip(rows, records, strict=True):
            vars(row).update({name: record[name] for name in dated})
        if dated:
            model._default_manager.bulk_update(rows, dated)
    if model in _REFERRED_TO:
        ids[model].update(zip(old_ids, (row.pk for row in rows), strict=True))


def _adapt(model: type[Model], record: dict[str, Any], ids: Ids) -> None:
    """Ids inside JSON change like the rest, and what jobs work out again is marked as not yet done."""
    documents = ids[models.Document]
    if model is models.Document:
        record |= {"uncounted_edits": 1, "opened_at": None, "is_fingerprinted": False}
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
        record["unusable_reason"] = record["unusable_reason"] or _UNCHECKED


def _copy(archive: zipfile.ZipFile, name: str, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with archive.open(name) as packed, path.open("wb") as out:
        shutil.copyfileobj(packed, out)


def _unpack(archive: zipfile.ZipFile, prefix: str, folder: Path) -> None:
    inner = [name.removeprefix(prefix) for name in archive.namelist() if name.startswith(prefix)]
    with whole_folder(folder, None) as scratch:
        for name in filter(_SAFE_PATH.fullmatch, inner):
            _copy(archive, prefix + name, scratch / name)


def _unusable_reason(version: models.ModelVersion) -> str:
    """A model from outside may use only this installation's encoder: any other could be a path, an address or code."""
    try:
        settings = json.loads((version.folder / "model.json").read_text(encoding="utf-8"))["settings"]
    except OSError:
        return "Its files were not in the archive."
    use = settings["encoder_use"]
    if use == "none" or (use == "frozen" and settings["encoder"] == encoder_setting()):
        return ""
    return "It came in an archive with an encoder of its own, which is never run here. Download it, or retrain."
