"""Finding documents by English keywords."""

import csv
import io

from annotator.services.projects import document_search, projects
from tests.app.steps import (
    upload,
)


def test_english_health_keywords_find_somali_health_articles(lead, shared_data):
    project, path = projects.create_project(lead, "som", name="Somali"), shared_data / "news/som-topics.tsv"
    projects.update_project(project, copies=0)  # so that no time goes on suggestions
    upload(project, "som.tsv", (shared_data / "lexicons/som.tsv").read_bytes(), "lexicon")
    upload(project, "som.tsv", path.read_bytes())
    topics = [row["category"] for row in csv.DictReader(io.StringIO(path.read_text(encoding="utf-8")), delimiter="\t")]
    topic_of = dict(zip(project.documents.values_list("pk", flat=True), topics, strict=True))
    found = document_search.filtered(project, lead, keywords=project.presets["Medical help"])[:50]
    assert sum(topic_of[document.pk] == "health" for document in found) >= 40
    assert any("disease" in label or "health" in label for label, _ in project.topics), project.topics
