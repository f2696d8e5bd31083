"""No sentence of the gold set is learned from, or becomes an aid, by any route."""

from dataclasses import replace

import pytest

from annotator.services.projects import document_actions, projects
from annotator.services.review import scores
from annotator.services.training import borrowing, versions
from edl_core.pipeline import learned
from edl_core.tagging.primer_text import parse
from edl_core.tagging.settings import PRESETS
from tests.app.steps import add_text, finished, upload_documents
from tests.app.suggested import retrain, suggested

GOLD_LINES = [
    "jana [Tobari Lumeka|PER] alifungua soko jipya la samaki karibu na bandari kuu ya zamani .",
    "watu wa [Mzizima|GPE] wamehama .",
]
OTHER_LINE = "bwana [Gamesu Pirota|PER] alisema hivyo leo ."


def document(name, *lines):
    return parse(name, "\n".join(lines), "swa")


@pytest.fixture(autouse=True)
def _brief_training(monkeypatch):
    monkeypatch.setitem(PRESETS, "light", replace(PRESETS["light"], min_steps=2, epochs=1))


@pytest.fixture
def gold(project):
    upload_documents(project, [document("gold", *GOLD_LINES)], use="gold")


def test_gold_sentences_in_borrowed_data_are_not_learned(project, gold):
    upload_documents(project, [document("lent", *GOLD_LINES, OTHER_LINE)], use="borrow")
    assert "0 sentences, and 1 borrowed" in retrain(project).message


def test_a_lending_project_gives_neither_its_own_gold_nor_the_borrowers(project, lead, gold):
    lender = projects.create_project(lead, "swa", name="Lender")
    its_gold = "mvua imenyesha mjini [Kibare|GPE] ."
    upload_documents(lender, [document("gold", its_gold)], use="gold")
    upload_documents(lender, [document("work", *GOLD_LINES, its_gold, OTHER_LINE)])
    borrowing.set_lenders(project, lead, [lender.pk])
    assert "0 sentences, and 1 borrowed" in retrain(project).message


def test_part_of_a_training_document_that_becomes_gold_is_no_longer_learned(project):
    upload_documents(project, [document("work", OTHER_LINE, *GOLD_LINES)])
    assert "from 3 sentences" in retrain(project).message
    upload_documents(project, [document("gold", *GOLD_LINES)], use="gold")
    assert "from 1 sentence." in retrain(project).message


def test_a_copy_of_gold_in_other_case_and_punctuation_gives_no_known_names(project, gold):
    copies = [line.replace(" .", " !").replace("jana", "Jana ,") for line in GOLD_LINES]
    upload_documents(project, [document("copy", *copies, OTHER_LINE)])
    shown = suggested(add_text(project, "Leo Tobari Lumeka na Gamesu Pirota wako Mzizima."))
    assert [name for name, *_ in shown] == ["Gamesu Pirota"]
    assert "from 1 sentence." in retrain(project).message


@pytest.mark.parametrize("says_what_it_learned", [True, False])
def test_a_model_that_learned_gold_sentences_says_so_on_its_score(project, lead, says_what_it_learned):
    upload_documents(project, [document("work", OTHER_LINE, GOLD_LINES[0])])
    upload_documents(project, [document("lent", GOLD_LINES[1])], use="borrow")
    retrain(project)
    versions.pin(project.live_model)
    if not says_what_it_learned:
        (project.live_model.folder / learned.FILE).unlink()
    upload_documents(project, [document("gold", *GOLD_LINES)], use="gold")
    finished(scores.request_score(project, lead))
    assert project.scores.first().system == "Model 1, which has seen the gold set"
    assert "too high" in project.scores.first().notes[0]

    upload_documents(project, [document("more gold", "rais [Nuru Dabali|PER] amefika .")], use="gold")
    finished(scores.request_score(project, lead))
    score = project.scores.first()
    assert (score.system, score.names) == ("Model 1", 1)
    assert score.notes[0].startswith("Left out: 2 gold sentences that Model 1 learned from")


def test_a_document_that_leaves_the_gold_set_is_learned_again(project):
    upload_documents(project, [document("one", *GOLD_LINES), document("two", *GOLD_LINES, OTHER_LINE)])
    first = project.documents.first()
    document_actions.act(project, [first.pk], "gold")
    assert "from 1 sentence." in retrain(project).message
    document_actions.act(project, [first.pk], "silver")
    assert "from 5 sentences" in retrain(project).message
