"""Corpora in with a preview, and out with a split, a card or the whole project."""

import json
import os
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.urls import reverse

from annotator import tasks
from annotator.job_kinds import JobKind
from annotator.models import Edit, Job
from annotator.services.exports import export_job, exports
from annotator.services.imports import archive_projects
from annotator.services.jobs import runs
from annotator.services.layers import layers
from annotator.services.linking import relinking
from annotator.services.maintenance import cleanup
from annotator.services.projects import projects
from annotator.services.reading import notes
from annotator.services.team import members
from edl_core.formats import WRITERS
from tests import made_up
from tests.app.linking_steps import build_better_kb
from tests.app.steps import add_text, edit, exported, figures, finished, mark, names_in, upload, upload_documents, work
from tests.app.suggested import retrain, suggested
from tests.app.upload_steps import zipped


def test_nothing_is_saved_until_the_preview_is_accepted(client, project, lead):
    client.force_login(lead)
    conll = ContentFile(b"Ali I-PERSON\nleo B-DATE\nsaa B-TIME\nsawa O\n", "a.txt")
    url = client.post(reverse("add-files", args=[project.pk]), {"kind": "documents", "file": conll}).url
    work()
    page = client.get(url)
    assert sorted(page.context["types"]) == [("DATE", 1, "DATE"), ("PERSON", 1, "PER"), ("TIME", 1, "TIME")]
    assert ("CoNLL" in page.text, "a.txt, line 1: I-PERSON continues no name" in page.text) == (True, True)
    assert not project.documents.exists()
    client.post(
        f"{url}import/",
        {"use": "layer", "person": "Mariam", "type": ["PERSON", "DATE", "TIME"], "becomes": ["PER", "DATE", ""]},
    )
    work()
    assert names_in(exported(project, of="Mariam (imported)")) == [("Ali", "PER"), ("leo", "DATE")]


def test_pasted_text_and_another_column(api, project):
    api.post(f"/api/projects/{project.pk}/uploads/", {"text": "Habari za leo"}, format="json")
    table = ContentFile(b"title,text\nMvua,Mvua kubwa imenyesha\n", "a.csv")
    previewed = api.post(f"/api/projects/{project.pk}/uploads/", {"file": table, "preview": True}).data["result"][
        "upload"
    ]
    work()
    assert api.get(f"/api/uploads/{previewed}/").data["preview"]["columns"] == ["title", "text"]
    api.post(f"/api/uploads/{previewed}/import/", {"column": "title"})
    work()
    assert [document.text for document in project.documents.all()] == ["Habari za leo", "Mvua"]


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


@pytest.mark.parametrize("format", sorted(WRITERS.keys() - {"names", "tac"}))
def test_every_export_can_be_imported_again(project, lead, format):
    mark(lead, add_text(project, "😀 Abu  Ali yuko.\r\nزار علي مصر"), ("Abu  Ali", "PER"), ("علي", "PER"))
    exported(project, format)
    other, export = projects.create_project(lead, "swa", name="Copy"), project.exports.get()
    upload(other, exports.download_name(export), export.path.read_bytes())
    assert exported(other, "conll") == exported(project, "conll")


def test_a_split_is_stable_and_comes_with_a_card(project, lead):
    def parts():
        archive = exported(project, split=True)
        assert "Suggestions that were accepted" in archive.read("DATACARD.md").decode()
        return {json.loads(line)["id"]: part for part in export_job.SPLITS for line in archive.open(f"{part}.jsonl")}

    upload_documents(project, made_up.documents(40, lines=3))
    before = parts()
    upload_documents(project, made_up.documents(10, seed=1, lines=3))
    assert (len(before), set(before.values()), before.items() < parts().items()) == (40, set(export_job.SPLITS), True)


def test_the_model_tags_the_corpus_in_chunks_whose_nils_are_joined(project, lead, monkeypatch):
    monkeypatch.setattr(exports, "CHUNK_DOCUMENTS", 1)
    documents = [add_text(project, f"{start} Zuberi Hamisi yuko.") for start in ("Leo", "Jana", "Sasa")]
    mark(lead, documents[0], ("Zuberi Hamisi", "PER"))
    records = exported(project, of="(model)")
    assert [(record["annotator"], record["mentions"][0]["kb_id"]) for record in records] == [
        ("known names alone", "NIL1")
    ] * 3
    assert "model’s output" in project.exports.get().card

    job = exports.request_export(project, lead, "jsonl", "(model)")
    tasks.claim_and_run(job.pk)
    runs.cancel(job)
    assert set(job.parts.values_list("state", flat=True)) == {Job.State.CANCELLED}


