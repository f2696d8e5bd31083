"""Saves an archive's records as rows of a new project. Every id is replaced, so none can name another project's row."""

import uuid
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.db.models import DateTimeField, Model

from annotator import models
from annotator.services.batching import chunks
from annotator.services.imports.archive_format import TABLES, Archive, Record, Table
from annotator.services.jobs import runs

UNCHECKED = "It is being restored."
"""Why a restored model cannot be used until its files have been unpacked and checked."""
NO_DOCUMENT = 0
"""The id, in a restored edit, of a document that had been deleted."""

NewIds = dict[type[Model], dict[int, int]]
"""For each table, the id here of each id in the archive."""


def _references(model: type[Model]) -> dict[str, type[Model]]:
    """The table that each of its foreign keys points to."""
    return {field.attname: field.related_model for field in model._meta.fields if isinstance(field.related_model, type)}


def _referenced_models(tables: Iterable[Table]) -> set[type[Model]]:
    referenced: set[type[Model]] = {models.ModelVersion}  # the manifest names the live one
    for table in tables:
        referenced.update(_references(table.model).values())
    return referenced


def restore_rows(run: runs.Run, project: models.Project, archive: Archive) -> NewIds:
    """Returns the new ids of the rows that anything refers to."""
    new_ids: NewIds = defaultdict(dict)
    new_ids[models.Project] = defaultdict(lambda: project.pk)
    referenced = _referenced_models(TABLES)
    for table in archive.tables:
        for batch in chunks(archive.records(table.file_name), table.batch):
            run.progress(f"Restoring {table.model._meta.verbose_name_plural}", 0, 0)
            records = _by_attribute(table, batch)
            archived_ids = [record.pop("id", 0) for record in records]
            _adapt(table.model, records, new_ids)
            rows = _create_rows(run, table.model, records)
            if table.model in referenced:
                new_ids[table.model].update(zip(archived_ids, (row.pk for row in rows), strict=True))
    return new_ids


def _by_attribute(table: Table, records: list[Record]) -> list[Record]:
    """The records with the model's attributes for their keys, in place of the columns' names."""
    attributes = {column: attribute for attribute, column in table.columns.items()}
    renamed = []
    for record in records:
        renamed.append({attributes[column]: value for column, value in record.items()})
    return renamed


def _adapt(model: type[Model], records: list[Record], new_ids: NewIds) -> None:
    """Change the records in place, so that they name this project's rows and folders."""
    references = _references(model)
    for record in records:
        record.pop("duplicate_of_id", None)  # it may name a later row, and the topics job finds it again
        for attribute, target in references.items():
            if record.get(attribute) is not None:
                record[attribute] = new_ids[target][record[attribute]]
        if "folder_name" in record:
            record["folder_name"] = uuid.uuid4().hex
        _adapt_special_fields(model, record, new_ids)


def _adapt_special_fields(model: type[Model], record: Record, new_ids: NewIds) -> None:
    """Ids inside JSON change like the rest, and what jobs work out again is marked as not yet done."""
    documents = new_ids[models.Document]
    layers = new_ids[models.Layer]
    if model is models.Document:
        record.update(uncounted_edits=1, opened_at=None, is_fingerprinted=False)
    elif model is models.Edit:
        for change in record["changes"]:
            if change["document"]:
                change["document"] = documents.get(change["document"], NO_DOCUMENT)
    elif model is models.Relink:
        record["places"] = [[layers[layer], *span] for layer, *span in record["places"] if layer in layers]
    elif model is models.Score:
        errors = [error for error in record["errors"] if error["id"] in documents]
        record["errors"] = [error | {"id": documents[error["id"]]} for error in errors]
    elif model is models.ModelVersion and not record["unusable_reason"]:
        record["unusable_reason"] = UNCHECKED


def _create_rows(run: runs.Run, model: type[Model], records: list[Record]) -> list[Model]:
    rows = [model(**record) for record in records]
    automatic_dates = [field.name for field in model._meta.fields if _is_automatic_date(field)]
    with run.publishing():
        model._default_manager.bulk_create(rows)
        if automatic_dates:  # creating the rows has set these to the present
            for row, record in zip(rows, records, strict=True):
                for name in automatic_dates:
                    setattr(row, name, record[name])
            model._default_manager.bulk_update(rows, automatic_dates)
    return rows


def _is_automatic_date(field: Any) -> bool:
    return isinstance(field, DateTimeField) and (field.auto_now or field.auto_now_add)
