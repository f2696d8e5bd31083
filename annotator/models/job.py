from django.contrib.auth.models import User
from django.db import models
from django.db.models import Q

from annotator.job_kinds import JobKind
from annotator.models.project import Project

_SIDE_BY_SIDE = sorted(kind.value for kind in JobKind if kind.is_side_by_side)
"""Jobs of any other kind take turns within a project."""


class Job(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting"
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    ACTIVE = (State.WAITING, State.QUEUED, State.RUNNING)

    project = models.ForeignKey(Project, models.CASCADE, null=True, related_name="jobs", db_index=False)
    user = models.ForeignKey(User, models.SET_NULL, null=True, help_text="Empty if the app started it itself.")
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="parts", help_text="It waits for this.")
    kind = models.CharField(max_length=20, choices=JobKind)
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
    result = models.JSONField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)
    heard_at = models.DateTimeField(help_text="When it was last sent to the broker or, once running, last alive.")

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["state", "heard_at"]), models.Index(fields=["project", "kind", "id"])]
        constraints = [
            models.UniqueConstraint(
                fields=["project", "kind"],
                condition=Q(state="running") & ~Q(kind__in=_SIDE_BY_SIDE),
                name="one_of_a_kind_runs",
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}{self.subject and ': '}{self.subject}"

    @property
    def is_active(self) -> bool:
        return self.state in self.ACTIVE


class Worker(models.Model):
    """A worker's sign of life."""

    name = models.CharField(max_length=200, primary_key=True)
    queues = models.CharField(max_length=100)
    heard_at = models.DateTimeField()
