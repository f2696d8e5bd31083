from django.db import models

from annotator.models.document import Document
from annotator.models.project import Project


class Fingerprint(models.Model):
    """Of a sentence in a document that has a layer. Copies of a sentence share one, whatever document they are in."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="fingerprints", db_index=False)
    document = models.ForeignKey(Document, models.CASCADE, related_name="fingerprints")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    value = models.BigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["project", "value"])]
