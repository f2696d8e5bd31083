import csv
import json
from dataclasses import replace
from itertools import product

import pytest
from click.testing import CliRunner

from edl_core.cli.scores import score as score_command
from edl_core.errors import EdlError
from edl_core.formats import Source, read_documents, write_documents
from edl_core.scoring import MEASURES, NERC, Counts, aligned, clearly_worse, errors_in, report, score, sides_of
from tests.engine.formats.test_conll import annotated


def test_every_measure_matches_neleval(shared_data):
    folder = shared_data / "scorer"
    results = score(*(list(read_documents(Source.open(folder / name))) for name in ("gold.tab", "system.tab")))
    for row in csv.DictReader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t"):
        figures = [f"{figure:.3f}" for figure in results[row["measure"]].as_dict().values()]
        assert figures == [row["precis"], row["recall"], row["fscore"]], row["measure"]


def test_unreviewed_text_and_undecided_links_do_not_count():
    gold = annotated("Ali na Juma", (0, 3, "PER"), reviewed=((0, 6),))
    results = score([gold], [annotated("Ali na Juma", (0, 3, "PER", "NAM", "NIL1"), (7, 11, "PER", "NAM", "NIL2"))])
    assert results[NERC] == (1, 1, 1)
    assert results["strong_typed_nil_match"] == (0, 0, 0)


def test_the_same_text_is_compared_however_it_is_spaced_and_named():
    gold = [annotated("Sawa, Ali.", (6, 9, "PER"))]
    system = [replace(annotated("Sawa ,"), id="a"), replace(annotated("Ali .", (0, 3, "PER")), id="b")]
    assert score(gold, aligned(gold, system))[NERC] == (1, 1, 1)
    with pytest.raises(EdlError, match="different documents"):
        aligned(gold, system[:1])


def test_only_a_steady_loss_is_clearly_worse():
    good, poor = Counts(9, 10, 10), Counts(6, 10, 10)
    assert clearly_worse([poor] * 10, [good] * 10)
    assert not clearly_worse([poor, good] * 5, [good, poor] * 5)


def test_another_right_link_counts():
    gold = annotated("Kongo", (0, 5, "GPE", "NAM", "Q971"))
    gold = replace(gold, mentions=(replace(gold.mentions[0], alt_ids=("Q974",)),))
    found = [score([gold], [annotated("Kongo", (0, 5, "LOC", "NAM", link))]) for link in ("Q974", "Q1")]
    assert [own["strong_all_match"].recall for own in found] == [1, 0]


def test_breakdowns_intervals_and_errors():
    text = "Abu Ali na Juma mjini Dodoma leo"
    right = [(0, 7, "PER", "NAM", "NIL1"), (11, 15, "PER", "NAM", "NIL2"), (22, 28, "GPE", "NAM", "Q1")]
    wrong = [(4, 7, "PER", "NAM", "NIL1"), (22, 28, "GPE", "NAM", "Q2"), (29, 32, "ORG")]
    gold = [replace(annotated(text, *right), id=str(i), genre="news" if i else "forum") for i in range(20)]
    sides = sides_of(gold, [replace(annotated(text, *wrong), id="0"), *gold[1:]])
    result = report(sides, ["genre", "type"], intervals=True)[NERC]
    assert (result["genre"]["news"]["fscore"], result["genre"]["forum"]["recall"]) == (1, 1 / 3)
    assert result["type"]["PER"]["recall"] == 38 / 40
    assert 0.85 < result["interval"][0] < result["fscore"] < result["interval"][1] == 1
    assert [error.kind for error in errors_in(sides)] == ["wrong edges", "missed", "wrong link", "not a name"]


def edl_score(tmp_path, gold, system, *options, endings=(".jsonl", ".jsonl")):
    paths = [tmp_path / f"gold{endings[0]}", tmp_path / f"system{endings[1]}"]
    write_documents(gold, paths[0])
    write_documents(system, paths[1])
    result = CliRunner().invoke(score_command, ["--gold", str(paths[0]), "--system", str(paths[1]), *options])
    assert result.exit_code == 0, result.output
    return result


