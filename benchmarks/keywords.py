"""How many health articles the Medical help keywords rank in the top 50 of a Somali news corpus.

    python -m benchmarks.keywords DATA

DATA has news/som-topics.tsv and lexicons/som.tsv. The ranking's settings were chosen on this corpus.
"""

import csv
import sys
from pathlib import Path

from benchmarks.measuring import new_server, row
from edl_core.curation.keywords import KEYWORD_PRESETS
from tests.client import Client

TOP = 50
MAX_DOCUMENTS = 1000


def listed(lead, project, **filters):
    """The ids of the project's documents, in the order of its list."""
    answer = lead.get(f"{project}/documents/", limit=MAX_DOCUMENTS, **filters)
    return [document["id"] for document in answer["results"]]


def main(data):
    corpus = data / "news/som-topics.tsv"
    with corpus.open(encoding="utf-8", newline="") as file:
        categories = [article["category"] for article in csv.DictReader(file, delimiter="\t")]
    with new_server() as server:
        lead = Client(server.start())
        project = lead.project("som", copies=0)
        lead.ended(lead.upload(project, "lexicon.tsv", (data / "lexicons/som.tsv").read_bytes(), kind="lexicon"))
        lead.ended(lead.upload(project, corpus.name, corpus.read_bytes()))
        lead.wait_for_jobs(project)
        category_of = dict(zip(sorted(listed(lead, project)), categories, strict=True))
        ranked = listed(lead, project, keywords=KEYWORD_PRESETS["Medical help"])
    health_count = sum(category_of[document] == "health" for document in ranked[:TOP])
    row(f"Health articles in the top {TOP}", health_count)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
