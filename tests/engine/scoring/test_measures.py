"""A measure's counts are compared as (right, the system's, the gold's)."""

import csv
from dataclasses import replace

from edl_core.formats import Source, read_documents
from edl_core.scoring import MEASURES, NERC, report, score, sides_of
from tests.engine.documents import annotated, changing_mentions

ALI = (0, 3, "PER", "NAM", "Q1")


def test_every_measure_matches_neleval(shared_data):
    folder = shared_data / "scorer"
    gold = list(read_documents(Source.open(folder / "gold.tab")))
    system = list(read_documents(Source.open(folder / "system.tab")))
    results = score(gold, system)
    for row in csv.DictReader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t"):
        figures = [f"{figure:.3f}" for figure in results[row["measure"]].as_dict().values()]
        assert figures == [row["precis"], row["recall"], row["fscore"]], row["measure"]


def test_unreviewed_text_and_undecided_links_do_not_count():
    gold = annotated("Ali na Juma", (0, 3, "PER"), reviewed=((0, 6),))
    system = annotated("Ali na Juma", (0, 3, "PER", "NAM", "NIL1"), (7, 11, "PER", "NAM", "NIL2"))
    results = score([gold], [system])
    assert results[NERC] == (1, 1, 1)
    assert results["strong_typed_nil_match"] == (0, 0, 0)


def test_another_right_link_counts():
    gold = changing_mentions(annotated("Kongo", (0, 5, "GPE", "NAM", "Q971")), alt_ids=("Q974",))

    def recall_of(link):
        system = annotated("Kongo", (0, 5, "LOC", "NAM", link))
        return score([gold], [system])["strong_all_match"].recall

    assert recall_of("Q974") == 1
    assert recall_of("Q1") == 0


def test_gold_with_no_links_changes_no_measure_of_links_or_clusters():
    text = "Ali na Juma leo"
    juma = (7, 11, "PER", "NAM", "NIL1")
    stray = (12, 15, "ORG", "NAM", "Q9")
    gold = [annotated(text, ALI, juma, id="a"), annotated(text, ALI, juma, id="b")]
    system = [annotated(text, ALI, stray, id="a"), annotated(text, ALI, juma, id="b")]
    unlinked_gold = [annotated(text, (0, 3, "PER"), id="c"), annotated(text, id="d")]
    more_system = [annotated(text, ALI, stray, id="c"), annotated(text, ALI, stray, id="d")]

    before = report(sides_of(gold, system), intervals=True)
    after = report(sides_of(gold + unlinked_gold, system + more_system), intervals=True)
    changed = {measure for measure in MEASURES if before[measure] != after[measure]}
    assert changed == {"strong_mention_match", NERC}


def test_a_stray_name_counts_against_links_in_a_linked_golds_document_with_no_names():
    linked = annotated("Ali", ALI)
    results = score([linked, annotated("Ali", id="e")], [linked, replace(linked, id="e")])
    assert results["strong_typed_all_match"] == (1, 2, 1)


def test_of_two_names_that_start_together_the_longer_is_the_first():
    longer = (0, 12, "GPE", "NAM", "Q1")
    shorter = (0, 7, "GPE", "NAM", "Q1")
    results = score([annotated("Mombasa City", shorter, longer)], [annotated("Mombasa City", longer)])
    assert results["mention_ceaf:is_first:span"] == (1, 1, 1)
