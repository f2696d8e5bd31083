import uuid

from django.db import models


class Installation(models.Model):
    """One row. The data folder holds the same id, so that neither is used with another's partner."""

    uid = models.UUIDField(default=uuid.uuid4)
