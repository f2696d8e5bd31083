"""Which uploads hold each document, layer and gloss. Each is stored once, and stays while any upload holds it.

A row's own `upload` is the first of its holders. Call everything here that writes under the project's lock.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence

from django.db.models import Exists, F, OuterRef, QuerySet

from annotator.models import (
    Content,
    Document,
    HeldDocument,
    HeldLayer,
    Layer,
    LexiconEntry,
    Project,
    Proposal,
    RepeatedEntry,
    Suggestions,
    Upload,
)
from edl_core import text


def opening_of(document: text.Document) -> str:
    """In English, if it has a translation."""
    start = document.sentences[0].start
    words = document.translation[:300] or document.text[start : start + 300]
    return " ".join(words.split())[:100]


def hold_documents(upload: Upload, pairs: Sequence[tuple[Document, text.Document]]) -> None:
    """Record that the upload holds these documents, and give them the translations that it has."""
    ids = {row.pk for row, _ in pairs}
    translations = {row.pk: document.translation for row, document in pairs if document.translation}
    already_held = set(upload.held_documents.filter(document__in=ids).values_list("document", flat=True))
    HeldDocument.objects.bulk_create(
        HeldDocument(upload=upload, document_id=pk, translation=translations.get(pk, ""))
        for pk in sorted(ids - already_held)
    )
    for pk in already_held & translations.keys():
        upload.held_documents.filter(document=pk).update(translation=translations[pk])
    _use_newest_translations(translations.keys())


def hold_layers(upload: Upload, layers: Collection[Layer]) -> None:
    rows = (HeldLayer(upload=upload, layer=layer) for layer in layers)
    HeldLayer.objects.bulk_create(rows, ignore_conflicts=True)


def translations_added(upload: Upload) -> int:
    """How many documents of other uploads it gave a translation that they had not had."""
    same_earlier = HeldDocument.objects.filter(
        document=OuterRef("document"), translation=OuterRef("translation"), pk__lt=OuterRef("pk")
    )
    translated = upload.held_documents.exclude(translation="").exclude(document__upload=upload)
    return translated.filter(~Exists(same_earlier)).count()


def holds_anything(upload: Upload) -> bool:
    """An import that stopped half way may."""
    return upload.held_documents.exists() or upload.entries.exists() or upload.repeated_entries.exists()


def release_documents(project: Project, upload: Upload, ids: Collection[int]) -> None:
    """For documents that other uploads hold too. They get the translations and suggestions that those brought."""
    translated = list(
        upload.held_documents.filter(document__in=ids).exclude(translation="").values_list("document", flat=True)
    )
    upload.held_documents.filter(document__in=ids).delete()
    others = HeldDocument.objects.filter(document__in=ids)
    for heir, inherited in _by_first_holder(others, "document").items():
        upload.documents.filter(pk__in=inherited).update(upload=heir)
    _use_newest_translations(translated)

    withdrawn = list(upload.proposals.filter(document__in=ids).values_list("document", flat=True))
    for model in (Proposal, Suggestions):
        model.objects.filter(document__in=withdrawn).delete()
    proposing = others.filter(document__in=withdrawn, proposed__isnull=False).order_by("pk")
    newest = {held.document_id: held for held in proposing}
    Proposal.objects.bulk_create(
        Proposal(document_id=pk, upload_id=held.upload_id, names=_proposed_now(held, project))
        for pk, held in newest.items()
    )


def _proposed_now(held: HeldDocument, project: Project) -> list[list[object]]:
    """In the project's present types. An id from before a change of KB may mean another entity, so it is left out."""
    is_same_kb = held.kb_switches == project.kb_switches
    return [
        [start, end, project.current_type(type), mention_type, link if is_same_kb else None, translation]
        for start, end, type, mention_type, link, translation in held.proposed or ()
    ]


def release_layers(upload: Upload, documents: Collection[int]) -> None:
    """Its layers on these documents pass to another upload that holds them, or else to none."""
    upload.held_layers.filter(layer__document__in=documents).delete()
    layers = upload.layers.filter(document__in=documents)
    for heir, inherited in _by_first_holder(HeldLayer.objects.filter(layer__in=layers), "layer").items():
        Layer.objects.filter(pk__in=inherited).update(upload=heir)
    layers.update(upload=None)


def release_entries(upload: Upload, ids: Collection[int]) -> int:
    """Of these entries that it added, delete those that no other upload has. Returns how many that is."""
    repeats = RepeatedEntry.objects.filter(entry__in=ids)
    for heir, inherited in _by_first_holder(repeats, "entry").items():
        moved = LexiconEntry.objects.filter(pk__in=inherited).update(upload=heir)
        repeats.filter(upload=heir, entry__upload=heir).delete()
        Upload.objects.filter(pk=heir).update(entry_count=F("entry_count") + moved)
    deleted, _ = upload.entries.filter(pk__in=ids).delete()
    return deleted


def _by_first_holder(holdings: QuerySet, field: str) -> dict[int, list[int]]:
    """For each upload, the ids of the rows that it is the first of these to hold."""
    first_holder = dict(holdings.order_by("-pk").values_list(field, "upload"))
    ids_by_upload = defaultdict(list)
    for pk, upload in first_holder.items():
        ids_by_upload[upload].append(pk)
    return ids_by_upload


def _use_newest_translations(ids: Collection[int]) -> None:
    translated = HeldDocument.objects.filter(document__in=ids).exclude(translation="")
    newest = dict(translated.order_by("pk").values_list("document", "translation"))
    for pk, in_use in Content.objects.filter(document__in=ids).values_list("document", "translation"):
        translation = newest.get(pk, "")
        if translation != in_use:
            Content.objects.filter(document=pk).update(translation=translation)
            document = Document.objects.filter(pk=pk)
            document.update(opening=opening_of(document.get().as_text()))
