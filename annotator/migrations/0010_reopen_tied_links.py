"""Reopens the sentences in which a fix on the Consistency page closed a tied link, and left it empty.

The fix itself stays. A sentence that an adjudicator has reviewed since is left alone.
"""

from typing import Any

from django.db import migrations
from django.db.models import F

ADJUDICATED = "(adjudicated)"
FIXED = "adjudicated"


def closing_fixes(layer: Any) -> dict[int, list[dict[str, Any]]]:
    """By sentence, the changes of the fix that was the last edit to review it."""
    fixes = {}
    for label, changes in layer.edits.order_by("pk").values_list("label", "changes"):
        for change in changes:
            kind, _, position = change["slot"].partition(":")
            if kind == "sentence" and label == "Consistency" and change["after"] == "done":
                fixes[int(position)] = changes
            elif kind == "sentence":
                fixes.pop(int(position), None)
    return fixes


def emptied_ties(mentions: Any, layer: Any, changes: list[dict[str, Any]]) -> list[int]:
    """The adjudicated mentions of a fix that have no link, where annotators gave several."""
    found = []
    for change in changes:
        kind, _, span = change["slot"].partition(":")
        if kind != "span":
            continue
        start, end = map(int, span.split("-"))
        on_span = mentions.filter(layer__document=layer.document_id, start=start, end=end)
        links = on_span.exclude(layer=layer).exclude(link="").values_list("link", flat=True)
        if len({"NIL" if link.startswith("NIL") else link for link in links}) > 1:
            found += on_span.filter(layer=layer, link="").values_list("pk", flat=True)
    return found


def reopen_tied_links(apps: Any, schema_editor: Any) -> None:
    layers = apps.get_model("annotator", "Layer").objects
    mentions = apps.get_model("annotator", "Mention").objects
    documents = apps.get_model("annotator", "Document").objects
    for layer in list(layers.filter(name=ADJUDICATED, edits__label="Consistency").distinct()):
        for sentence, changes in closing_fixes(layer).items():
            if emptied := emptied_ties(mentions, layer, changes):
                mentions.filter(pk__in=emptied).exclude(origin=FIXED).delete()
                layer.reviews.filter(sentence=sentence).delete()
                layers.filter(pk=layer.pk).update(revision=F("revision") + 1)
                documents.filter(pk=layer.document_id).update(changes=F("changes") + 1)


class Migration(migrations.Migration):
    dependencies = [("annotator", "0009_mark_chosen_blindness")]

    operations = [migrations.RunPython(reopen_tied_links, migrations.RunPython.noop)]
