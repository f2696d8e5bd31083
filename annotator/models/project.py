from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse

from edl_core.text import DEFAULT_TYPES, language_name


def default_types() -> list[str]:
    return list(DEFAULT_TYPES)


class Role(models.TextChoices):
    ANNOTATOR = "annotator"
    LEAD = "lead"


class Project(models.Model):
    name = models.CharField(max_length=100)
    lang = models.CharField("language", max_length=3)
    genre = models.CharField(max_length=50, blank=True)
    types = models.JSONField(default=default_types)
    guidelines = models.TextField(blank=True)
    translation_model = models.CharField(max_length=200, blank=True)
    is_sample = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    live_model = models.ForeignKey("ModelVersion", models.SET_NULL, null=True, blank=True, related_name="+")
    is_pinned = models.BooleanField(
        default=False, help_text="A lead chose the live model, so new ones do not replace it."
    )
    glossary = models.CharField(max_length=50, blank=True, help_text="The current glossary's file name.")
    glossed_through = models.PositiveBigIntegerField(default=0, help_text="The last document that it covers.")
    notes_revision = models.PositiveIntegerField(default=0)
    knowledge = models.PositiveIntegerField(default=1, help_text="Raised whenever suggestions could come out better.")

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("project", args=[self.pk])

    @property
    def folder(self) -> Path:
        return settings.DATA_FOLDER / "projects" / str(self.pk)

    @property
    def language(self) -> str:
        return language_name(self.lang)


class Membership(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=20, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_role_per_project")]


class Loan(models.Model):
    """A project may learn from another's silver corpus."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="loans")
    source = models.ForeignKey(Project, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, help_text="The lead of both who allowed it.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "source"], name="one_loan_per_source")]


class Invitation(models.Model):
    """A link that works once. With no project, it makes the installation's first lead."""

    token = models.CharField(max_length=64, unique=True)
    project = models.ForeignKey(Project, models.CASCADE, null=True, related_name="invitations")
    role = models.CharField(max_length=20, choices=Role)
    created_at = models.DateTimeField(auto_now_add=True)

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])
