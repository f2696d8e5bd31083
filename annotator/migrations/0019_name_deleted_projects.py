from typing import Any

from django.db import migrations


def rename_parameter(apps: Any, schema_editor: Any) -> None:
    for job in apps.get_model("annotator", "Job").objects.filter(kind="delete", params__has_key="doomed"):
        job.params = {"project_id": job.params["doomed"]}
        job.save(update_fields=["params"])


class Migration(migrations.Migration):
    dependencies = [("annotator", "0018_plain_field_names")]
    operations = [migrations.RunPython(rename_parameter)]
