"""Records the ids that are already in mentions, proposals and history, so that edits and undos may name them."""

from collections.abc import Iterator
from typing import Any

from django.db import migrations

LINK_IN_PROPOSED_NAME = 4


def stored_links(apps: Any, project: Any) -> Iterator[str | None]:
    yield from project.mentions.values_list("link", flat=True).distinct()
    for source, target in project.relinks.values_list("source", "target"):
        yield from (source, target)
    proposals = apps.get_model("annotator", "Proposal").objects.filter(document__project=project)
    for names in proposals.values_list("names", flat=True).iterator():
        yield from (name[LINK_IN_PROPOSED_NAME] for name in names)
    edits = apps.get_model("annotator", "Edit").objects.filter(layer__project=project)
    for changes in edits.values_list("changes", flat=True).iterator():
        for change in changes:
            values = (change.get("before"), change.get("after"))
            yield from (value.get("link") for value in values if isinstance(value, dict))


def record_imported_ids(apps: Any, schema_editor: Any) -> None:
    imported_id = apps.get_model("annotator", "ImportedId")
    for project in apps.get_model("annotator", "Project").objects.all():
        ids = {link for link in stored_links(apps, project) if link and not link.startswith("NIL")}
        rows = [imported_id(project=project, link=link) for link in sorted(ids)]
        imported_id.objects.bulk_create(rows, batch_size=1000, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("annotator", "0003_imported_ids")]

    operations = [migrations.RunPython(record_imported_ids, migrations.RunPython.noop)]
