"""`edl score`."""

import json
from pathlib import Path

import pytest

from edl_core.formats import write_documents
from edl_core.scoring import NERC
from tests.engine.cli.running import edl
from tests.engine.documents import annotated

ALI = (0, 3, "PER", "NAM", "Q1")
GOLD = [annotated("Ali yuko", ALI)]
DODOMA = "G160196"
NEPAL = "G1282988"


def edl_score(gold, system, options="", gold_ending=".jsonl", system_ending=".jsonl"):
    write_documents(gold, Path(f"gold{gold_ending}"))
    write_documents(system, Path(f"system{system_ending}"))
    return edl(f"score --gold gold{gold_ending} --system system{system_ending} {options}")


def test_several_rows_on_one_span_all_count_and_are_warned_of():
    guesses = [(0, 3, entity_type, "NAM", "Q1") for entity_type in ("PER", "ORG", "GPE")]
    result = edl_score(GOLD, [annotated("Ali yuko", *guesses)], "--json", gold_ending=".tab", system_ending=".tab")
    assert "the system has several rows on one span, first in “d” at [0, 3]" in result.stderr
    assert json.loads(result.stdout)[NERC] == {"precision": 1 / 3, "recall": 1, "fscore": 0.5}


def test_good_files_get_no_warning():
    assert edl_score(GOLD, GOLD).stderr == ""


@pytest.mark.parametrize(("first_id", "second_id"), [("a b", "a_b"), ("a_b", "a b"), ("a b", "c d")])
@pytest.mark.parametrize("gold_ending", [".jsonl", ".tab"])
@pytest.mark.parametrize("system_ending", [".jsonl", ".tab"])
def test_a_table_is_paired_with_documents_whose_ids_it_had_to_change(first_id, second_id, gold_ending, system_ending):
    documents = [
        annotated("Ali yuko", ALI, id=first_id),
        annotated("Leo Juma", (4, 8, "PER", "NAM", "Q2"), id=second_id),
    ]
    result = edl_score(documents, documents, "--json", gold_ending, system_ending)
    assert json.loads(result.stdout)["strong_typed_all_match"]["fscore"] == 1


@pytest.fixture
def errors(kb):
    """The system has the wrong edges for a person, then the wrong link for a place."""
    text = "Abu Ali yuko Dodoma"
    gold = [annotated(text, (0, 7, "PER"), (13, 19, "GPE", "NAM", DODOMA))]
    system = [annotated(text, (4, 7, "PER"), (13, 19, "GPE", "NAM", NEPAL))]
    return [json.loads(line) for line in edl_score(gold, system, "--errors --json").stdout.splitlines()]


def test_an_error_of_edges_shows_the_systems_span(errors):
    wrong_edges, _ = errors
    assert wrong_edges["text"] == "Abu Ali"
    assert wrong_edges["system_text"] == "Ali"
    assert wrong_edges["system_start"] == 4


def test_a_wrong_link_describes_both_entities(errors, kb):
    _, wrong_link = errors
    assert wrong_link["gold"] == f"GPE {DODOMA}"
    assert wrong_link["gold_entity"] == f"Dodoma, {kb.get([DODOMA])[DODOMA].description}"
    assert wrong_link["system_entity"].startswith("Nepal, ")


def test_a_part_with_nothing_to_measure_has_no_figure():
    table = edl_score(GOLD, GOLD, "--by type").stdout
    assert "0.000" not in table
    assert ["NENC", "-", "-", "-", "strong_typed_nil_match"] in [line.split() for line in table.splitlines()]
