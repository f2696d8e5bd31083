"""The job that scores a model or people against the gold set. It needs torch."""

from collections.abc import Iterator
from dataclasses import replace

from annotator.models import Score
from annotator.services import corpus, jobs, model_scoring, scores
from edl_core import scoring, text
from edl_core.errors import EdlError

MAX_ERRORS = 5000
Pair = tuple[text.Document, text.Document]


def run_score(run: jobs.Run) -> None:
    project, system = run.project, run.job.params["system"]
    run.progress("Collecting the gold set", 0, 0)
    gold, notes = list(corpus.gold(project.documents.all())), list[str]()
    if not gold:
        raise EdlError("There is no gold set yet. Upload annotations as gold, or add adjudicated documents to it.")
    if system == scores.MODEL:
        system, pairs = model_scoring.by_model(run, project, gold, notes)
    else:
        system, pairs = "The annotators’ vote" if system == scores.VOTE else system, list(_by_people(gold, system))
    if not pairs:
        raise EdlError(" ".join([f"{system} has no work on the gold set to score.", *notes]))
    run.progress("Scoring", 0, 0)
    right, given = zip(*pairs, strict=True)
    sides, ids = scoring.sides_of(right, given), {own.document.id: own.worked.row.pk for own in gold}
    texts = {document.id: document.text for document in right}
    errors = [
        error._asdict() | {"id": ids[error.document], "text": texts[error.document][error.start : error.end][:100]}
        for error in list(scoring.errors_in(sides))[:MAX_ERRORS]
    ]
    results = scoring.report(sides, scoring.BREAKDOWNS, intervals=True)
    counts = {
        "documents": len(right),
        "names": len(sides.gold),
        "has_links": any(m.kb_id for d in right for m in d.mentions),
    }
    with run.publishing():
        score = Score.objects.create(
            project=project, system=system, results=results, errors=errors, notes=notes, **counts
        )
        run.remember(result={"score": score.pk})
        run.finish(f"{system}: NERC F1 {100 * results[scoring.NERC]['fscore']:.1f}.")


def _by_people(gold: list[corpus.Merged], name: str) -> Iterator[Pair]:
    """Only on the sentences that they have done."""
    for document, _, worked in gold:
        theirs = [corpus.alone(worked, work) for work in worked.annotators if work.layer.name == name]
        for own in [corpus.vote_of(worked)] if name == scores.VOTE else theirs:
            spans = ((s.start, s.end) for s in document.sentences)
            if both := tuple(span for span in spans if document.is_reviewed(*span) and own.document.is_reviewed(*span)):
                yield replace(document, reviewed=both), own.document
