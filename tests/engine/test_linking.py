from collections import Counter

import pytest

from edl_core.errors import EdlError
from edl_core.kb import Entity, KnowledgeBase, build_kb
from edl_core.linking import Linker, name_of
from edl_core.pipeline.corpus import Corpus
from edl_core.reading import Reader
from edl_core.tagging.priming import parse


@pytest.fixture(scope="module")
def english_only(tmp_path_factory):
    places = ["Kathmandu", "Pokhara", "Melamchi", "Canberra", "Madrid", "Kampala"]
    entities = [Entity(name, name, "GPE", popularity=100) for name in places] + [Entity("person", "Madrid", "PER")]
    build_kb(entities, folder := tmp_path_factory.mktemp("kb"))
    return KnowledgeBase(folder)


def ranked(kb, text, type="", confirmed=None):
    return Linker(kb, confirmed).rank(name_of(text, type, Reader("")))


@pytest.mark.parametrize(
    ("text", "expected"), [("काठमाडौं", "Kathmandu"), ("मेलम्ची", "Melamchi"), ("Кампала", "Kampala")]
)
def test_names_match_by_sound_with_no_alias(english_only, text, expected):
    assert ranked(english_only, text, "GPE").candidates[0].entity.id == expected


def test_the_type_tells_namesakes_apart_and_a_stranger_is_nil(english_only):
    assert [ranked(english_only, "Madrid", type).best for type in ("GPE", "PER")] == ["Madrid", "person"]
    assert ranked(english_only, "Zanzibar", "GPE").best == "NIL"


def test_a_link_confirmed_once_is_offered_for_that_name(english_only):
    assert ranked(english_only, "Kantipur", "GPE", {"kantipur": Counter(["Kathmandu"])}).best == "Kathmandu"
    assert ranked(english_only, "Pokhara", "GPE", {"pokhara": Counter(["NIL7"])}).best == "NIL7"


@pytest.mark.parametrize("typed", ["Paris", "pari", "Париж", "G2988507", "g2988507"])
def test_search_in_the_starter_kb_finds_the_capital(kb, typed):
    found = Linker(kb).search(name_of(typed, "GPE", Reader("")))
    assert "G2988507" in [entity.id for entity in found[: 3 if typed == "pari" else 1]]


def test_the_starter_kb_links_a_nepali_name(kb):
    assert kb.get([ranked(kb, "काठमाडौं", "GPE").best]).popitem()[1].name == "Kathmandu"


def test_nils_cluster_across_documents_scripts_and_partial_names(english_only):
    texts = ["[Ramesh Tamang|PER] na [Sarita Gurung|PER]. [Tamang|PER] alisema.", "[Рамеш Таманг|PER]"]
    corpus = Corpus([parse(str(i), text, "swa") for i, text in enumerate(texts)], kb=english_only)
    assert [m.kb_id for d in corpus.linked(corpus.documents) for m in d.mentions] == ["NIL1", "NIL2", "NIL1", "NIL1"]


def test_a_kb_never_replaces_a_folder_of_other_files(tmp_path):
    (tmp_path / "thesis.txt").write_text("precious")
    with pytest.raises(EdlError, match="other files"):
        build_kb([Entity("1", "Paris")], tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]
