from django.db import models

from annotator.models.project import Project
from annotator.models.upload import Upload
from edl_core.reading.notes import NOTE_KINDS


class LexiconEntry(models.Model):
    """A row of an uploaded lexicon, in the project's language."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="entries")
    word = models.CharField(max_length=300)
    gloss = models.CharField(max_length=300, blank=True)
    type = models.CharField(max_length=30, blank=True, help_text="If it is a gazetteer's name.")


class RepeatedEntry(models.Model):
    """An entry that one upload added was in another too."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="repeated_entries", db_index=False)
    entry = models.ForeignKey(LexiconEntry, models.CASCADE, related_name="repeats")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["upload", "entry"], name="an_entry_is_repeated_once")]


class Note(models.Model):
    """Something that a member of the team knows about a word."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="notes")
    author = models.CharField(max_length=170)
    lang = models.CharField(max_length=3)
    kind = models.CharField(max_length=10, choices=NOTE_KINDS)
    word = models.CharField(max_length=100)
    key = models.CharField(max_length=300)
    document = models.ForeignKey(
        "Document", models.SET_NULL, null=True, related_name="notes", help_text="The one that it was written in."
    )
    value = models.CharField(max_length=300)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "lang", "kind", "key"], name="one_note_of_a_kind")]