def test_an_archive_restores_everything(project, lead, asha):
    upload(project, "l.tsv", "yuko\tis in", "lexicon")
    upload_documents(project, made_up.documents(3))
    upload(project, "b.conll", "Amina B-PER\nyuko O\n", use="borrow")
    first, second = add_text(project, "Zuberi yuko Dodoma."), add_text(project, "Zuberi")
    mark(asha, first, ("Zuberi", "PER", "NIL"), ("Dodoma", "GPE", "G160196"))
    elsewhere = {"document": second.pk, "slot": "span:0-6", "after": {"type": "PER"}}
    edit(asha, first, changes=[elsewhere, {"slot": "question:0", "after": "Who?"}])
    notes.save_note(project, asha, "gloss", "bwana", "mister")
    build_better_kb(project)
    relinking.move(project, lead, "NIL1", "Q7")
    retrain(project, lead)
    exported(project, "archive")

    other = User.objects.create_user("other", is_staff=True)
    copy = archive_projects.create_from_archive(other, ContentFile(project.exports.first().path.read_bytes(), "a.zip"))
    work()
    copy.refresh_from_db()
    assert (copy.name, copy.lang, copy.kb.size, copy.live_model.number) == ("Floods", "swa", 3, 1), (
        copy.jobs.last().message
    )
    assert exported(copy) == exported(project)
    old, new = (layers.snapshot(own.layers.get(document__name=first.name)) for own in (project, copy))
    assert new["history"][1]["changes"][0].pop("document") == copy.documents.get(name=second.name).pk
    del old["history"][1]["changes"][0]["document"]
    assert old == new
    assert [edit.created_at for edit in Edit.objects.filter(layer__project=copy)] == [
        e.created_at for e in Edit.objects.filter(layer__project=project)
    ]
    relinking.undo(copy.relinks.get(), other)
    assert copy.mentions.filter(link="NIL1").count() == 1
    assert "1 borrowed" in retrain(copy, other).message
    assert members.hand_over(copy, "asha (imported)", "other") == 2


def test_an_archive_cannot_reach_outside_its_project(project, lead):
    mark(lead, document := add_text(project, "Ali"), ("Ali", "PER"))
    retrain(project, lead)
    good = {name: archive.read(name) for archive in [exported(project, "archive")] for name in archive.namelist()}
    model = json.loads(good["models/1/model.json"])
    model["settings"] |= {"encoder_use": "frozen", "encoder": "/etc"}
    stray = json.loads(good["layer.jsonl"]) | {"document_id": document.pk + 99, "name": "stray"}

    def restored(files):
        copy = archive_projects.create_from_archive(lead, ContentFile(zipped(good | files), "a.zip"))
        return finished(copy.jobs.get(kind=JobKind.IMPORT))

    job = restored({"models/1/model.json": json.dumps(model), "models/1/../../../../evil": "x"})
    assert (job.state, job.project.live_model, "never run" in job.project.models.get().unusable_reason) == (
        "done",
        None,
        True,
    )
    assert not list(project.folder.parents[1].glob("**/evil"))
    job = restored({"layer.jsonl": json.dumps(stray)})
    assert ("not a whole project archive" in job.message, job.project.documents.exists()) == (True, False)


def test_housekeeping_bounds_exports_and_removes_only_files_that_no_row_names(project, lead, monkeypatch):
    monkeypatch.setattr(cleanup, "EXPORTS_KEPT", 2)
    monkeypatch.setattr(cleanup, "GRACE", timedelta(seconds=-5))
    upload_documents(project, made_up.documents(1))
    add_text(project, "Tena")
    retrain(project, lead)
    for _ in range(3):
        exported(project)
    cleanup.tidy()
    project.refresh_from_db()
    assert set((project.folder / "exports").iterdir()) == {export.path for export in project.exports.all()}
    assert (project.exports.count(), project.live_model.folder.exists()) == (2, True)
    assert {path.name for path in (project.folder / "indexes").iterdir()} == {project.glossary, project.survey}


def test_housekeeping_keeps_only_the_newest_of_what_the_engine_can_make_again(settings, tmp_path, monkeypatch):
    settings.DATA_FOLDER = tmp_path
    monkeypatch.setattr(cleanup, "CACHED_FILES_KEPT", 2)
    for age in range(4):
        (folder := tmp_path / "primed" / str(age)).mkdir(parents=True)
        os.utime(folder, (0, 1000 - age))
    cleanup.tidy()
    assert {path.name for path in (tmp_path / "primed").iterdir()} == {"0", "1"}
