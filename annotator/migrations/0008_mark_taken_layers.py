"""Marks the layers whose owners have their documents, and gives the other layers' documents back to the queue.

Not taken are the empty layers that have only had questions, and those beside their owner's own imported work.
"""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef, Q

ADJUDICATED = "(adjudicated)"
IMPORTED = " (imported)"
BEGUN_FIRST = 10.0
"""What a document gains in priority once somebody has it."""


def has_only_asked(layer: Any) -> bool:
    history = list(layer.edits.values_list("changes", flat=True))
    return bool(history) and all(change["slot"].startswith("question:") for changes in history for change in changes)


def give_back(document: Any) -> None:
    project = document.project
    counts = Q(finished_at__isnull=False) | Q(name__in=project.memberships.values("user__username"))
    takers = document.layers.filter(counts, is_taken=True).exclude(name=ADJUDICATED).count()
    wanted = document.copies
    if wanted is None:
        wanted = max(project.copies, 2) if document.is_blind else project.copies
    if document.takers and not takers:
        document.priority -= 2 * BEGUN_FIRST if document.duplicate_of_id else BEGUN_FIRST
    document.takers = takers
    document.is_open = takers < wanted
    document.save(update_fields=["takers", "is_open", "priority"])


def mark_taken_layers(apps: Any, schema_editor: Any) -> None:
    layers = apps.get_model("annotator", "Layer").objects
    layers.update(is_taken=True)
    empty = layers.filter(finished_at=None).exclude(name=ADJUDICATED)
    for name in ("Review", "Mention", "Rejection"):
        empty = empty.filter(~Exists(apps.get_model("annotator", name).objects.filter(layer=OuterRef("pk"))))
    for layer in list(empty):
        if has_only_asked(layer) or layers.filter(document=layer.document_id, name=layer.name + IMPORTED).exists():
            layers.filter(pk=layer.pk).update(is_taken=False)
            give_back(layer.document)


class Migration(migrations.Migration):
    dependencies = [("annotator", "0007_taken_layers")]

    operations = [migrations.RunPython(mark_taken_layers, migrations.RunPython.noop)]
