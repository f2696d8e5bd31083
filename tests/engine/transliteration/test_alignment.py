"""The foreign names here are written in their romanizations."""

import random

import pytest

from edl_core.transliteration.alignment import NamePair, align_all
from edl_core.transliteration.leftovers import LEFT_OUT, word_translations
from tests import made_up


def pair(foreign, english):
    return NamePair(keys=foreign.split(), units=foreign.split(), english=english.split())


def made_up_names(count):
    rng = random.Random(0)
    return [made_up.name(rng).lower() for _ in range(count)]


EXAMPLES = {
    "respelt": pair("filip", "philip"),
    "doubled": pair("baarat", "barat"),
    "generic word": pair("jilla pokhara", "pokhara"),
    "English word": pair("tana", "lake tana"),
    "translated word": pair("uttar koriya", "north korea"),
    "joined": pair("nyu york", "newyork"),
    "unrelated": pair("ujerumani", "deutschland"),
    "faintly alike": pair("bara", "pole"),
    "too long": pair("bakari " * 7, "bakari " * 7),
}


@pytest.fixture(scope="module")
def alignments():
    return dict(zip(EXAMPLES, align_all(list(EXAMPLES.values())), strict=True))


def test_a_unit_may_be_spelt_with_several_letters(alignments):
    assert alignments["respelt"].chunks == {0: ["ph", "i", "l", "i", "p"]}


def test_the_second_of_a_doubled_unit_is_the_one_that_is_dropped(alignments):
    assert alignments["doubled"].chunks == {0: ["b", "a", "", "r", "a", "t"]}


def test_a_foreign_word_with_no_partner_is_skipped(alignments):
    assert alignments["generic word"] == ({1: list("pokhara")}, [])


def test_an_english_word_with_no_partner_is_left_over(alignments):
    assert alignments["English word"] == ({0: list("tana")}, ["lake"])


def test_a_translated_word_is_left_over_on_both_sides(alignments):
    chunks, english_left = alignments["translated word"]
    assert list(chunks) == [1]
    assert "".join(chunks[1]) == "korea"
    assert english_left == ["north"]


def test_two_foreign_words_may_spell_one_english_word(alignments):
    chunks, english_left = alignments["joined"]
    assert ["".join(chunks[0]), "".join(chunks[1])] == ["new", "york"]
    assert english_left == []


def test_unrelated_names_are_not_aligned(alignments):
    assert alignments["unrelated"] == ({}, ["deutschland"])


def test_names_that_are_no_more_alike_than_by_chance_are_not_aligned(alignments):
    assert alignments["faintly alike"] == ({}, ["pole"])


def test_a_very_long_name_is_not_aligned(alignments):
    assert alignments["too long"] == ({}, ["bakari"] * 7)


def test_a_correspondence_that_the_prior_lacks_is_learned_from_other_names():
    """In this language, x stands for what English spells m."""
    hard_name = pair("xaxux", "mamum")
    others = [pair(name.replace("m", "x"), name) for name in made_up_names(200)]
    (alone,) = align_all([hard_name])
    among_others = align_all([hard_name, *others])[0]
    assert alone.chunks != {0: list("mamum")}
    assert among_others.chunks == {0: list("mamum")}


@pytest.fixture(scope="module")
def translations():
    pairs = []
    for name in made_up_names(20):
        pairs.append(pair(f"uttar {name}", f"north {name}"))
        pairs.append(pair(f"{name} jilla", name))
    pairs.append(pair("ziwa tana", "lake tana"))
    return word_translations(pairs, align_all(pairs))


def test_words_that_are_always_left_over_together_translate_each_other(translations):
    assert translations["uttar"].keys() == {"north"}
    assert translations["uttar"]["north"] > 0.8


def test_a_word_that_english_always_leaves_out_is_generic(translations):
    assert translations["jilla"].keys() == {LEFT_OUT}
    assert translations["jilla"][LEFT_OUT] > 0.8


def test_a_translation_that_was_seen_once_is_hardly_trusted(translations):
    assert 0 < translations["ziwa"]["lake"] < 0.2


def test_a_word_that_is_transliterated_gets_no_translation(translations):
    assert translations.keys() == {"uttar", "jilla", "ziwa"}
