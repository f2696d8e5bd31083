"""Counts each changed document, and sums the counts up. Pages show the stored sum, whatever the project's size."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import combinations, pairwise
from typing import Any

from django.utils import timezone

from annotator.models import Document, Edit, Job, Project, Summary, Tally
from annotator.services import corpus, jobs, upkeep
from annotator.services.batching import batches
from annotator.services.work import Work, Worked, work_on
from edl_core.curation.agreement import compare
from edl_core.curation.vote import PASSIVE

BREAK = 120
"""A longer pause between two edits, in seconds, is not counted as work."""
STEPS = 20
"""The most points in a plot over time."""
REST = timedelta(seconds=3)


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
        counted = [(worked.row, *_count(worked, times)) for worked in work_on(batch)]
        alike = defaultdict(list)
        for row, _, open_sentences in counted:
            alike[row.changes, *open_sentences].append(row.pk)
        with run.publishing():
            for (changes, disputed, waiting, flagged), ids in alike.items():
                # One that has changed again meanwhile stays marked.
                own = Document.objects.filter(pk__in=ids, changes=changes)
                own.update(changes=0, disputed=disputed, waiting=waiting, flagged=flagged)
            there = set(Document.objects.filter(pk__in=[row.pk for row in batch]).values_list("pk", flat=True))
            rows = [Tally(document=row, counts=counts) for row, counts, _ in counted if row.pk in there]
            Tally.objects.bulk_create(rows, update_conflicts=True, update_fields=["counts"], unique_fields=["document"])
        done += len(batch)
    counts = _sum(_tallies(project))
    with run.publishing():
        Summary.objects.update_or_create(project=project, defaults={"counts": counts})
    return counts


def _tallies(project: Project) -> Iterator[dict[str, Any]]:
    rows, last = Tally.objects.filter(document__project=project).order_by("pk").values_list("pk", "counts"), 0
    while batch := list(rows.filter(pk__gt=last)[:2000]):
        yield from (counts for _, counts in batch)
        last = batch[-1][0]


def _count(worked: Worked, times: dict[int, list[datetime]]) -> tuple[dict[str, Any], tuple[int, int, int]]:
    row, merged = worked.row, corpus.merge(worked)
    judged = worked.adjudicated.reviews if worked.adjudicated else {}
    disputed = [outcome for i, outcome in enumerate(worked.outcomes) if outcome.disputes and i not in judged]
    waiting = sum(not all(dispute.is_decided for dispute in outcome.disputes) for outcome in disputed)
    open_sentences = len(disputed), waiting, len(worked.flagged())
    finished = [work.layer.finished_at for work in worked.annotators if work.layer.finished_at]
    totals = {"finished": int(bool(finished)), "gold": int(row.is_gold)}
    totals |= {} if row.is_gold else {"sentences": merged.sentences, "names": len(merged.document.mentions)}
    totals |= dict(zip(("disputed", "waiting", "flagged"), open_sentences, strict=True))
    pairs = combinations(sorted(worked.annotators, key=lambda work: work.layer.name), 2)
    counts = {
        "totals": totals | {"to_adjudicate": int(any(open_sentences))},
        "finished_at": min(finished).timestamp() if finished else None,
        "people": {work.layer.name: _person(work, times[work.layer.pk], row.is_blind) for work in worked.annotators},
        "pairs": [[a.layer.name, b.layer.name, row.is_blind, compare(a.document, b.document)] for a, b in pairs],
    }
    return counts, open_sentences


def _person(work: Work, times: list[datetime], is_blind: bool) -> dict[str, Any]:
    mentions = [m for m in work.document.mentions if work.document.is_reviewed(m.start, m.start + 1)]
    seconds = sum(min((later - earlier).total_seconds(), BREAK) for earlier, later in pairwise(sorted(times)))
    counts: dict[str, Any] = {
        "documents": int(bool(work.layer.finished_at)),
        "sentences": len(work.done),
        "names": len(mentions),
    }
    if times and not work.layer.upload_id:
        # The time before a document's first edit is not known, so its first sentence does not count toward the pace.
        counts |= {"seconds": seconds, "timed_sentences": max(len(work.done) - 1, 0)}
        wrong = (span for span in work.document.rejected if not any(m.overlaps(*span) for m in mentions))
        corrections = sum(m.origin != PASSIVE for m in mentions) + sum(
            work.document.is_reviewed(*span) for span in wrong
        )
        counts |= (
            {"corrected": [max(times).timestamp(), corrections, len(mentions)]} if work.done and not is_blind else {}
        )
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
