from django.apps.registry import Apps
from django.db import migrations


def tie_staff_status_to_leading(apps: Apps, schema_editor: object) -> None:
    """Whoever had once been made a lead stayed staff for good.

    The first account, superusers and accounts changed in the admin are staff in their own right. Somebody who is in no
    project is left alone too: they may be a lead who deleted their only one.
    """
    User = apps.get_model("auth", "User")
    LogEntry = apps.get_model("admin", "LogEntry")
    Membership = apps.get_model("annotator", "Membership")
    first_account = User.objects.order_by("pk").first()
    user_changes = LogEntry.objects.filter(content_type__app_label="auth", content_type__model="user")
    changed_in_admin = set(user_changes.values_list("object_id", flat=True))
    for user in User.objects.filter(is_staff=True, is_superuser=False):
        if user == first_account or str(user.pk) in changed_in_admin:
            continue
        memberships = Membership.objects.filter(user=user)
        leads_something = memberships.filter(role="lead").update(made_staff=True)
        if memberships.exists() and not leads_something:
            User.objects.filter(pk=user.pk).update(is_staff=False)


class Migration(migrations.Migration):
    dependencies = [
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("annotator", "0011_discards"),
    ]

    operations = [migrations.RunPython(tie_staff_status_to_leading, migrations.RunPython.noop)]
