"""Annotated corpora from other tools come in as layers or as suggestions."""

import json

import pytest

from annotator.services.projects import projects
from annotator.services.team import members
from tests.app.steps import figures, upload
from tests.app.suggested import suggested
from tests.app.upload_steps import zipped


def test_a_dragonfly_folder_moves_over_in_one_upload(project, asha):
    files = {
        "data/doc1.txt": "TOKEN\tROMAN\nAli\tali\nyuko\tyuko\n\n",
        "data/doc2.txt": "TOKEN\tROMAN\nleo\tleo\nZuberi\tzuberi\n\n",
        "data/doc1.txt.eng": "Ali is here\n",
        "asha/doc1.txt.anno": "Ali\tB-PER\nyuko\tO\n\n",
        "omar/doc1.txt.anno": "Ali\tB-ORG\nyuko\tO\n\n",
        ".dragonfly/swa.json": json.dumps({"zuberi": ["Zubair", "PER"]}),
    }
    for _ in range(2):
        job = upload(project, "dragonfly.zip", zipped(files))
        assert (job.state, job.problems) == ("done", [])
    annotated = project.documents.get(name="doc1")
    assert sorted(annotated.layers.values_list("name", flat=True)) == ["asha", "omar (imported)"]
    assert (annotated.content.translation, figures(project)["totals"]["waiting"]) == ("Ali is here", 1)
    assert [name[:2] for name in suggested(project.documents.get(name="doc2"))] == [("Zuberi", "PER")]


def test_the_two_hebrew_annotators_come_in_as_two_layers(lead, shared_data):
    project = projects.create_project(lead, "heb", name="Hebrew")
    paths = [shared_data / f"ner/two-annotators/heb-{name}.bmes" for name in "ab"]
    for path in paths:
        upload(project, path.name, path.read_bytes())
    assert members.people_with_work(project) == ["heb-b (imported)", "lead"]

    def spans(path):
        tags = [line.split()[-1] for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
        ends = [i for i, tag in enumerate(tags) if tag[0] in "ES"]
        return {(max(j for j in range(max(0, i - 30), i + 1) if tags[j][0] in "BS"), i, tags[i][2:]) for i in ends}

    a, b = map(spans, paths)
    (pair,) = figures(project)["agreement"]
    assert pair["all"] == pytest.approx(2 * len(a & b) / (len(a) + len(b)), abs=0.005)


def test_annotations_come_in_as_suggestions_and_a_table_finds_its_texts(project, lead):
    upload(project, "d.jsonl", json.dumps({"id": "d", "text": "Zuberi yuko Dodoma."}))
    upload(project, "d.tab", "run\tm1\tZuberi\td:0-5\tQ7\tPER\tNAM\t1.0", use="suggestions")
    assert suggested(project.documents.get()) == [("Zuberi", "PER", "Q7"), ("Dodoma", "GPE", "G160196")]
    assert not project.layers.exists()
