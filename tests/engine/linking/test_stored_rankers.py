"""A stored ranker finds its features by name, so it keeps working when features are added or moved."""

import json

import numpy as np
import pytest
from safetensors.numpy import save_file

from edl_core.errors import EdlError
from edl_core.linking import Ranker
from edl_core.linking.features import FEATURE_NAMES, Features
from edl_core.linking.ranker import HIDDEN_SIZES

FEATURES_BEFORE_THEY_WERE_NAMED = 43


def linear_weights(direct, trust=0.0):
    """A network whose hidden layers add nothing."""
    width = len(direct)
    first, second = HIDDEN_SIZES
    weights = {
        "mean": np.zeros(width),
        "spread": np.ones(width),
        "trust": np.array([trust]),
        "direct": np.array(direct),
        "0.weight": np.zeros((first, width)),
        "0.bias": np.zeros(first),
        "1.weight": np.zeros((second, first)),
        "1.bias": np.zeros(second),
        "out": np.zeros(second),
    }
    return {key: array.astype(np.float32) for key, array in weights.items()}


def store(folder, weights, **manifest_fields):
    save_file(weights, folder / "links.safetensors")
    manifest = {"format": 1, "spelling": {}, "confirmed": {}, **manifest_fields}
    (folder / "links.json").write_text(json.dumps(manifest))
    return folder


def score(ranker, **features):
    rows = np.array([Features(**features)], dtype=np.float32)
    return ranker.scores(rows)[0]


def test_a_ranker_is_saved_with_the_names_of_its_features(tmp_path):
    Ranker(weights=linear_weights(np.ones(len(FEATURE_NAMES)))).save(tmp_path)

    manifest = json.loads((tmp_path / "links.json").read_text())
    assert manifest["features"] == list(FEATURE_NAMES)
    assert score(Ranker.load(tmp_path), evidence=2, related=3) == 5


@pytest.mark.parametrize(
    ("feature", "column"),
    [("is_candidate", 0), ("commonness", 16), ("confirmed_share", 25), ("tf_idf", 27), ("is_fac", 42)],
)
def test_a_ranker_stored_with_no_names_reads_each_feature_from_its_original_column(tmp_path, feature, column):
    column_numbers = np.arange(FEATURES_BEFORE_THEY_WERE_NAMED)
    ranker = Ranker.load(store(tmp_path, linear_weights(column_numbers + 100)))

    assert score(ranker, **{feature: 1}) == column + 100


def test_stored_weights_follow_the_names_and_not_the_order(tmp_path):
    ranker = Ranker.load(store(tmp_path, linear_weights([10, 1]), features=["related", "evidence"]))

    assert score(ranker, evidence=2, related=3) == 32


def test_a_feature_that_a_stored_ranker_lacks_gets_no_weight_not_even_its_default(tmp_path):
    ranker = Ranker.load(store(tmp_path, linear_weights([1], trust=1.0), features=["evidence"]))

    assert score(Ranker(), evidence=2, tf_idf=1) > score(Ranker(), evidence=2)
    assert score(ranker, evidence=2, tf_idf=1) == score(ranker, evidence=2) > 0


def test_an_older_ranker_keeps_its_own_features_when_it_is_saved_again(tmp_path):
    older = Ranker.load(store(tmp_path, linear_weights([10, 1]), features=["related", "evidence"]))
    older.save(tmp_path)

    assert score(Ranker.load(tmp_path), evidence=2, related=3) == 32


def test_a_ranker_with_an_unknown_feature_asks_for_a_newer_program(tmp_path):
    store(tmp_path, linear_weights([1, 1]), features=["evidence", "not_invented_yet"])

    with pytest.raises(EdlError, match="need a newer Chinese Room"):
        Ranker.load(tmp_path)


def test_a_ranker_whose_names_do_not_fit_its_weights_is_damaged(tmp_path):
    store(tmp_path, linear_weights([1, 1, 1]), features=["evidence", "related"])

    with pytest.raises(EdlError, match="is damaged"):
        Ranker.load(tmp_path)
