"""Calibration sets a tagger's temperature, so that its confidences say how often it is right."""

import copy
from dataclasses import replace
from statistics import mean

import pytest

from edl_core.linking import Linker
from edl_core.pipeline import heldout
from edl_core.pipeline.pipeline import Pipeline
from edl_core.reading import Reader
from edl_core.tagging.tagger import Tagger
from edl_core.text import DEFAULT_TYPES
from tests.engine.documents import changing_mentions, mentions_in
from tests.engine.taggers import UNSEEN_DOCUMENTS, tagged_by

SUREST = min(heldout.TEMPERATURES)
LEAST_SURE = max(heldout.TEMPERATURES)


@pytest.fixture
def calibrated_on(light_tagger, world):
    """Gives a copy of the tagger that has been calibrated on some gold documents."""

    def calibrate(gold):
        pipeline = Pipeline(Reader, Linker(world), DEFAULT_TYPES, tagger=copy.copy(light_tagger))
        heldout.calibrate(pipeline, gold)
        return pipeline.tagger

    return calibrate


@pytest.fixture
def agreeing(light_tagger):
    """Gold documents by which the tagger is always right."""
    return tagged_by(light_tagger, UNSEEN_DOCUMENTS)


@pytest.fixture
def nameless(agreeing):
    """Gold documents by which the tagger is always wrong."""
    return [replace(document, mentions=()) for document in agreeing]


def names_of(tagger):
    return mentions_in(tagged_by(tagger))


def test_a_tagger_that_is_always_right_is_made_as_sure_as_it_can_be(calibrated_on, agreeing):
    assert calibrated_on(agreeing).temperature == SUREST


def test_a_tagger_that_is_always_wrong_is_made_as_unsure_as_it_can_be(calibrated_on, nameless):
    assert calibrated_on(nameless).temperature == LEAST_SURE


def test_a_name_with_the_right_edges_and_the_wrong_type_counts_as_wrong(calibrated_on, agreeing):
    retyped = [changing_mentions(document, type="FAC") for document in agreeing]
    assert calibrated_on(retyped).temperature == LEAST_SURE


def test_names_in_unreviewed_text_do_not_count_as_wrong(calibrated_on, agreeing, nameless):
    unreviewed = [replace(document, reviewed=()) for document in nameless]
    assert calibrated_on(agreeing + unreviewed).temperature == SUREST


def test_confidence_comes_closest_to_the_share_of_names_that_are_right(calibrated_on, agreeing, nameless):
    """Each name is right in three copies of its document, and wrong in the fourth."""
    tagger = calibrated_on(agreeing * 3 + nameless)
    chosen = tagger.temperature

    def distance_from_three_quarters(temperature):
        tagger.temperature = temperature
        return mean((name.confidence - 0.75) ** 2 for name in names_of(tagger))

    assert SUREST < chosen < LEAST_SURE
    assert chosen == min(heldout.TEMPERATURES, key=distance_from_three_quarters)


def test_calibration_changes_the_confidences_and_not_the_names(calibrated_on, agreeing, nameless):
    sure_names = names_of(calibrated_on(agreeing))
    unsure_names = names_of(calibrated_on(nameless))
    assert sure_names
    for sure, unsure in zip(sure_names, unsure_names, strict=True):
        assert (sure.span, sure.type) == (unsure.span, unsure.type)
        assert sure.confidence > unsure.confidence


def test_the_temperature_is_saved_with_the_tagger(calibrated_on, nameless, tmp_path):
    calibrated_on(nameless).save(tmp_path)
    assert Tagger.load(tmp_path).temperature == LEAST_SURE
