"""A project of 9,000 and of 90,000 annotated articles: its pages' times, and the memory of importing and exporting it.

    python -m benchmarks.scale DATA [ARTICLES...]

Run it alone, on Linux.
"""

import re
import sys
import time
from pathlib import Path
from statistics import median

import psycopg

from benchmarks.articles import articles
from benchmarks.measuring import new_server, row, timed
from tests.client import Client
from tests.server import wait_for

HOURS = 2 * 3600
WORDS = ("serikali", "Tanzania", "government", "na", "rais wa", "police")


def alone(server, lead, start):
    """A job's seconds, and the peak memory of a new worker that runs it."""
    worker = server.run("worker", "--queues", "files")
    started, job = time.perf_counter(), start()
    job = wait_for(
        lambda: time.sleep(1) or ((current := lead.now(job))["state"] in ("done", "failed") and current), HOURS
    )
    assert job["state"] == "done", job
    return worker, f"{time.perf_counter() - started:.0f} s, {peak(worker)}", job["message"]


def peak(process):
    return f"{int(re.search(r'VmHWM:.*?([0-9]+)', Path(f'/proc/{process.pid}/status').read_text())[1]) / 1000:.0f} MB"


def measure(server, data, count):
    lead, path = Client(server.start("--no-worker")), server.folder / "articles.jsonl"
    project = lead.project(copies=2)
    with path.open("w", encoding="utf-8") as out:
        out.writelines(articles(data, count))
    lead.upload(project, "lexicon.tsv", (data / "lexicons/swa.tsv").read_bytes(), kind="lexicon")
    with path.open("rb") as file:
        worker, *figures = alone(server, lead, lambda: lead.upload(project, path.name, file, person="earlier"))
    row(count, "Import", *figures)

    def is_prepared():
        time.sleep(1)
        ranked = lead.get(f"{project}/jobs/", kind="rank", state="done")["count"]
        return not lead.get(f"{project}/dashboard/")["is_stale"] and ranked

    row(count, "Glosses, topics and counts", f"{timed(wait_for, is_prepared, HOURS):.0f} s, {peak(worker)}")
    server.kill(worker)
    if server.database:  # as autovacuum does within a few minutes
        with psycopg.connect(server.env["DATABASE_URL"], autocommit=True) as connection:
            connection.execute("VACUUM ANALYZE")

    def page(path, **query):
        return timed(lambda: lead.http.get(f"/{project}/{path}", params=query).raise_for_status())

    def next_document():
        """Taking it, and the room's page with its glosses."""
        seconds = timed(lambda: lead.http.get(f"/documents/{lead.post(f'{project}/next/')['id']}/").raise_for_status())
        lead.post(f"documents/{lead.post(f'{project}/next/')['id']}/finish/")
        return seconds

    for title, times in {
        "Open the next document": [next_document() for _ in range(18)],
        "List": [page("documents/", page=number) for number in (1, 2, 100) * 6],
        "Concordance": [page("concordance/", q=q) for q in WORDS * 3],
        "Dashboard": [page("dashboard/") for _ in range(18)],
        "Overview": [page("") for _ in range(18)],
        "Entities": [page("entities/") for _ in range(6)],
        "List by keywords": [page("documents/", keywords=q) for q in ("police court", "doctor hospital") * 3],
    }.items():
        row(count, title, f"median {1000 * median(times):.0f} ms, slowest {1000 * max(times[1:]):.0f} ms")
    row(count, "Export", *alone(server, lead, lambda: lead.post(f"{project}/exports/", format="jsonl"))[1:])


if __name__ == "__main__":
    for size in sys.argv[2:] or (9000, 90_000):
        with new_server() as server:
            measure(server, Path(sys.argv[1]), int(size))
