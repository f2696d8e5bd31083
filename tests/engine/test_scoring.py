import csv
from dataclasses import replace

import pytest

from edl_core.errors import EdlError
from edl_core.formats import Source, read_documents
from edl_core.scoring import NERC, Counts, aligned, clearly_worse, errors_in, report, score, sides_of
from tests.engine.test_formats import annotated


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
