from dataclasses import replace

import pytest

from edl_core.curation.fingerprints import of_reviewed
from edl_core.pipeline import heldout
from edl_core.text import segmented
from tests import made_up

DOCUMENTS = made_up.documents(80, lines=30)


@pytest.fixture(scope="module")
def sides():
    return heldout.split(DOCUMENTS)


@pytest.fixture
def training(sides):
    return sides[0]


@pytest.fixture
def held_out(sides):
    return sides[1]


def test_about_a_fifth_of_the_documents_is_held_out(held_out):
    assert 5 < len(held_out) < 30


def test_the_same_documents_are_held_out_in_any_order(held_out):
    _, held_out_in_reverse = heldout.split(DOCUMENTS[::-1])
    assert held_out_in_reverse == held_out[::-1]


def test_a_near_duplicate_of_a_held_out_document_is_held_out_too(held_out):
    for document in held_out:
        longer_copy = replace(document, id="copy", text=document.text + " Mwisho", sentences=())
        assert heldout.is_held_out(segmented(longer_copy))


def test_no_sentence_is_on_both_sides(training, held_out):
    assert not of_reviewed(training) & of_reviewed(held_out)


def test_nothing_is_held_out_while_there_are_too_few_names_to_score(training, held_out):
    few_documents = training[:2] + held_out[:1]
    assert heldout.split(few_documents) == (few_documents, [])
