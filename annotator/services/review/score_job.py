"""The job that scores a model or people against the gold set. It needs torch."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from annotator.models import Project, Score
from annotator.services import corpus
from annotator.services.jobs import runs
from annotator.services.linking import candidates
from annotator.services.review import model_scoring, scores
from annotator.services.review.model_scoring import Pair
from edl_core import scoring, text
from edl_core.errors import EdlError
from edl_core.text.stretches import Stretches, reviewed_sentences

MAX_ERRORS = 5000


def run_score(run: runs.Run) -> None:
    project, system = run.project, run.job.params["system"]
    run.progress("Collecting the gold set", 0, 0)
    gold = list(corpus.gold(project.documents.all()))
    if not gold:
        raise EdlError("There is no gold set yet. Upload annotations as gold, or add adjudicated documents to it.")
    notes: list[str] = []
    if system == scores.MODEL:
        title, pairs = model_scoring.by_model(run, project, gold, notes)
    else:
        title = "The annotators’ vote" if system == scores.VOTE else system
        pairs = list(_by_people(gold, system))
    if not pairs:
        raise EdlError(" ".join([f"{title} has no work on the gold set to score.", *notes]))

    run.progress("Scoring", 0, 0)
    right, given = zip(*pairs, strict=True)
    sides = scoring.sides_of(right, given, unlinked=_unlinked(gold))
    notes += scoring.warnings_about(sides)
    linked_names = sum(item.has_known_link for item in sides.gold)
    if 0 < linked_names < len(sides.gold):
        notes.append(
            f"The gold has links for {linked_names:,} of its {len(sides.gold):,} names. "
            "The measures of links and clusters leave out the rest, and the documents that have no link."
        )
    errors = _errors(project, gold, sides, notes)
    results = scoring.report(sides, scoring.BREAKDOWNS, intervals=True)
    with run.publishing():
        score = Score.objects.create(
            project=project,
            system=title,
            documents=len(right),
            names=len(sides.gold),
            has_links=linked_names > 0,
            results=results,
            errors=errors,
            notes=notes,
        )
        run.remember(result={"score": score.pk})
        if score.names:
            run.finish(f"{title}: NERC F1 {100 * results[scoring.NERC]['fscore']:.1f}.")
        else:
            run.finish(f"{title}: the gold that was compared has no names, so there is no F1.")


def _unlinked(gold: list[corpus.MergedDocument]) -> set[str]:
    """Each upload is judged alone, so that adding one never changes how the others count."""
    by_upload: defaultdict[int | None, list[text.Document]] = defaultdict(list)
    for merged in gold:
        adjudicated = merged.worked.adjudicated
        by_upload[adjudicated.layer.upload_id if adjudicated else None].append(merged.document)
    return {name for documents in by_upload.values() for name in scoring.unlinked_documents(documents)}


def _errors(
    project: Project, gold: list[corpus.MergedDocument], sides: scoring.Sides, notes: list[str]
) -> list[dict[str, Any]]:
    """With their entities as the knowledge base describes them at this moment: another may use the same ids."""
    errors = list(scoring.errors_in(sides))
    if len(errors) > MAX_ERRORS:
        notes.append(f"Of the {len(errors):,} errors, the first {MAX_ERRORS:,} are listed.")
        del errors[MAX_ERRORS:]
    entities = candidates.describe(project, scoring.kb_ids_in(errors))
    rows = {merged.document.id: merged.worked.row for merged in gold}
    return [
        scoring.error_record(error, rows[error.document].text, entities) | {"id": rows[error.document].pk}
        for error in errors
    ]


def _by_people(gold: list[corpus.MergedDocument], name: str) -> Iterator[Pair]:
    """Only on the sentences that they have done."""
    for document, _, worked in gold:
        if name == scores.VOTE:
            answers = [corpus.vote_of(worked)]
        else:
            answers = [corpus.alone(worked, work) for work in worked.annotators if work.layer.name == name]
        for answer in answers:
            done = Stretches(answer.document.reviewed)
            spans = ((sentence.start, sentence.end) for sentence in reviewed_sentences(document))
            if in_both := tuple(span for span in spans if done.cover(*span)):
                yield replace(document, reviewed=in_both), answer.document
