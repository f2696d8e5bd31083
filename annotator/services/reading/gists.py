"""What each document is about, in English. Lists show the stored gists, and so read no text."""

from collections.abc import Sequence

from annotator.models import Document, Gist, Project
from annotator.services.reading import context_readings
from annotator.services.reading.readers import readers_within
from annotator.services.visibility.visibility import Visibility
from edl_core import reading

OPENING_SENTENCES = 30
"""A gist is made from this many of a document's first sentences."""


def suggested_names(document: Document) -> list[str]:
    """The main ones, if the stored gist has them. A blind document shows none."""
    stored: Gist | None = None if document.is_blind else getattr(document, "gist", None)
    return stored.names if stored and stored.are_names_suggested else []


def gist_of(document: Document, reader: reading.Reader, names: Sequence[str]) -> reading.Gist:
    """`names` has the English of each suggested name."""
    positions = range(min(document.sentence_count, OPENING_SENTENCES))
    opening = document.as_text(positions)
    return reading.gist(opening, reader, names, context_readings.stored_glosses(document, positions))


class GistMaker:
    """Everybody sees a stored gist, so it is made with none of the team's notes on names."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._reader_for = readers_within(Visibility(project, is_blind=True))

    def make(self, document: Document, names: Sequence[str] = ()) -> Gist:
        """It is not saved. With no `names`, it keeps those that were suggested before."""
        names = names or suggested_names(document)
        gist = gist_of(document, self._reader_for(document.lang), names)
        content = document.content
        is_translated = bool(content.translation or content.machine_translation) or document.lang == "eng"
        return Gist(
            document=document,
            glossary=self._project.glossary,
            is_translated=is_translated,
            are_names_suggested=bool(names),
            **gist._asdict(),
        )


def save(gists: Sequence[Gist]) -> None:
    """Call it under the project's lock. Those of documents that have been deleted meanwhile are left out."""
    ids = set(Document.objects.filter(pk__in=[gist.pk for gist in gists]).values_list("pk", flat=True))
    Gist.objects.bulk_create(
        [gist for gist in gists if gist.pk in ids],
        update_conflicts=True,
        unique_fields=["document"],
        update_fields=["glossary", "headline", "is_translated", "keywords", "names", "are_names_suggested"],
    )
