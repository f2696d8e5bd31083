"""Marks the documents that a lead made blind or sighted by hand.

The project's share is applied to every document that nobody has, so one of those that differs from it was chosen.
"""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Right


def mark_chosen_blindness(apps: Any, schema_editor: Any) -> None:
    layers = apps.get_model("annotator", "Layer").objects.exclude(name="(adjudicated)")
    is_started = Exists(layers.filter(document=OuterRef("pk")))
    for project in apps.get_model("annotator", "Project").objects.all():
        bound = f"{0xFFFF * project.blind_percent // 100:04x}"
        differs = Q(lot__lt=bound, is_blind=False) | Q(lot__gte=bound, is_blind=True)
        unstarted = project.documents.filter(~is_started).alias(lot=Right("digest", 4))
        unstarted.filter(differs).update(is_blindness_chosen=True)


class Migration(migrations.Migration):
    dependencies = [("annotator", "0008_mark_taken_layers")]

    operations = [migrations.RunPython(mark_chosen_blindness, migrations.RunPython.noop)]
