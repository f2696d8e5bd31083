"""What a model learns from, and which one is used."""

import json
from dataclasses import replace

from click.testing import CliRunner

from annotator.services.layers import layers
from annotator.services.maintenance import cleanup
from annotator.services.projects import document_actions, projects
from annotator.services.schedule import queue, retraining
from annotator.services.training import train_job, versions
from edl_core.cli import main
from edl_core.pipeline import heldout
from edl_core.tagging.primer_text import parse
from edl_core.tagging.settings import PRESETS
from tests import made_up
from tests.app.steps import add_text, edit, finished, mark, upload, upload_documents
from tests.app.suggested import retrain, state, suggested

ORDINARY = "soko la samaki limefunguliwa bandarini tena\nmahindi na maharage yameuzwa kwa wingi"
WORDS = ["samaki", "bandarini", "mahindi", "maharage"]


def test_the_second_annotator_gets_a_model_that_has_not_learned_the_document(project, asha, juma):
    upload_documents(project, made_up.documents(2))
    retrain(project)
    shared = add_text(project, ORDINARY)
    projects.update_project(project, copies=2)
    before = suggested(shared, asha)
    mark(asha, shared, *((word, "ORG") for word in WORDS))
    layers.finish(asha.username, shared)
    retrain(project)
    assert shared.name in project.live_model.revisions

    assert suggested(shared, juma) == before
    assert len(before) < len(WORDS)
    other = add_text(project, "leo samaki hakuna")
    assert [name["model"] for name in state(other, juma)["suggestions"]["names"]] == [project.live_model.number]


def test_somebody_who_opens_anothers_document_is_not_shown_their_labels(project, asha, juma):
    document = add_text(project, "leo samaki wapo. kesho samaki hakuna.")
    queue.next_document(asha, project)
    edit(asha, document, ("span:4-10", {"type": "ORG"}))
    assert [name for name, *_ in suggested(document, asha)] == ["samaki", "samaki"]
    assert suggested(document, juma) == []


def test_labels_on_a_copy_of_a_shared_sentence_do_not_reach_the_other(project, asha, juma):
    projects.update_project(project, copies=2)
    first = add_text(project, "leo samaki wapo.\nmahindi yameiva.")
    second = add_text(project, "Leo samaki wapo!\ntumenunua mahindi.")
    mark(asha, first, ("samaki", "ORG"), ("mahindi", "ORG"))
    layers.finish(asha.username, first)
    assert [name for name, *_ in suggested(second, juma)] == ["mahindi"]


def test_peoples_latest_work_is_learned_however_much_was_imported_after_it(project, asha, monkeypatch):
    monkeypatch.setitem(train_job.MAX_SENTENCES, "light", 20)
    monkeypatch.setitem(PRESETS, "light", replace(PRESETS["light"], min_steps=2, epochs=1))
    raw = add_text(project, "bwana Tobari Lumeka alisema hivyo leo .")
    mark(asha, raw, ("Tobari Lumeka", "PER"))
    upload_documents(project, made_up.documents(5))
    retrain(project)
    assert raw.name in project.live_model.revisions
    assert len(project.live_model.revisions) == 3


def test_unpinning_gives_the_best_comparable_model(project, monkeypatch):
    monkeypatch.setattr(heldout, "MIN_NAMES", 20)
    upload_documents(project, made_up.documents(1, seed=3))
    retrain(project)
    unscored = project.live_model
    upload_documents(project, made_up.documents(30))
    retrain(project)
    good = project.live_model
    versions.pin(unscored)
    monkeypatch.setitem(PRESETS, "light", replace(PRESETS["light"], min_steps=1, max_steps=1))
    retrain(project)
    assert (unscored.scores, project.models.first().is_worse) == (None, True)
    versions.unpin(project)
    project.refresh_from_db()
    assert project.live_model == good


def test_held_out_scores_and_edl_leave_out_affixes_as_the_room_does(project, monkeypatch, tmp_path):
    monkeypatch.setattr(heldout, "MIN_NAMES", 10)
    projects.update_project(project, drops_affixes=True)
    places = [f"{start}{end}" for start in ("Kibare", "Mzizi", "Tobalu", "Gamesu") for end in ("go", "da", "mu", "ke")]
    lexicon = "".join(f"{place}\t{place} town\n{place}ni\tin {place} town\n" for place in places[:8])
    lexicon += "".join(f"{place}\t{place} town\n" for place in places[8:])
    upload(project, "lexicon.tsv", lexicon, kind="lexicon")
    documents = []
    for number in range(20):
        lines = [f"siku {number} {line} mvua mjini [{place}|GPE]ni usiku" for line, place in enumerate(places[8:])]
        documents.append(parse(f"d{number}", "\n".join(lines), "swa"))
    upload_documents(project, [replace(document, sentences=()) for document in documents])
    retrain(project)
    assert project.live_model.scores["all"]["fscore"] > 0.9

    (tmp_path / "news.txt").write_text(f"siku 1 mvua mjini {places[9]}ni usiku")
    (tmp_path / "lexicon.tsv").write_text(lexicon)
    for out in ("found.jsonl", "found.conll"):
        arguments = ["tag", tmp_path / "news.txt", "--lang", "swa", "--lexicon", tmp_path / "lexicon.tsv"]
        arguments += ["--model", project.live_model.folder, "--out", tmp_path / out]
        assert CliRunner().invoke(main, list(map(str, arguments))).exit_code == 0
    assert [name["text"] for name in json.loads((tmp_path / "found.jsonl").read_text())["mentions"]] == [places[9]]
    assert f"{places[9]} B-GPE" in (tmp_path / "found.conll").read_text().replace("\t", " ")


def test_the_model_that_a_second_annotator_will_need_is_kept(project, asha, monkeypatch):
    monkeypatch.setitem(PRESETS, "light", replace(PRESETS["light"], min_steps=2, epochs=1))
    monkeypatch.setattr(cleanup, "MODELS_KEPT", 0)
    upload_documents(project, made_up.documents(1))
    shared = add_text(project, ORDINARY)
    document_actions.act(project, [shared.pk], "copies", copies=2)
    for number in range(1, 5):
        if number == 3:
            mark(asha, shared, ("samaki", "ORG"))
        finished(retraining.request_training(project, None, "light"))
    cleanup.tidy()
    assert list(project.models.filter(unusable_reason="").values_list("number", flat=True)) == [4, 2]
