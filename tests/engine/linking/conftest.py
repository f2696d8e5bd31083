import pytest

from edl_core.kb import Entity
from tests.engine.knowledge_bases import kb_of


@pytest.fixture(scope="package")
def english_only(tmp_path_factory):
    """A KB with no names in other scripts. A place's id is its name."""
    places = ["Kathmandu", "Pokhara", "Melamchi", "Canberra", "Madrid", "Kampala"]
    entities = [Entity(name, name, "GPE", popularity=100) for name in places]
    entities.append(Entity("person", "Madrid", "PER"))
    return kb_of(entities, tmp_path_factory.mktemp("kb"))