def test_gold_with_no_links_changes_no_measure_of_links_or_clusters():
    text, ali = "Ali na Juma leo", (0, 3, "PER", "NAM", "Q1")
    stray = (12, 15, "ORG", "NAM", "Q9")
    gold = [replace(annotated(text, ali, (7, 11, "PER", "NAM", "NIL1")), id=name) for name in "ab"]
    system = [replace(annotated(text, ali, stray), id="a"), gold[1]]
    unlinked = [replace(annotated(text, (0, 3, "PER")), id="c"), replace(annotated(text), id="d")]
    guesses = [replace(annotated(text, ali, stray), id=name) for name in "cd"]
    before = report(sides_of(gold, system), intervals=True)
    after = report(sides_of(gold + unlinked, system + guesses), intervals=True)
    changed = {name for name in MEASURES if before[name] != after[name]}
    assert changed == {"strong_mention_match", NERC}


def test_a_stray_name_counts_against_links_in_a_linked_golds_document_with_no_names():
    linked = annotated("Ali", (0, 3, "PER", "NAM", "Q1"))
    results = score([linked, replace(annotated("Ali"), id="e")], [linked, replace(linked, id="e")])
    assert results["strong_typed_all_match"] == (1, 2, 1)


def test_of_two_names_that_start_together_the_longer_is_the_first():
    longer, shorter = (0, 12, "GPE", "NAM", "Q1"), (0, 7, "GPE", "NAM", "Q1")
    results = score([annotated("Mombasa City", shorter, longer)], [annotated("Mombasa City", longer)])
    assert results["mention_ceaf:is_first:span"] == (1, 1, 1)


def test_several_rows_on_one_span_are_warned_of(tmp_path):
    gold = [annotated("Ali yuko", (0, 3, "PER", "NAM", "Q1"))]
    guesses = [annotated("Ali yuko", *((0, 3, type, "NAM", "Q1") for type in ("PER", "ORG", "GPE")))]
    result = edl_score(tmp_path, gold, guesses, "--json", endings=(".tab", ".tab"))
    assert "the system has several rows on one span, first in “d” at [0, 3]" in result.stderr
    assert json.loads(result.stdout)[NERC] == {"precision": 1 / 3, "recall": 1, "fscore": 0.5}
    assert not edl_score(tmp_path, gold, gold).stderr


@pytest.mark.parametrize("ids", [("a b", "a_b"), ("a_b", "a b"), ("a b", "c d")])
@pytest.mark.parametrize("endings", list(product([".jsonl", ".tab"], repeat=2)))
def test_a_table_is_paired_with_documents_whose_ids_it_had_to_change(tmp_path, ids, endings):
    first = replace(annotated("Ali yuko", (0, 3, "PER", "NAM", "Q1")), id=ids[0])
    second = replace(annotated("Leo Juma", (4, 8, "PER", "NAM", "Q2")), id=ids[1])
    result = edl_score(tmp_path, [first, second], [first, second], "--json", endings=endings)
    assert json.loads(result.stdout)["strong_typed_all_match"]["fscore"] == 1


def test_errors_show_the_systems_span_and_describe_rival_links(tmp_path, kb):
    text = "Abu Ali yuko Dodoma"
    gold = [annotated(text, (0, 7, "PER"), (13, 19, "GPE", "NAM", "G160196"))]
    system = [annotated(text, (4, 7, "PER"), (13, 19, "GPE", "NAM", "G1282988"))]
    edges, link = map(json.loads, edl_score(tmp_path, gold, system, "--errors", "--json").stdout.splitlines())
    assert (edges["text"], edges["system_text"], edges["system_start"]) == ("Abu Ali", "Ali", 4)
    dodoma = kb.get(["G160196"])["G160196"]
    assert (link["gold"], link["gold_entity"]) == ("GPE G160196", f"Dodoma, {dodoma.description}")
    assert link["system_entity"].startswith("Nepal, ")


def test_a_part_with_nothing_to_measure_has_no_figure(tmp_path):
    gold = [annotated("Ali yuko", (0, 3, "PER", "NAM", "Q1"))]
    table = edl_score(tmp_path, gold, gold, "--by", "type").stdout
    assert "0.000" not in table
    assert ["NENC", "-", "-", "-", "strong_typed_nil_match"] in [line.split() for line in table.splitlines()]
