"""A project's counts, as the job last made them. Pages show the stored sum, whatever the project's size."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Count, Max, Q
from django.utils import timezone

from annotator.job_kinds import JobKind
from annotator.models import Document, Project, Summary
from annotator.services import locks
from annotator.services.layers.loading import AnnotatedDocument, load_layers
from annotator.services.schedule import prefetch

STEPS = 20
"""The most points in a plot over time."""
REST = timedelta(seconds=3)
CATCH_UP_DOCUMENTS = 50
CATCH_UP_SENTENCES = 5000


class OpenSentences(NamedTuple):
    """What a document has for an adjudicator."""

    disputed: int
    waiting: int
    flagged: int

    def as_columns(self) -> dict[str, int]:
        return {"disputed": self.disputed, "tied_sentences": self.waiting, "flagged": self.flagged}


def is_stale(project: Project) -> bool:
    return project.documents.filter(uncounted_edits__gt=0).exists()


def to_annotate(project: Project) -> int:
    """How many documents annotators are meant to finish.

    Nobody is to see uploaded gold, nor what is set aside. Those count only once somebody has or has finished them.
    """
    return project.documents.exclude(annotators_wanted=0, annotator_count=0).count()


def summary_of(project: Project) -> dict[str, Any]:
    """As last counted. If the work has moved on, a job is asked to count again."""
    summary = Summary.objects.filter(project=project).first()
    if summary is None or (summary.made_at < timezone.now() - REST and is_stale(project)):
        prefetch.ask(project, JobKind.STATS)
    return (summary.counts if summary else sum_up(iter(()))) | {"made_at": summary and summary.made_at}


def catch_up(project: Project) -> bool:
    """Count the disputes in the documents that were changed last, for somebody who cannot wait for the job.

    Returns whether those were all that may have any. They stay marked, since the summary is the job's to make.
    """
    changed = project.documents.filter(uncounted_edits__gt=0).alias(
        people=Count("layers"), latest=Max("layers__updated_at")
    )
    may_differ = changed.filter(Q(people__gt=1) | Q(disputed__gt=0) | Q(flagged__gt=0))
    sentences = 0
    for position, row in enumerate(may_differ.order_by("-latest")[: CATCH_UP_DOCUMENTS + 1]):
        if position == CATCH_UP_DOCUMENTS or sentences >= CATCH_UP_SENTENCES:
            return False
        sentences += row.sentence_count
        counted = count_open_sentences(load_layers([row])[0])
        if counted != (row.disputed, row.tied_sentences, row.flagged):
            with locks.changing(project.pk):
                Document.objects.filter(pk=row.pk, uncounted_edits__gt=0).update(**counted.as_columns())
    return True


def count_open_sentences(worked: AnnotatedDocument) -> OpenSentences:
    judged = worked.adjudicated.reviews if worked.adjudicated else {}
    disputed = [outcome for i, outcome in enumerate(worked.votes) if outcome.disputes and i not in judged]
    waiting = sum(not all(dispute.is_decided for dispute in outcome.disputes) for outcome in disputed)
    return OpenSentences(disputed=len(disputed), waiting=waiting, flagged=len(worked.flagged()))


def sum_up(tallies: Iterator[dict[str, Any]]) -> dict[str, Any]:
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
