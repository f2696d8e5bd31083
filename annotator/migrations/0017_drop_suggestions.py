from typing import Any

from django.db import migrations


def drop_suggestions(apps: Any, schema_editor: Any) -> None:
    """They do not say whose labels went into them, so they could reach the wrong person. They are made again."""
    apps.get_model("annotator", "Suggestions").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("annotator", "0016_waiting_clusters")]
    operations = [migrations.RunPython(drop_suggestions, migrations.RunPython.noop)]
