"""Counts each changed document, and sums the counts up. Pages show the stored sum, whatever the project's size."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from itertools import combinations, pairwise
from typing import Any, NamedTuple

from django.db.models import Count, F, Max, Q
from django.utils import timezone

from annotator.models import Document, Edit, Job, Layer, Project, Summary, Tally
from annotator.services import corpus, jobs, locks, upkeep
from annotator.services.batching import batches
from annotator.services.work import Work, Worked, work_on
from edl_core.curation.agreement import compare
from edl_core.curation.vote import PASSIVE, clear_of

BREAK = 120
"""A longer pause between two edits, in seconds, is not counted as work."""
STEPS = 20
"""The most points in a plot over time."""
REST = timedelta(seconds=3)
CATCH_UP_DOCUMENTS = 50
CATCH_UP_SENTENCES = 5000


class OpenSentences(NamedTuple):
    """What a document has for an adjudicator. Its row has these columns."""

    disputed: int
    waiting: int
    flagged: int


def is_stale(project: Project) -> bool:
    return project.documents.filter(changes__gt=0).exists()


def to_annotate(project: Project) -> int:
    """How many documents annotators are meant to finish.

    Nobody is to see uploaded gold, nor what is set aside. Those count only once somebody has or has finished them.
    """
    return project.documents.exclude(copies=0, takers=0).count()


def summary_of(project: Project) -> dict[str, Any]:
    """As last counted. If the work has moved on, a job is asked to count again."""
    summary = Summary.objects.filter(project=project).first()
    if summary is None or (summary.made_at < timezone.now() - REST and is_stale(project)):
        upkeep.ask(project, Job.Kind.TALLY)
    return (summary.counts if summary else _sum(iter(()))) | {"made_at": summary and summary.made_at}


def catch_up(project: Project) -> bool:
    """Count the disputes in the documents that were changed last, for somebody who cannot wait for the job.

    Returns whether those were all that may have any. They stay marked, since the summary is the job's to make.
    """
    changed = project.documents.filter(changes__gt=0).alias(people=Count("layers"), latest=Max("layers__updated_at"))
    may_differ = changed.filter(Q(people__gt=1) | Q(disputed__gt=0) | Q(flagged__gt=0))
    sentences = 0
    for position, row in enumerate(may_differ.order_by("-latest")[: CATCH_UP_DOCUMENTS + 1]):
        if position == CATCH_UP_DOCUMENTS or sentences >= CATCH_UP_SENTENCES:
            return False
        sentences += row.sentence_count
        counted = _open_sentences(work_on([row])[0])
        if counted != (row.disputed, row.waiting, row.flagged):
            with locks.changing(project.pk):
                Document.objects.filter(pk=row.pk, changes__gt=0).update(**counted._asdict())
    return True


def run_tally(run: jobs.Run) -> None:
    refresh(run)


def refresh(run: jobs.Run) -> dict[str, Any]:
    project = run.project
    changed = project.documents.filter(changes__gt=0)
    total, done = changed.count(), 0
    for batch in batches(changed):
        run.progress("Counting", done, max(done, total))
        times: defaultdict[int, list[datetime]] = defaultdict(list)
        for layer, at in Edit.objects.filter(layer__document__in=batch).values_list("layer", "created_at"):
            times[layer].append(at)
        read = work_on(batch)
        counts_by_document = {worked.row.pk: _count(worked, times) for worked in read}
        with run.publishing():
            _store(read, counts_by_document)
        done += len(batch)
    counts = _sum(_tallies(project))
    with run.publishing():
        Summary.objects.update_or_create(project=project, defaults={"counts": counts})
    return counts


def _store(read: list[Worked], counts_by_document: dict[int, dict[str, Any]]) -> None:
    """A document that has changed again meanwhile stays marked, or is marked again if another run has counted it."""
    documents = Document.objects.filter(pk__in=counts_by_document)
    alike = defaultdict(list)
    for worked in read:
        totals = counts_by_document[worked.row.pk]["totals"]
        alike[worked.row.changes, OpenSentences(*(totals[name] for name in OpenSentences._fields))].append(
            worked.row.pk
        )
    for (changes, open_sentences), ids in alike.items():
        documents.filter(pk__in=ids, changes=changes).update(changes=0, **open_sentences._asdict())
    states_read = _states(layer for worked in read for layer in worked.layers)
    states_now = _states(Layer.objects.filter(document__in=counts_by_document))
    outdated = {state[0] for state in states_read ^ states_now}
    documents.filter(pk__in=outdated).update(changes=F("changes") + 1)
    rows = [Tally(document_id=pk, counts=counts_by_document[pk]) for pk in documents.values_list("pk", flat=True)]
    Tally.objects.bulk_create(rows, update_conflicts=True, update_fields=["counts"], unique_fields=["document"])


def _states(layers: Iterable[Layer]) -> set[tuple[int, str, int, datetime | None]]:
    return {(layer.document_id, layer.name, layer.revision, layer.finished_at) for layer in layers}


def _tallies(project: Project) -> Iterator[dict[str, Any]]:
    rows, last = Tally.objects.filter(document__project=project).order_by("pk").values_list("pk", "counts"), 0
    while batch := list(rows.filter(pk__gt=last)[:2000]):
        yield from (counts for _, counts in batch)
        last = batch[-1][0]


def _open_sentences(worked: Worked) -> OpenSentences:
    judged = worked.adjudicated.reviews if worked.adjudicated else {}
    disputed = [outcome for i, outcome in enumerate(worked.votes) if outcome.disputes and i not in judged]
    waiting = sum(not all(dispute.is_decided for dispute in outcome.disputes) for outcome in disputed)
    return OpenSentences(disputed=len(disputed), waiting=waiting, flagged=len(worked.flagged()))


def _count(worked: Worked, times: dict[int, list[datetime]]) -> dict[str, Any]:
    row, open_sentences = worked.row, _open_sentences(worked)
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


def _person(worked: Worked, work: Work, times: list[datetime]) -> dict[str, Any]:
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


def _sum(tallies: Iterator[dict[str, Any]]) -> dict[str, Any]:
    totals, finished, corrected = Counter[str](), [], []
    people: defaultdict[str, Counter[str]] = defaultdict(Counter)
    pairs: defaultdict[tuple[str, str, bool], dict[str, list[int]]] = defaultdict(dict)
    shared = Counter[tuple[str, str, bool]]()
    for tally in tallies:
        totals.update(tally["totals"])
        finished += [tally["finished_at"]] if tally["finished_at"] else []
        for name, own in tally["people"].items():
            corrected += [own.pop("corrected")] if "corrected" in own else []
            people[name].update(own)
        for a, b, is_blind, compared in tally["pairs"]:
            shared[a, b, is_blind] += bool(compared)
            for type, counts in compared.items():
                pairs[a, b, is_blind][type] = list(
                    map(sum, zip(pairs[a, b, is_blind].get(type, (0, 0, 0)), counts, strict=True))
                )
    finished.sort()
    plotted = range(len(finished) - 1, -1, -max(1, len(finished) // (3 * STEPS)))
    corrected.sort()
    size = max(1, -(-len(corrected) // STEPS))
    steps = [corrected[start : start + size] for start in range(0, len(corrected), size)]
    return {
        "totals": dict(totals),
        "people": {name: dict(own) for name, own in sorted(people.items())},
        "pairs": [
            {"people": key[:2], "blind": key[2], "documents": shared[key], "counts": own}
            for key, own in sorted(pairs.items())
        ],
        "finished": [[finished[i], i + 1] for i in reversed(plotted)],
        "corrections": [
            [i * size + len(step), round(100 * sum(own[1] for own in step) / names, 1)]
            for i, step in enumerate(steps)
            if (names := sum(own[2] for own in step))
        ],
    }
