import pytest

from edl_core.kb import Entity
from tests.engine.knowledge_bases import kb_of


@pytest.fixture(scope="session")
def world(tmp_path_factory):
    """A model-written KB, with a hundred places called Paris and two people called Juma Bakari."""
    towns = [Entity(f"T{i}", "Paris", "GPE", f"town {i}", popularity=1 + i % 7) for i in range(99)]
    entities = [
        Entity("Q90", "Paris", "GPE", "capital of France", popularity=300, same_as=("enwiki:Paris",)),
        Entity("Q142", "France", "GPE", "country", popularity=400),
        Entity("WHO", "World Health Organization", "ORG", popularity=50),
        Entity("singer", "Juma Bakari", "PER", "singer of songs, with a band and an album", popularity=5),
        Entity("player", "Juma Bakari", "PER", "footballer, a striker in the league", popularity=5),
        Entity("bank", "Bank of Nepal", "ORG", popularity=5),
        Entity("nepal", "Nepal", "GPE", popularity=90),
        Entity("taiwan", "Formosa", "GPE", popularity=80, aliases={"zh": ["臺灣"]}),
    ]
    return kb_of([*towns, *entities], tmp_path_factory.mktemp("kb"))


@pytest.fixture(scope="session")
def light_tagger():
    """Trained on the toy language. A test that changes it must copy it first."""
    from tests.engine.taggers import trained  # it imports torch, which most of these tests can do without

    return trained(preset="light")
