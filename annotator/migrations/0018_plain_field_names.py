"""Only the names in Python change. The columns keep theirs, as do the keys in project archives."""

from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotator", "0017_drop_suggestions"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RemoveConstraint(
                    model_name="job",
                    name="one_of_a_kind_runs",
                ),
                migrations.RemoveIndex(
                    model_name="document",
                    name="to_tally",
                ),
                migrations.AlterField(
                    model_name="document",
                    name="takers",
                    field=models.PositiveSmallIntegerField(db_column="takers", default=0),
                ),
                migrations.RenameField(
                    model_name="document",
                    old_name="takers",
                    new_name="annotator_count",
                ),
                migrations.AlterField(
                    model_name="document",
                    name="copies",
                    field=models.PositiveSmallIntegerField(
                        db_column="copies", help_text="How many people see it, if not as in the project.", null=True
                    ),
                ),
                migrations.RenameField(
                    model_name="document",
                    old_name="copies",
                    new_name="annotators_wanted",
                ),
                migrations.AlterField(
                    model_name="document",
                    name="waiting",
                    field=models.PositiveIntegerField(
                        db_column="waiting", default=0, help_text="Those of them that the vote cannot settle."
                    ),
                ),
                migrations.RenameField(
                    model_name="document",
                    old_name="waiting",
                    new_name="tied_sentences",
                ),
                migrations.AlterField(
                    model_name="document",
                    name="changes",
                    field=models.PositiveIntegerField(
                        db_column="changes", default=0, help_text="To its layers, since these counts were made:"
                    ),
                ),
                migrations.RenameField(
                    model_name="document",
                    old_name="changes",
                    new_name="uncounted_edits",
                ),
                migrations.AlterField(
                    model_name="modelversion",
                    name="trouble",
                    field=models.CharField(
                        blank=True,
                        db_column="trouble",
                        help_text="Why it cannot be used, if it cannot.",
                        max_length=300,
                    ),
                ),
                migrations.RenameField(
                    model_name="modelversion",
                    old_name="trouble",
                    new_name="unusable_reason",
                ),
                migrations.AlterField(
                    model_name="project",
                    name="knowledge",
                    field=models.PositiveIntegerField(
                        db_column="knowledge", default=1, help_text="Raised whenever suggestions could come out better."
                    ),
                ),
                migrations.RenameField(
                    model_name="project",
                    old_name="knowledge",
                    new_name="suggestions_version",
                ),
                migrations.AlterField(
                    model_name="review",
                    name="basis",
                    field=models.CharField(
                        blank=True,
                        db_column="basis",
                        help_text="If adjudicated, a digest of the work that was seen.",
                        max_length=16,
                    ),
                ),
                migrations.RenameField(
                    model_name="review",
                    old_name="basis",
                    new_name="source_digest",
                ),
                migrations.AlterField(
                    model_name="suggestions",
                    name="knowledge",
                    field=models.PositiveIntegerField(
                        db_column="knowledge",
                        help_text="The project's suggestions_version when they were made; 0 asks for new ones.",
                    ),
                ),
                migrations.RenameField(
                    model_name="suggestions",
                    old_name="knowledge",
                    new_name="version",
                ),
                migrations.AlterField(
                    model_name="upload",
                    name="size",
                    field=models.PositiveIntegerField(
                        db_column="size", default=0, help_text="The lexicon entries that it added."
                    ),
                ),
                migrations.RenameField(
                    model_name="upload",
                    old_name="size",
                    new_name="entry_count",
                ),
                migrations.AddIndex(
                    model_name="document",
                    index=models.Index(
                        condition=models.Q(("uncounted_edits__gt", 0)), fields=["project", "id"], name="to_tally"
                    ),
                ),
                migrations.AddConstraint(
                    model_name="job",
                    constraint=models.UniqueConstraint(
                        condition=models.Q(
                            ("state", "running"), models.Q(("kind__in", ["chunk", "preview", "tag"]), _negated=True)
                        ),
                        fields=("project", "kind"),
                        name="one_of_a_kind_runs",
                    ),
                ),
            ]
        )
    ]
