"""What the live model makes of the gold set, to be scored. It needs torch."""

from collections.abc import Sequence
from typing import NamedTuple

from annotator.models import ModelVersion, Project
from annotator.services import corpus
from annotator.services.jobs import runs
from annotator.services.training import borrowing
from annotator.services.training.live_pipeline import LivePipeline
from annotator.services.visibility import model_choice
from annotator.services.visibility.visibility import Visibility
from annotator.services.wording import counted
from edl_core import text
from edl_core.curation import fingerprints
from edl_core.kb import KnowledgeBase
from edl_core.pipeline.learned import LearnedSentences


class Answers(NamedTuple):
    """What a model, or a person, made of the gold set."""

    title: str
    """Whose answers they are."""
    gold: list[text.Document]
    """The gold documents, in which only the sentences to be scored are reviewed."""
    system: list[text.Document]
    """The answer to each of those."""
    notes: list[str]


def by_model(run: runs.Run, project: Project, gold: list[corpus.MergedDocument]) -> Answers:
    """The sentences that the model has learned from are left out, unless that is all of them."""
    pipeline = LivePipeline(Visibility(project), run.progress)
    title = pipeline.title[0].upper() + pipeline.title[1:]
    scored = [merged.document for merged in gold]
    notes = []
    if pipeline.version:
        unseen = _unseen_by(pipeline.version, scored, pipeline.kb)
        seen_count = _count_sentences(scored) - _count_sentences(unseen)
        if not unseen:
            notes.append(f"{title} learned from every gold sentence before it was gold, so its score is too high.")
            title += ", which has seen the gold set"
        elif seen_count:
            sentences = counted(seen_count, "gold sentence")
            notes.append(f"Left out: {sentences} that {title} learned from before they were gold.")
            scored = unseen
    without_names = {merged.document.id: merged.annotated.bare for merged in gold}
    tagged = pipeline.tag_and_link([without_names[document.id] for document in scored], run.progress)
    return Answers(title=title, gold=scored, system=list(tagged), notes=notes)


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
