import pytest
import torch

from edl_core.pretrained.encoder import Encoder, prune_cache
from tests import made_up
from tests.engine.documents import as_one_sentence


@pytest.fixture(autouse=True)
def vector_cache(tmp_path, monkeypatch):
    """An empty one, so that pruning it costs no other test its vectors."""
    monkeypatch.setenv("CHINESE_ROOM_HOME", str(tmp_path))
    return tmp_path / "vectors"


def size_of(vector_cache):
    return sum(path.stat().st_size for path in vector_cache.glob("*/*"))


def test_every_word_of_a_long_sentence_gets_a_vector(encoder):
    document = as_one_sentence(made_up.documents(1, seed=2, lines=120)[0])
    words = document.words(document.sentences[0])
    (vectors,) = Encoder(encoder).vectors([words])
    assert len(vectors) == len(words) > 600
    assert vectors.isfinite().all()


def test_a_sentence_is_encoded_only_once(encoder):
    (first,) = Encoder(encoder).vectors([["moja", "mbili"]])
    progress_reports = []
    (second,) = Encoder(encoder).vectors([["moja", "mbili"]], lambda *report: progress_reports.append(report))
    assert torch.equal(first, second)
    assert progress_reports == []


def test_the_cache_of_vectors_is_pruned_to_its_limit(encoder, vector_cache):
    limit = 5000
    Encoder(encoder).vectors([["neno", str(number)] for number in range(20)])
    assert size_of(vector_cache) > limit
    prune_cache(limit)
    assert 0 < size_of(vector_cache) <= limit
