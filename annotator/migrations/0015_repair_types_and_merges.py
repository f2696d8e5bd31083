"""Repairs what edits stored while a type was being renamed or a NIL cluster merged."""

from typing import Any

from django.db import migrations
from django.db.models import F

DESIGNATORS = ("before", "after")


def change_mentions(project: Any, mentions: Any, **values: str) -> None:
    """Their documents are tallied again, and open rooms fetch their layers."""
    layers = project.layers.filter(pk__in=mentions.values("layer"))
    project.documents.filter(pk__in=layers.values("document")).update(changes=F("changes") + 1)
    layers.update(revision=F("revision") + 1)
    mentions.update(**values)


def repair_types(project: Any) -> None:
    designators = project.notes.filter(kind__in=DESIGNATORS)
    project.type_renames = [[old, new] for old, new in project.renamed.items() if old not in project.types]
    for old, new in project.type_renames:
        change_mentions(project, project.mentions.filter(type=old), type=new)
        project.clusters.filter(type=old).update(type=new)
        project.added.filter(type=old).update(type=new)
        designators.filter(value=old).update(value=new)

    # A type that was removed under somebody's work comes back, so that the lead can merge it into another.
    in_use = {*project.mentions.values_list("type", flat=True).distinct(), *designators.values_list("value", flat=True)}
    project.types += sorted(in_use - {"", *project.types})
    project.added.exclude(type__in=project.types).update(type="")
    for cluster in project.clusters.exclude(type__in=project.types):
        cluster.type = project.mentions.filter(link=cluster.link).values_list("type", flat=True).first() or ""
        cluster.save(update_fields=["type"])
    project.save(update_fields=["types", "type_renames"])


def repair_merges(project: Any) -> None:
    moves = dict(project.clusters.exclude(moved_to="").values_list("link", "moved_to"))
    for link in moves:
        passed = set()
        target = link
        while target in moves and target not in passed:
            passed.add(target)
            target = moves[target]
        if target not in moves:
            change_mentions(project, project.mentions.filter(link=link), link=target)


def repair(apps: Any, schema_editor: Any) -> None:
    for project in apps.get_model("annotator", "Project").objects.all():
        repair_types(project)
        repair_merges(project)


class Migration(migrations.Migration):
    dependencies = [("annotator", "0014_following_changes")]

    operations = [migrations.RunPython(repair, migrations.RunPython.noop)]
