"""The job that scores a model or people against the gold set. It needs torch."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from annotator.models import Project, Score
from annotator.services import corpus
from annotator.services.jobs import runs
from annotator.services.layers.loading import AnnotatedDocument
from annotator.services.linking import candidates
from annotator.services.review import model_scoring, scores
from annotator.services.review.model_scoring import Answers
from edl_core import scoring, text
from edl_core.errors import EdlError
from edl_core.scoring.mistakes import Error
from edl_core.text.stretches import Stretches, reviewed_sentences

MAX_ERRORS = 5000
"""The most errors that are stored with a score."""


def run_score(run: runs.Run) -> None:
    project = run.project
    run.progress("Collecting the gold set", 0, 0)
    gold = list(corpus.gold(project.documents.all()))
    if not gold:
        raise EdlError("There is no gold set yet. Upload annotations as gold, or add adjudicated documents to it.")
    system = run.job.params["system"]
    answers = model_scoring.by_model(run, project, gold) if system == scores.MODEL else _by_people(gold, system)
    if not answers.gold:
        raise EdlError(" ".join([f"{answers.title} has no work on the gold set to score.", *answers.notes]))

    run.progress("Scoring", 0, 0)
    score = _score(project, gold, answers)
    with run.publishing():
        score.save()
        run.remember(result={"score": score.pk})
        if score.names:
            run.finish(f"{answers.title}: NERC F1 {100 * score.results[scoring.NERC]['fscore']:.1f}.")
        else:
            run.finish(f"{answers.title}: the gold that was compared has no names, so there is no F1.")


def _by_people(gold: list[corpus.MergedDocument], system: str) -> Answers:
    """`system` is the vote or a person's name. Only the sentences that they have done are scored."""
    title = scores.VOTE_TITLE if system == scores.VOTE else system
    answers = Answers(title=title, gold=[], system=[], notes=[])
    left_out = 0
    for merged in gold:
        answer = _answer_of(merged.annotated, system)
        if answer is None:
            continue
        done = Stretches(answer.reviewed)
        gold_sentences = [(sentence.start, sentence.end) for sentence in reviewed_sentences(merged.document)]
        in_both = tuple(span for span in gold_sentences if done.cover(*span))
        if in_both:
            answers.gold.append(replace(merged.document, reviewed=in_both))
            answers.system.append(answer)
        left_out += len(gold_sentences) - len(in_both)
    if left_out:
        reason = (
            "the vote was tied, or nobody has done them" if system == scores.VOTE else f"{system} has not done them"
        )
        answers.notes.append(f"Gold sentences that are left out because {reason}: {left_out:,}.")
    return answers


def _answer_of(annotated: AnnotatedDocument, system: str) -> text.Document | None:
    if system == scores.VOTE:
        return corpus.vote_of(annotated).document
    for loaded in annotated.annotators:
        if loaded.layer.name == system:
            return corpus.alone(annotated, loaded).document
    return None


def _score(project: Project, gold: list[corpus.MergedDocument], answers: Answers) -> Score:
    """It is not saved."""
    sides = scoring.sides_of(answers.gold, answers.system, unlinked=_unlinked_documents(gold))
    notes = [*answers.notes, *scoring.warnings_about(sides)]
    linked_names = sum(item.has_known_link for item in sides.gold)
    if 0 < linked_names < len(sides.gold):
        notes.append(
            f"The gold has links for {linked_names:,} of its {len(sides.gold):,} names. "
            "The measures of links and clusters leave out the rest, and the documents that have no link."
        )
    errors = list(scoring.errors_in(sides))
    if len(errors) > MAX_ERRORS:
        notes.append(f"Of the {len(errors):,} errors, the first {MAX_ERRORS:,} are listed.")
    return Score(
        project=project,
        system=answers.title,
        documents=len(answers.gold),
        names=len(sides.gold),
        has_links=linked_names > 0,
        errors=_error_records(project, gold, errors[:MAX_ERRORS]),
        results=scoring.report(sides, scoring.BREAKDOWNS, intervals=True),
        notes=notes,
    )


def _unlinked_documents(gold: list[corpus.MergedDocument]) -> set[str]:
    """Each upload is judged alone, so that adding one never changes how the others count."""
    by_upload: defaultdict[int | None, list[text.Document]] = defaultdict(list)
    for merged in gold:
        adjudicated = merged.annotated.adjudicated
        upload_id = adjudicated.layer.upload_id if adjudicated else None
        by_upload[upload_id].append(merged.document)
    unlinked: set[str] = set()
    for documents in by_upload.values():
        unlinked.update(scoring.unlinked_documents(documents))
    return unlinked


def _error_records(project: Project, gold: list[corpus.MergedDocument], errors: list[Error]) -> list[dict[str, Any]]:
    """Their entities are described as the knowledge base has them at this moment: a later one may reuse the ids."""
    entities = candidates.describe(project, scoring.kb_ids_in(errors))
    rows_by_name = {merged.document.id: merged.annotated.row for merged in gold}
    records = []
    for error in errors:
        row = rows_by_name[error.document]
        records.append({**scoring.error_record(error, row.text, entities), "id": row.pk})
    return records
