import random
from collections import Counter
from dataclasses import replace

import pytest

from edl_core.errors import EdlError
from edl_core.formats import Entry
from edl_core.kb import Entity, KnowledgeBase, build_kb
from edl_core.linking import Linker, Ranker, name_of
from edl_core.pipeline.corpus import Corpus
from edl_core.pipeline.link_fixes import corrected
from edl_core.pipeline.ranker_training import train_ranker
from edl_core.reading import Reader
from edl_core.tagging.priming import parse
from edl_core.text import Document, Mention
from tests import made_up


@pytest.fixture(scope="module")
def english_only(tmp_path_factory):
    places = ["Kathmandu", "Pokhara", "Melamchi", "Canberra", "Madrid", "Kampala"]
    entities = [Entity(name, name, "GPE", popularity=100) for name in places] + [Entity("person", "Madrid", "PER")]
    build_kb([entities], folder := tmp_path_factory.mktemp("kb"))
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
        build_kb([[Entity("1", "Paris")]], tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    """Model-written, with a hundred places called Paris."""
    towns = [Entity(f"T{i}", "Paris", "GPE", f"town {i}", 1 + i % 7) for i in range(99)]
    entities = [
        Entity("Q90", "Paris", "GPE", "capital of France", 300, same_as=("enwiki:Paris",)),
        Entity("Q142", "France", "GPE", "country", 400),
        Entity("WHO", "World Health Organization", "ORG", popularity=50),
        Entity("singer", "Juma Bakari", "PER", "singer of songs, with a band and an album", 5),
        Entity("player", "Juma Bakari", "PER", "footballer, a striker in the league", 5),
        Entity("bank", "Bank of Nepal", "ORG", popularity=5),
        Entity("nepal", "Nepal", "GPE", popularity=90),
        Entity("taiwan", "Formosa", "GPE", popularity=80, aliases={"zh": ["臺灣"]}),
    ]
    build_kb([[*towns, *entities]], folder := tmp_path_factory.mktemp("kb"))
    return KnowledgeBase(folder)


def links(kb, *documents, lexicon=(), **options):
    corpus = Corpus(documents, lexicon=[Entry(*pair) for pair in lexicon], kb=kb)
    return [mention.kb_id for document in corpus.linked(corpus.documents, **options) for mention in document.mentions]


@pytest.mark.parametrize(
    "typed",
    ["Paris", "Q90", "q90", "https://www.wikidata.org/wiki/Q90", "https://en.wikipedia.org/wiki/Paris", "Парис"],
)
def test_the_capital_is_first_among_a_hundred_of_its_name(world, typed):
    assert Linker(world).search(name_of(typed, "GPE", Reader("")))[0].id == "Q90"


def test_a_mention_is_extended_before_it_is_linked(world):
    document = parse(
        "d", "[World Health Organization|ORG] ([WHO|ORG]) and the [French|GPE]. The [body|ORG] said so.", "eng"
    )
    document = replace(document, mentions=(*document.mentions[:3], replace(document.mentions[3], mention_type="NOM")))
    assert links(world, document) == ["WHO", "WHO", "Q142", "WHO"]
    assert links(world, parse("d", "[台湾|GPE]", "zho")) == ["taiwan"]


def test_generic_words_are_translated_through_the_lexicon_and_a_persons_english_comes_first(world):
    document = parse("d", "[बैंक नेपाल|ORG]", "nep")
    assert links(world, document, lexicon=[("बैंक", "bank")]) == ["bank"]
    assert links(world, document, translate=False) == ["NIL1"]
    named = parse("d", "[Ufaransa|GPE]", "swa")
    assert links(world, replace(named, mentions=(replace(named.mentions[0], translation="France"),))) == ["Q142"]


def test_the_glosses_around_a_name_tell_namesakes_apart(world):
    texts = ["[Juma Bakari|PER] ni mwimbaji wa nyimbo.", "[Juma Bakari|PER] ni mshambuliaji wa ligi."]
    lexicon = [("mwimbaji", "singer"), ("nyimbo", "songs"), ("mshambuliaji", "striker"), ("ligi", "league")]
    assert links(world, *(parse(str(i), text, "swa") for i, text in enumerate(texts)), lexicon=lexicon) == [
        "singer",
        "player",
    ]


def test_a_bare_number_finds_the_geonames_entity_and_nothing_by_sound(kb):
    def found(typed):
        return [entity.name for entity in Linker(kb).search(name_of(typed, "", Reader("eng"), typed))]

    assert (found("1283240"), found("99999999")) == (["Kathmandu"], [])


def test_a_sure_link_corrects_a_doubtful_edge_or_type(world):
    document = parse("d", "The [World Health|ORG] Organization met in [France|PER].", "eng")
    doubtful = tuple(replace(mention, origin="model", confidence=0.5) for mention in document.mentions)
    corpus = Corpus([replace(document, mentions=doubtful)], kb=world)
    linked = corrected(corpus.documents[0], corpus.readers["eng"], Linker(world), ["PER", "ORG", "GPE"])
    assert [(linked.surface(m), m.type) for m in linked.mentions] == [
        ("World Health Organization", "ORG"),
        ("France", "GPE"),
    ]


def test_the_ranker_learns_what_the_hand_gets_wrong_and_survives_its_folder(tmp_path):
    rng = random.Random(0)
    names = sorted({made_up.name(rng) for _ in range(320)})
    build_kb([[Entity(f"{name}-{kind}", name, kind) for name in names for kind in ("GPE", "ORG")]], tmp_path / "kb")
    # This team links every place to the football club of that name.
    documents = [Document(n, n, "swa", mentions=(Mention(0, len(n), "GPE", kb_id=f"{n}-ORG"),)) for n in names]
    corpus = Corpus(documents, kb=KnowledgeBase(tmp_path / "kb"))
    train_ranker(corpus.documents[10:], corpus.readers, corpus.kb).save(tmp_path)
    found = [links(corpus.kb, *documents[:10], ranker=ranker) for ranker in (None, Ranker.load(tmp_path))]
    assert found == [[f"{name}-{kind}" for name in names[:10]] for kind in ("GPE", "ORG")]
