from pathlib import Path

from django.contrib.auth.models import User
from django.db import models
from django.db.models import Q

from annotator.models.project import Project


class Job(models.Model):
    class Kind(models.TextChoices):
        WARM_UP = "warm_up", "Getting ready"
        IMPORT = "import", "Import"
        STUDY = "study", "Glossing"
        SUGGEST = "suggest", "Suggestions"
        PRIME = "prime", "Day-zero tagger"
        TRANSLATE = "translate", "Translation"
        TRAIN = "train", "Training"
        EXPORT = "export", "Export"

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    ACTIVE = (State.QUEUED, State.RUNNING)

    project = models.ForeignKey(Project, models.CASCADE, null=True, related_name="jobs")
    user = models.ForeignKey(User, models.SET_NULL, null=True, help_text="Empty if the app started it itself.")
    kind = models.CharField(max_length=20, choices=Kind)
    subject = models.CharField(max_length=255, blank=True)
    params = models.JSONField(default=dict)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    token = models.UUIDField(null=True, help_text="Held by the one run that may publish results.")
    attempts = models.PositiveSmallIntegerField(default=0)
    stage = models.CharField(max_length=100, blank=True)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    message = models.TextField(blank=True)
    problems = models.JSONField(default=list)
    created_at = models.DateTimeField(auto_now_add=True)
    heard_at = models.DateTimeField(help_text="When it was last sent to the broker or, once running, last alive.")

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["state", "heard_at"])]
        constraints = [
            models.UniqueConstraint(fields=["project", "kind"], condition=Q(state="running"), name="one_of_a_kind_runs")
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}{self.subject and ': '}{self.subject}"

    @property
    def is_active(self) -> bool:
        return self.state in self.ACTIVE


class Worker(models.Model):
    """A worker's sign of life."""

    name = models.CharField(max_length=200, primary_key=True)
    heard_at = models.DateTimeField()


class ModelVersion(models.Model):
    """Never changed once it is made."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="models")
    number = models.PositiveIntegerField()
    folder_name = models.CharField(max_length=50)
    settings = models.JSONField(help_text="The preset's, with the seed and the encoder.")
    revisions = models.JSONField(help_text="The revision of each layer that it learned from, by the layer's id.")
    sentences = models.PositiveIntegerField()
    borrowed_sentences = models.PositiveIntegerField(default=0)
    names = models.PositiveIntegerField()
    held_out_names = models.PositiveIntegerField()
    scores = models.JSONField(null=True, help_text="Agreement with the annotators on held-out documents.")
    is_worse = models.BooleanField(default=False, help_text="Clearly worse than the model that was live.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="model_numbers_differ")]

    def __str__(self) -> str:
        return f"Model {self.number}"

    @property
    def folder(self) -> Path:
        return self.project.folder / "models" / self.folder_name


class Export(models.Model):
    class Format(models.TextChoices):
        JSONL = "jsonl", "JSONL"
        CONLL = "conll", "CoNLL"
        TAC = "tac", "TAC tab"

    project = models.ForeignKey(Project, models.CASCADE, related_name="exports")
    format = models.CharField(max_length=10, choices=Format)
    file_name = models.CharField(max_length=50)
    summary = models.CharField(max_length=200)
    notes = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    @property
    def path(self) -> Path:
        return self.project.folder / "exports" / self.file_name
