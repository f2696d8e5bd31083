"""What suggestions and adjudication cost on one document of 100,000 characters, and on one of 1,000,000.

    python -m benchmarks.long_documents DATA [CHARACTERS...]

DATA has news/swa-voa.csv and lexicons/swa.tsv. Each step runs the app's services in a new process, first on a short
document so that loading is not counted. Time is that process's CPU time, and memory is how far the step raises its
peak. The tagger is the day-zero one, or none with CHINESE_ROOM_ENCODER="". Linux only.
"""

import json
import os
import re
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import django

from benchmarks.measuring import row
from edl_core.files import home
from edl_core.formats import Source, read_documents
from edl_core.formats.jsonl import as_record
from edl_core.kb import starter_kb
from edl_core.text import Document, Mention

WARM_UP_CHARACTERS = 10_000
TARGET = 1.3
"""Of a cost's growth over the document's: ten times the text may cost 13 times as much."""
CHANGES_AN_EDIT = 500
REPEATS = 20
"""Of an edit and of a view. Their mean is taken: the least would leave out a short document's garbage collections."""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def memory(field):
    return int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1000


def cost_of(work, repeats=1):
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    resident = memory("VmRSS")
    started = time.process_time()
    for _ in range(repeats):
        work()
    seconds = (time.process_time() - started) / repeats
    return Cost(seconds, memory("VmHWM") - resident)


def run_jobs(project, *kinds):
    from annotator import tasks

    while job := project.jobs.filter(state="queued", kind__in=kinds).last():
        tasks.claim_and_run(job.pk)
        job.refresh_from_db()
        assert job.state != "failed", job.message


def upload(project, name, content, kind="documents", **options):
    from django.core.files.base import ContentFile

    from annotator.services.imports import uploads
    from tests.app.steps import lead_of

    uploads.receive(project, lead_of(project), kind, [ContentFile(content, name)], **options)
    run_jobs(project, "import")


def upload_document(project, document, **options):
    upload(project, "news.jsonl", json.dumps(as_record(document)).encode(), **options)


def create_projects(data, characters):
    """The ids of a project with a short document, and of one with a long one."""
    from django.contrib.auth.models import User
    from django.core.management import call_command

    from annotator.services.projects import projects

    call_command("migrate", verbosity=0)
    lead = User.objects.create_user("lead", is_staff=True)
    news = "\n".join(article.text for article in read_documents(Source.open(data / "news/swa-voa.csv")))
    assert len(news) >= characters + WARM_UP_CHARACTERS, "There is not that much news."
    ids = []
    for text in (news[-WARM_UP_CHARACTERS:], news[:characters]):
        project = projects.create_project(lead, "swa", name=f"{len(text)} characters", copies=2)
        upload(project, "lexicon.tsv", (data / "lexicons/swa.tsv").read_bytes(), kind="lexicon")
        upload_document(project, Document("news", text))
        run_jobs(project, "study", "prime")
        ids.append(project.pk)
    return ids


def document_in(project_id):
    from annotator import models

    return models.Document.objects.get(project=project_id)


def suggest(project_id):
    document = document_in(project_id)
    cost = cost_of(lambda: run_jobs(document.project, "suggest"))
    assert document.suggestions.names
    return cost


def annotate(project_id):
    """Two people take the suggestions, one of them missing every fifth. Half of the text is adjudicated."""
    from tests.app.steps import edit, lead_of

    stored = document_in(project_id)
    names = [Mention(name["start"], name["end"], name["type"]) for name in stored.suggestions.names]
    document = Document(stored.name, stored.text, mentions=tuple(names), annotated=True)
    upload_document(stored.project, document, person="asha")
    fewer = tuple(name for number, name in enumerate(names) if number % 5)
    upload_document(stored.project, replace(document, mentions=fewer), person="juma")

    half = stored.sentence_count // 2
    middle, _ = list(stored.sentence_spans())[half]
    changes = [(f"span:{name.start}-{name.end}", {"type": name.type}) for name in names if name.end <= middle]
    changes += [(f"sentence:{position}", "done") for position in range(half)]
    for first in range(0, len(changes), CHANGES_AN_EDIT):
        result = edit(lead_of(stored.project), stored, *changes[first : first + CHANGES_AN_EDIT], layer="adjudicated")
        assert result.status == "saved", result.message


def adjudicate_a_sentence(project_id):
    from tests.app.steps import edit, lead_of

    document = document_in(project_id)
    lead = lead_of(document.project)
    waiting = iter(range(document.sentence_count // 2, document.sentence_count))

    def save():
        result = edit(lead, document, (f"sentence:{next(waiting)}", "done"), layer="adjudicated")
        assert result.status == "saved", result.message

    return cost_of(save, REPEATS)


def view_adjudication(project_id):
    from annotator.services.review import adjudication

    return cost_of(lambda: adjudication.view(document_in(project_id)), REPEATS)


def in_new_process(function, *calls):
    """Makes each call in turn, and gives the result of the last."""
    with ProcessPoolExecutor(1, get_context("spawn"), initializer=django.setup) as process:
        results = [process.submit(function, *arguments).result() for arguments in calls]
    return results[-1]


def measure(data, characters, prepared):
    with tempfile.TemporaryDirectory() as folder:
        for name in ("kb", "primed"):
            (prepared / name).mkdir(exist_ok=True)
            Path(folder, name).symlink_to(prepared / name)
        os.environ.update(CHINESE_ROOM_HOME=folder, DJANGO_SETTINGS_MODULE="annotator.settings")
        short_then_long = [[project_id] for project_id in in_new_process(create_projects, [data, characters])]
        costs = {"Suggestions": in_new_process(suggest, *short_then_long)}
        in_new_process(annotate, *short_then_long)
        costs["Adjudication: an edit"] = in_new_process(adjudicate_a_sentence, *short_then_long)
        costs["Adjudication: a view"] = in_new_process(view_adjudication, *short_then_long)
    for step, cost in costs.items():
        row(f"{characters:,}", step, f"{cost.seconds:.3f} s", f"{cost.megabytes:.0f} MB")
    return costs


def main(data, sizes):
    for name in ("DATABASE_URL", "CELERY_BROKER_URL"):
        os.environ.pop(name, None)
    starter_kb()
    prepared = home()
    costs = [measure(data, characters, prepared) for characters in sizes]
    longer = sizes[-1] / sizes[0]
    for step, short in costs[0].items():
        long = costs[-1][step]
        slower = long.seconds / short.seconds
        larger = max(long.megabytes, 1) / max(short.megabytes, 1)  # less than a megabyte is noise
        verdict = "within" if max(slower, larger) <= TARGET * longer else "OVER"
        row(f"{longer:g} times", step, f"{slower:.1f} times", f"{larger:.1f} times", f"{verdict} {TARGET * longer:g}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), [int(size) for size in sys.argv[2:]] or [100_000, 1_000_000])
