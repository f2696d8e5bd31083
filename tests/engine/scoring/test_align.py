import pytest

from edl_core.errors import EdlError
from edl_core.scoring import NERC, aligned, score
from tests.engine.documents import annotated

GOLD = [annotated("Sawa, Ali.", (6, 9, "PER"))]
FIRST_HALF = annotated("Sawa ,", id="a")
SECOND_HALF = annotated("Ali .", (0, 3, "PER"), id="b")


def test_the_same_text_is_compared_however_it_is_spaced_divided_and_named():
    assert score(GOLD, aligned(GOLD, [FIRST_HALF, SECOND_HALF]))[NERC] == (1, 1, 1)


def test_another_text_is_refused():
    with pytest.raises(EdlError, match="different documents"):
        aligned(GOLD, [FIRST_HALF])
