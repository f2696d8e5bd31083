"""The job that counts each changed document, and sums the counts up."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import combinations, pairwise
from typing import Any

from django.db.models import F

from annotator.models import Document, Edit, Layer, Project, Summary, Tally
from annotator.services import corpus
from annotator.services.batching import batches
from annotator.services.jobs import runs
from annotator.services.layers.loading import AnnotatedDocument, LoadedLayer, load_layers
from annotator.services.review.stats import OpenSentences, count_open_sentences, sum_up
from edl_core.curation.agreement import compare
from edl_core.curation.vote import PASSIVE, clear_of

BREAK = 120
"""A longer pause between two edits, in seconds, is not counted as work."""


def run_stats(run: runs.Run) -> None:
    refresh(run)


def refresh(run: runs.Run) -> dict[str, Any]:
    project = run.project
    changed = project.documents.filter(uncounted_edits__gt=0)
    total, done = changed.count(), 0
    for batch in batches(changed):
        run.progress("Counting", done, max(done, total))
        times: defaultdict[int, list[datetime]] = defaultdict(list)
        for layer, at in Edit.objects.filter(layer__document__in=batch).values_list("layer", "created_at"):
            times[layer].append(at)
        read = load_layers(batch)
        counts_by_document = {worked.row.pk: _count(worked, times) for worked in read}
        with run.publishing():
            _store(read, counts_by_document)
        done += len(batch)
    counts = sum_up(_tallies(project))
    with run.publishing():
        Summary.objects.update_or_create(project=project, defaults={"counts": counts})
    return counts


def _store(read: list[AnnotatedDocument], counts_by_document: dict[int, dict[str, Any]]) -> None:
    """A document that has changed again meanwhile stays marked, or is marked again if another run has counted it."""
    documents = Document.objects.filter(pk__in=counts_by_document)
    alike = defaultdict(list)
    for worked in read:
        totals = counts_by_document[worked.row.pk]["totals"]
        alike[worked.row.uncounted_edits, OpenSentences(*(totals[name] for name in OpenSentences._fields))].append(
            worked.row.pk
        )
    for (uncounted_edits, open_sentences), ids in alike.items():
        documents.filter(pk__in=ids, uncounted_edits=uncounted_edits).update(
            uncounted_edits=0, **open_sentences.as_columns()
        )
    states_read = _states(layer for worked in read for layer in worked.layers)
    states_now = _states(Layer.objects.filter(document__in=counts_by_document))
    outdated = {state[0] for state in states_read ^ states_now}
    documents.filter(pk__in=outdated).update(uncounted_edits=F("uncounted_edits") + 1)
    rows = [Tally(document_id=pk, counts=counts_by_document[pk]) for pk in documents.values_list("pk", flat=True)]
    Tally.objects.bulk_create(rows, update_conflicts=True, update_fields=["counts"], unique_fields=["document"])


def _states(layers: Iterable[Layer]) -> set[tuple[int, str, int, datetime | None]]:
    return {(layer.document_id, layer.name, layer.revision, layer.finished_at) for layer in layers}


def _tallies(project: Project) -> Iterator[dict[str, Any]]:
    rows, last = Tally.objects.filter(document__project=project).order_by("pk").values_list("pk", "counts"), 0
    while batch := list(rows.filter(pk__gt=last)[:2000]):
        yield from (counts for _, counts in batch)
        last = batch[-1][0]


def _count(worked: AnnotatedDocument, times: dict[int, list[datetime]]) -> dict[str, Any]:
    row, open_sentences = worked.row, count_open_sentences(worked)
    finished = {
        layer.name: layer.finished_at for layer in worked.layers if layer.finished_at and not layer.is_adjudicated
    }
    totals = {"finished": int(bool(finished)), "gold": int(row.is_gold), "to_adjudicate": int(any(open_sentences))}
    if not row.is_gold:
        merged = corpus.merge(worked)
        totals |= {"sentences": merged.sentences, "names": len(merged.document.mentions)}
    people = {work.layer.name: _person(worked, work, times[work.layer.pk]) for work in worked.annotators}
    for name in finished:
        people.setdefault(name, {})["documents"] = 1
    pairs = combinations(sorted(worked.annotators, key=lambda work: work.layer.name), 2)
    return {
        "totals": totals | open_sentences._asdict(),
        "finished_at": min(finished.values()).timestamp() if finished else None,
        "people": people,
        "pairs": [[a.layer.name, b.layer.name, row.is_blind, compare(a.document, b.document)] for a, b in pairs],
    }


def _person(worked: AnnotatedDocument, work: LoadedLayer, times: list[datetime]) -> dict[str, Any]:
    mentions = [mention for mention in work.document.mentions if worked.sentence_at(mention.start) in work.done]
    counts: dict[str, Any] = {"documents": 0, "sentences": len(work.done), "names": len(mentions)}
    if not times or work.layer.upload_id:
        return counts
    pauses = (later - earlier for earlier, later in pairwise(sorted(times)))
    counts["seconds"] = sum(min(pause.total_seconds(), BREAK) for pause in pauses)
    # The time before a document's first edit is not known, so its first sentence does not count toward the pace.
    counts["timed_sentences"] = max(len(work.done) - 1, 0)
    if work.done and not worked.row.is_blind:
        rejected = [span for span in work.document.rejected if worked.sentence_at(span[0]) in work.done]
        corrections = sum(mention.origin != PASSIVE for mention in mentions) + len(clear_of(mentions, rejected))
        counts["corrected"] = [max(times).timestamp(), corrections, len(mentions)]
    return counts
