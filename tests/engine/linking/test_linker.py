"""Ranking the entities that one name may stand for, and searching for one."""

from collections import Counter

import pytest

from edl_core.linking import Linker, name_of
from edl_core.reading import Reader

STARTER_PARIS = "G2988507"


def ranking(kb, text, entity_type, confirmed=None):
    return Linker(kb, confirmed).rank(name_of(text, entity_type, Reader("")))


def ids_found(kb, typed):
    return [entity.id for entity in Linker(kb).search(name_of(typed, "GPE", Reader("")))]


@pytest.mark.parametrize(
    ("text", "expected"), [("काठमाडौं", "Kathmandu"), ("मेलम्ची", "Melamchi"), ("Кампала", "Kampala")]
)
def test_names_match_by_sound_with_no_alias(english_only, text, expected):
    assert ranking(english_only, text, "GPE").candidates[0].entity.id == expected


def test_the_type_tells_namesakes_apart(english_only):
    assert ranking(english_only, "Madrid", "GPE").best == "Madrid"
    assert ranking(english_only, "Madrid", "PER").best == "person"


def test_a_stranger_is_nil(english_only):
    assert ranking(english_only, "Zanzibar", "GPE").best == "NIL"


def test_a_link_confirmed_once_is_offered_for_that_name(english_only):
    confirmed = {"kantipur": Counter(["Kathmandu"])}
    assert ranking(english_only, "Kantipur", "GPE", confirmed).best == "Kathmandu"


def test_a_nil_confirmed_once_beats_an_entity_of_that_name(english_only):
    confirmed = {"pokhara": Counter(["NIL7"])}
    assert ranking(english_only, "Pokhara", "GPE", confirmed).best == "NIL7"


def test_the_starter_kb_links_a_nepali_name(kb):
    best = ranking(kb, "काठमाडौं", "GPE").best
    assert kb.get([best])[best].name == "Kathmandu"


@pytest.mark.parametrize("typed", ["Paris", "Париж", "G2988507", "g2988507"])
def test_search_in_the_starter_kb_puts_the_capital_first(kb, typed):
    assert ids_found(kb, typed)[0] == STARTER_PARIS


def test_search_in_the_starter_kb_finds_the_capital_before_its_name_is_complete(kb):
    assert STARTER_PARIS in ids_found(kb, "pari")[:3]


@pytest.mark.parametrize(
    "typed",
    ["Paris", "Q90", "q90", "https://www.wikidata.org/wiki/Q90", "https://en.wikipedia.org/wiki/Paris", "Парис"],
)
def test_the_capital_is_first_among_a_hundred_of_its_name(world, typed):
    assert ids_found(world, typed)[0] == "Q90"


@pytest.mark.parametrize(("typed", "expected"), [("1283240", ["Kathmandu"]), ("99999999", [])])
def test_a_bare_number_finds_the_geonames_entity_and_nothing_by_sound(kb, typed, expected):
    found = Linker(kb).search(name_of(typed, "", Reader("eng"), typed))
    assert [entity.name for entity in found] == expected
