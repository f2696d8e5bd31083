"""What a project's models learn from."""

from annotator.models import Project
from annotator.services.corpus import Merged, silver


def to_learn_from(project: Project, limit: int) -> list[Merged]:
    """The newest of the silver corpus, up to `limit` sentences, without the near-duplicates of gold documents."""
    in_gold = project.documents.filter(is_gold=True)
    family = [
        *in_gold.values_list("pk", flat=True),
        *in_gold.exclude(duplicate_of=None).values_list("duplicate_of", flat=True),
    ]
    found, related = [], set(family)
    for own in silver(project.documents.exclude(digest__in=in_gold.values("digest")), newest_first=True):
        if related.isdisjoint((own.worked.row.pk, own.worked.row.duplicate_of_id)):
            found.append(own)
            if (limit := limit - own.sentences) <= 0:
                break
    return found[::-1]
