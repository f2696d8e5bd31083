"""The ids that came in files. A corpus may link to entities that the project's KB lacks, and edits may name those."""

from collections.abc import Iterable

from annotator.models import ImportedId, Project
from edl_core.text import is_nil


def record(project: Project, links: Iterable[str]) -> None:
    """Call it in the transaction that stores the links. Empty ones and NILs are passed over."""
    ids = {link for link in links if link and not is_nil(link)}
    rows = [ImportedId(project=project, link=link) for link in sorted(ids)]
    ImportedId.objects.bulk_create(rows, ignore_conflicts=True)
