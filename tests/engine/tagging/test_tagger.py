import pytest

from edl_core.errors import EdlError
from edl_core.tagging.tagger import WEIGHTS, Tagger
from tests import made_up
from tests.engine.documents import as_one_sentence
from tests.engine.taggers import nerc


def test_a_long_sentence_is_windowed_not_cut(light_tagger):
    document = as_one_sentence(made_up.documents(1, seed=2, lines=120)[0])
    assert nerc(light_tagger, [document], types=["PER"]).recall > 0.95


def test_a_damaged_model_is_refused_in_plain_words(light_tagger, tmp_path):
    light_tagger.save(tmp_path)
    (tmp_path / WEIGHTS).write_bytes(b"junk")
    with pytest.raises(EdlError, match="damaged"):
        Tagger.load(tmp_path)
