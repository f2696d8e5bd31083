"""What the live model makes of the gold set, to be scored. It needs torch."""

from collections.abc import Sequence

from django.template.defaultfilters import pluralize

from annotator.models import ModelVersion, Project
from annotator.services import corpus
from annotator.services.jobs import runs
from annotator.services.training import borrowing
from annotator.services.training.live_pipeline import LivePipeline
from annotator.services.visibility import model_choice
from annotator.services.visibility.visibility import Visibility
from edl_core import text
from edl_core.curation import fingerprints
from edl_core.kb import KnowledgeBase
from edl_core.pipeline.learned import LearnedSentences

Pair = tuple[text.Document, text.Document]


def by_model(
    run: runs.Run, project: Project, gold: list[corpus.MergedDocument], notes: list[str]
) -> tuple[str, list[Pair]]:
    """The model's title, and each gold document beside the model's. It adds to the score's `notes`."""
    engine = LivePipeline(Visibility(project), run.progress)
    title = engine.title[0].upper() + engine.title[1:]
    scored = [merged.document for merged in gold]
    if engine.version:
        unseen = _unseen_by(engine.version, scored, engine.kb)
        seen_count = _count_sentences(scored) - _count_sentences(unseen)
        if not unseen:
            notes.append(f"{title} learned from every gold sentence before it was gold, so its score is too high.")
            title += ", which has seen the gold set"
        elif seen_count:
            sentences = f"{seen_count:,} gold sentence{pluralize(seen_count)}"
            notes.append(f"Left out: {sentences} that {title} learned from before they were gold.")
            scored = unseen
    bare = {merged.document.id: merged.worked.bare for merged in gold}
    found = engine.tag_and_link([bare[document.id] for document in scored], run.progress)
    return title, list(zip(scored, found, strict=True))


def _count_sentences(documents: Sequence[text.Document]) -> int:
    return sum(map(fingerprints.count_reviewed, documents))


def _unseen_by(version: ModelVersion, gold: list[text.Document], kb: KnowledgeBase) -> list[text.Document]:
    learned = model_choice.learned_by(version)
    unseen = [fingerprints.without_sentences(document, learned) for document in gold]
    if version.borrowed_sentences and LearnedSentences.load(version.folder) is None:
        # Its folder does not say what it borrowed, so that is taken to be what the project borrows.
        for source in borrowing.borrowed(version.project, kb):
            lent = fingerprints.of_reviewed(source.documents)
            unseen = [fingerprints.without_sentences(document, lent) for document in unseen]
    return [document for document in unseen if fingerprints.count_reviewed(document)]
