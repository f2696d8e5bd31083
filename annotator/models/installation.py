"""What the database knows of its data folder."""

import uuid
from pathlib import Path

from django.conf import settings
from django.db import models
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from annotator.models.entity import KnowledgeBase
from annotator.models.output import Export, ModelVersion
from annotator.models.project import Project
from annotator.models.upload import Upload


class Installation(models.Model):
    """One row. The data folder holds the same id, so that neither is used with another's partner."""

    uid = models.UUIDField(default=uuid.uuid4)


class Discard(models.Model):
    """A file or folder whose row was deleted. That no row names a file is never reason enough to remove it."""

    path = models.CharField(max_length=300, help_text="Within the data folder.")
    reason = models.CharField(max_length=100)
    created_at = models.DateTimeField(auto_now_add=True)


def _paths_of(row: Project | KnowledgeBase | ModelVersion | Export | Upload) -> list[Path]:
    if isinstance(row, Project):
        return [row.folder]
    if isinstance(row, Export):
        return [row.path] if row.file_name else []
    if not row.folder_name:  # its path would be that of the folder that holds all of its kind
        return []
    if isinstance(row, Upload):
        return [row.folder, row.borrowed_path]
    if isinstance(row, ModelVersion):
        return [row.folder, row.folder.with_suffix(".zip")]
    return [row.folder]


# A signal, because most of these rows are deleted by a cascade. It is sent within the deletion's transaction.
@receiver(pre_delete, sender=Project)
@receiver(pre_delete, sender=KnowledgeBase)
@receiver(pre_delete, sender=ModelVersion)
@receiver(pre_delete, sender=Export)
@receiver(pre_delete, sender=Upload)
def _discard_files(instance: Project | KnowledgeBase | ModelVersion | Export | Upload, **signal: object) -> None:
    reason = f"its {instance._meta.verbose_name} was deleted"
    for path in _paths_of(instance):
        Discard.objects.create(path=path.relative_to(settings.DATA_FOLDER).as_posix(), reason=reason)
