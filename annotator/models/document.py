from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse

from annotator.models.project import Project
from edl_core.text import Document as EngineDocument
from edl_core.text import Sentence, Token


class Upload(models.Model):
    """A file as it arrived, kept in the project's folder."""

    class Kind(models.TextChoices):
        DOCUMENTS = "documents"
        LEXICON = "lexicon"
        BORROWED = "borrowed"

    project = models.ForeignKey(Project, models.CASCADE, related_name="uploads")
    user = models.ForeignKey(User, models.PROTECT)
    kind = models.CharField(max_length=20, choices=Kind)
    name = models.CharField(max_length=255)
    digest = models.CharField(max_length=64)
    is_ready = models.BooleanField(default=False, help_text="A corpus to borrow has been read and can be trained on.")
    created_at = models.DateTimeField(auto_now_add=True)


class Document(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="documents")
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="documents")
    name = models.CharField(max_length=255)
    lang = models.CharField(max_length=3)
    genre = models.CharField(max_length=50, blank=True)
    digest = models.CharField(max_length=64)
    sentence_count = models.PositiveIntegerField()
    is_taken = models.BooleanField(default=False, help_text="Somebody has a layer on it, so the queue passes it by.")
    opened_at = models.DateTimeField(
        null=True, help_text="When somebody last had it on screen without fresh suggestions."
    )
    text = models.TextField()
    tokens = models.JSONField(help_text="For each sentence, the start and end of each token, in one flat list.")
    translation = models.TextField(blank=True)
    machine_translation = models.JSONField(null=True, help_text="One for each sentence, by the project's model.")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="document_names_differ")]
        indexes = [
            models.Index(fields=["project", "is_taken", "id"]),
            models.Index(fields=["project", "opened_at"]),
            models.Index(fields=["project", "digest"]),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.pk])

    def sentence_spans(self) -> list[tuple[int, int]]:
        return [(flat[0], flat[-1]) for flat in self.tokens]

    def as_text(self) -> EngineDocument:
        """The engine's form, with no mentions."""
        sentences = tuple(Sentence(tuple(map(Token, flat[::2], flat[1::2]))) for flat in self.tokens)
        return EngineDocument(self.name, self.text, self.lang, self.genre, self.translation, sentences)


class Suggestions(models.Model):
    """What the engine last proposed for a document. Disposable: no person's work is in here."""

    document = models.OneToOneField(Document, models.CASCADE, primary_key=True, related_name="suggestions")
    knowledge = models.PositiveIntegerField(
        help_text="The project's knowledge when they were made; 0 asks for new ones."
    )
    made_at = models.DateTimeField(auto_now=True)
    names = models.JSONField()
    hints = models.JSONField()
