"""A project archive is a zip file with a JSONL file for each table, and the files that cannot be made again."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import IO, Any, NamedTuple

from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.db import DataError, IntegrityError
from django.db.models import Model

from annotator import models
from annotator.models import FormerId, HeldDocument, HeldLayer, ImportedId, RepeatedEntry
from edl_core.formats import Source
from edl_core.formats.bundle import check_zip, open_member
from edl_core.text import language_code

FORMAT = 2
MANIFEST = "project.json"
MAX_UNPACKED = 20_000_000_000
SETTINGS = (
    *("name", "lang", "genre", "types", "chosen_keys", "renamed", "guidelines", "translation_model", "is_sample"),
    *("copies", "blind_percent", "order", "keywords", "presets", "is_pinned", "last_cluster", "drops_affixes"),
    *("kb_switches", "type_renames"),
)
_ADDED_IN_FORMAT_2 = ("kb_switches", "type_renames")
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError),
    *(LookupError, ValueError, TypeError, AttributeError, OverflowError),
    *(ValidationError, FieldDoesNotExist, IntegrityError, DataError),
)


class Table(NamedTuple):
    model: type[Model]
    project: str = "project"
    """The path to it."""
    since: int = 1
    """The first format that has it."""

    @property
    def file_name(self) -> str:
        return f"{self.model._meta.model_name}.jsonl"

    @property
    def columns(self) -> dict[str, str]:
        """By attribute. A record's keys are the columns' names, which outlast a change of name in Python."""
        return {field.attname: field.db_column or field.attname for field in self.model._meta.fields}

    @property
    def batch(self) -> int:
        """How many of its rows are in memory at once."""
        return 100 if self.model in (models.Content, HeldDocument) else 900


# Each refers only to those above it.
TABLES = (
    Table(models.Upload),
    Table(models.LexiconEntry, "upload__project"),
    Table(RepeatedEntry, "upload__project", since=2),
    Table(models.Document),
    Table(models.Content, "document__project"),
    Table(HeldDocument, "upload__project", since=2),
    Table(models.Proposal, "document__project"),
    Table(models.Note),
    Table(models.Layer),
    Table(HeldLayer, "upload__project", since=2),
    Table(models.Review, "layer__project"),
    Table(models.Mention),
    Table(models.Rejection),
    Table(models.Question),
    Table(models.Edit, "layer__project"),
    Table(models.AddedEntity),
    Table(ImportedId, since=2),
    Table(FormerId, since=2),
    Table(models.NilCluster),
    Table(models.ClusterName),
    Table(models.Relink),
    Table(models.ModelVersion),
    Table(models.Finding),
    Table(models.Score),
)
MADE_AGAIN = (models.Suggestions, models.Fingerprint, models.Tally, models.Summary, models.Job, models.Export)
"""Left out, because jobs work them out from the rest."""
OF_THE_INSTALLATION = (models.Membership, models.Invitation, models.Loan)
"""Left out, because they name accounts and other projects."""


class Archive:
    """One that is open for reading."""

    def __init__(self, file: zipfile.ZipFile, source: Source) -> None:
        self.zip, self._source = file, source
        check_zip(file, source, MAX_UNPACKED)
        (self.manifest,) = self.records(MANIFEST)
        self.format = self.manifest["format"]
        if self.format > FORMAT:
            raise source.error("is from a newer Chinese Room. Upgrade this one first.")
        self.tables = [table for table in TABLES if table.since <= self.format]
        given = self.manifest["settings"]
        self.settings = {name: given[name] for name in SETTINGS if self.format > 1 or name not in _ADDED_IN_FORMAT_2}
        self.settings["lang"] = language_code(given["lang"])

    def records(self, name: str) -> Iterator[Any]:
        opener = partial(open_member, self.zip, self.zip.getinfo(name))
        member = replace(self._source, name=f"{self._source.name}/{name}", opener=opener)
        member.encoding = "utf-8"
        return (json.loads(line) for _, line in member.lines())

    def check_whole(self) -> None:
        """Every table is there, and every file has its checksum."""
        is_lacking = not self.tables or {table.file_name for table in self.tables} - set(self.zip.namelist())
        if is_lacking or self.zip.testzip():
            raise zipfile.BadZipFile


@contextmanager
def opened(file: IO[bytes], name: str) -> Iterator[Archive]:
    """Whatever its contents make go wrong inside the block is reported as a fault of the file."""
    source = Source(name, lambda: file, size=0, limit=MAX_UNPACKED)
    try:
        with zipfile.ZipFile(file) as zipped:
            yield Archive(zipped, source)
    except _DAMAGE as error:
        raise source.error("is not a whole project archive. Make one on a project's Export page.") from error
