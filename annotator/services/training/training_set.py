"""The part of the silver corpus that a project's models learn from."""

from collections.abc import Container, Iterator

from django.db.models import Exists, OuterRef

from annotator.models import Edit, Project
from annotator.services import corpus
from annotator.services.batching import BATCH, chunks
from annotator.services.visibility.visibility import Visibility
from edl_core.curation.fingerprints import count_reviewed, without_sentences


def to_learn_from(project: Project, limit: int) -> list[corpus.MergedDocument]:
    """Up to about `limit` sentences, none of them a gold one. The latest work comes last."""
    withheld = Visibility(project).withheld_sentences()
    return latest_silver(project, limit, withheld)


def latest_silver(project: Project, limit: int, withheld: Container[int]) -> list[corpus.MergedDocument]:
    chosen = []
    sentences = 0
    for merged in _latest_first(project):
        document = without_sentences(merged.document, withheld) if withheld else merged.document
        if count := count_reviewed(document):
            chosen.append(merged._replace(document=document))
            sentences += count
        if sentences >= limit:
            break
    return chosen[::-1]


def _latest_first(project: Project) -> Iterator[corpus.MergedDocument]:
    """What people did here comes before what was imported, however much of that there is."""
    layers = project.layers.alias(is_edited=Exists(Edit.objects.filter(layer=OuterRef("pk"))))
    latest = layers.order_by("-is_edited", "-updated_at", "-pk").values_list("document", flat=True)
    for ids in chunks(dict.fromkeys(latest), BATCH):
        silver = {merged.annotated.row.pk: merged for merged in corpus.silver(project.documents.filter(pk__in=ids))}
        yield from (silver[pk] for pk in ids if pk in silver)
