import csv
from dataclasses import replace

import pytest

from edl_core.errors import EdlError
from edl_core.formats import Source, read_documents
from edl_core.scoring import NERC, Counts, aligned, clearly_worse, score
from tests.engine.test_formats import annotated


def test_every_measure_matches_neleval(shared_data):
    folder = shared_data / "scorer"
    results = score(*(list(read_documents(Source.open(folder / name))) for name in ("gold.tab", "system.tab")))
    rows = list(csv.DictReader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t"))
    assert {name: f"{counts.fscore:.3f}" for name, counts in results.items()} == {
        r["measure"]: r["fscore"] for r in rows
    }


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
