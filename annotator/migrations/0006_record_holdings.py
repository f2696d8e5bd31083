"""Records which uploads hold each document, layer and gloss, as far as that can still be known.

An import used up its files, and noted nothing of what it found already in the project. What is left to go by is
the rows that it made, its files' digest, and the first rows of its preview.
"""

from collections import defaultdict
from typing import Any

from django.db import migrations

BATCH = 500


class Holdings:
    def __init__(self, apps: Any, project_id: int) -> None:
        self.apps, self.project_id = apps, project_id
        self.documents: defaultdict[int, dict[int, dict[str, Any]]] = defaultdict(dict)
        """For each upload, the fields of its holding of each document."""
        self.layers: defaultdict[int, set[int]] = defaultdict(set)
        self.entries: defaultdict[int, set[int]] = defaultdict(set)

    def rows(self, model: str) -> Any:
        return self.apps.get_model("annotator", model).objects

    def hold(self, upload: int, document: int, **fields: Any) -> None:
        self.documents[upload].setdefault(document, {}).update(fields)

    def from_rows_made(self) -> None:
        documents = self.rows("Document").filter(project=self.project_id)
        for pk, upload, translation in documents.values_list("pk", "upload", "content__translation"):
            self.hold(upload, pk, translation=translation or "")
        layers = self.rows("Layer").filter(project=self.project_id, upload__isnull=False)
        for pk, upload, use, document, first in layers.values_list(
            "pk", "upload", "upload__use", "document", "document__upload"
        ):
            self.layers[upload].add(pk)
            self.hold(upload, document, made_gold=use == "gold", set_aside=use == "gold" and first == upload)
        proposals = self.rows("Proposal").filter(document__project=self.project_id)
        for upload, document, names in proposals.values_list("upload", "document", "names"):
            self.hold(upload, document, proposed=names)

    def from_same_files(self, upload: Any, earlier: Any) -> None:
        if any(upload.options.get(name, "") != earlier.options.get(name, "") for name in ("format", "column")):
            return
        is_used_alike = (upload.use, upload.person, upload.author) == (earlier.use, earlier.person, earlier.author)
        for document, fields in self.documents[earlier.pk].items():
            shared = fields if is_used_alike else {"translation": fields.get("translation", "")}
            self.documents[upload.pk][document] = shared | self.documents[upload.pk].get(document, {})
        if is_used_alike:
            self.layers[upload.pk] |= self.layers[earlier.pk]
        self.entries[upload.pk] |= self.entries[earlier.pk]
        self.entries[upload.pk].update(self.rows("LexiconEntry").filter(upload=earlier).values_list("pk", flat=True))

    def from_preview(self, upload: Any) -> None:
        preview = upload.preview or {}
        documents = self.rows("Document").filter(project=self.project_id).exclude(upload=upload)
        for row in preview.get("rows", ()):
            for pk, text in documents.filter(name=row["id"]).values_list("pk", "content__text"):
                if row["text"] in text:
                    self.hold(upload.pk, pk)
        entries = self.rows("LexiconEntry").filter(upload__project=self.project_id).exclude(upload=upload)
        for word, gloss, type in preview.get("first_entries", ()):
            self.entries[upload.pk].update(
                entries.filter(word=word, gloss=gloss, type=type).values_list("pk", flat=True)
            )

    def save(self, upload: int) -> None:
        held_document, held_layer, repeated_entry = (
            self.rows(model).model for model in ("HeldDocument", "HeldLayer", "RepeatedEntry")
        )
        documents = (
            held_document(upload_id=upload, document_id=pk, **fields) for pk, fields in self.documents[upload].items()
        )
        held_document.objects.bulk_create(documents, BATCH)
        held_layer.objects.bulk_create((held_layer(upload_id=upload, layer_id=pk) for pk in self.layers[upload]), BATCH)
        entries = (repeated_entry(upload_id=upload, entry_id=pk) for pk in self.entries[upload])
        repeated_entry.objects.bulk_create(entries, BATCH)


def record_holdings_of(apps: Any, project_id: int) -> None:
    holdings = Holdings(apps, project_id)
    holdings.from_rows_made()
    same_files = defaultdict[tuple[str, str], list[Any]](list)
    for upload in holdings.rows("Upload").filter(project=project_id).order_by("pk"):
        if upload.is_imported and upload.kind in ("documents", "lexicon") and upload.use != "borrow":
            for earlier in same_files[upload.kind, upload.digest]:
                holdings.from_same_files(upload, earlier)
            same_files[upload.kind, upload.digest].append(upload)
            holdings.from_preview(upload)
        holdings.save(upload.pk)


def record_holdings(apps: Any, schema_editor: Any) -> None:
    for project_id in apps.get_model("annotator", "Project").objects.values_list("pk", flat=True):
        record_holdings_of(apps, project_id)


class Migration(migrations.Migration):
    dependencies = [("annotator", "0005_holdings")]

    operations = [migrations.RunPython(record_holdings, migrations.RunPython.noop)]
