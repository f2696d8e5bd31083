from django.contrib.auth.models import User
from django.db import models
from django.db.models import F, Q

from annotator.models.document import Document
from annotator.models.project import Project
from edl_core.text import NIL


class Layer(models.Model):
    """One annotator's work on one document."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="layers")
    user = models.ForeignKey(User, models.PROTECT, related_name="layers")
    revision = models.PositiveIntegerField(default=0)
    updated_at = models.DateTimeField(auto_now=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "user"], name="one_layer_per_person")]


class NilCluster(models.Model):
    """An entity that the KB lacks."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="clusters")
    name = models.CharField(max_length=300)
    type = models.CharField(max_length=30)
    sound = models.CharField(max_length=300)
    block = models.CharField(max_length=10, help_text="Only clusters of one block are compared.")
    kb_version = models.CharField(max_length=50, help_text="The KB that it is not in.")

    class Meta:
        indexes = [models.Index(fields=["project", "block"])]

    @property
    def link(self) -> str:
        return f"{NIL}{self.pk}"


class Verdict(models.Model):
    """What a person has said of a span."""

    layer = models.ForeignKey(Layer, models.CASCADE, related_name="%(class)ss", db_index=False)
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    key = models.CharField(max_length=300, help_text="The text's lookup key.")

    class Meta:
        abstract = True
        ordering = ["start", "-end"]
        constraints = [
            models.UniqueConstraint(fields=["layer", "start", "end"], name="one_%(class)s_per_span"),
            models.CheckConstraint(condition=Q(start__lt=F("end")), name="%(class)s_is_not_empty"),
        ]


class Mention(Verdict):
    type = models.CharField(max_length=30)
    mention_type = models.CharField(max_length=3, default="NAM")
    translation = models.CharField(max_length=300, blank=True)
    kb_id = models.CharField(max_length=200, blank=True)
    cluster = models.ForeignKey(NilCluster, models.RESTRICT, null=True, related_name="mentions")
    origin = models.CharField(max_length=20)
    model = models.PositiveIntegerField(null=True, help_text="The number of the model version that suggested it.")

    class Meta(Verdict.Meta):
        constraints = [
            *Verdict.Meta.constraints,
            models.CheckConstraint(condition=Q(kb_id="") | Q(cluster=None), name="linked_or_nil_not_both"),
        ]

    @property
    def link(self) -> str | None:
        return f"{NIL}{self.cluster_id}" if self.cluster_id else self.kb_id or None


class Rejection(Verdict):
    """ "Not a name". It is kept by span, so that it outlives the model that made the suggestion."""


class Review(models.Model):
    """A sentence with no row here is unreviewed."""

    class Status(models.TextChoices):
        DONE = "done"
        SKIPPED = "skipped"

    layer = models.ForeignKey(Layer, models.CASCADE, related_name="reviews", db_index=False)
    sentence = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["layer", "sentence"], name="one_review_per_sentence")]


class Question(models.Model):
    """A note on a sentence, for the lead."""

    layer = models.ForeignKey(Layer, models.CASCADE, related_name="questions", db_index=False)
    sentence = models.PositiveIntegerField()
    text = models.TextField()
    answer = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["layer", "sentence"], name="one_question_per_sentence")]


class Edit(models.Model):
    """The history: one row for each gesture, never changed or deleted. An undo is a new row."""

    layer = models.ForeignKey(Layer, models.CASCADE, related_name="edits")
    uid = models.UUIDField(help_text="Made by the browser, so that an edit sent twice is applied once.")
    action = models.CharField(max_length=4, default="do")
    label = models.CharField(max_length=100, blank=True)
    changes = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["layer", "uid"], name="an_edit_applies_once")]
