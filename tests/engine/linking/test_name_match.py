"""How well a mention fits a KB's name. The weights may be tuned, so these compare fits and fix no figure."""

import pytest

from edl_core.formats import Entry
from edl_core.kb import Entity
from edl_core.kb.spelling import Speller, Spelling
from edl_core.linking import name_of
from edl_core.linking.mention_words import mention_words
from edl_core.linking.name_match import fits
from edl_core.pipeline.corpus import Corpus
from edl_core.reading import Note, Reader
from edl_core.text import Document
from edl_core.transliteration.leftovers import LEFT_OUT
from tests.engine.knowledge_bases import kb_of

NAMES = ["Kathmandu", "Pokhara", "Kampala", "Juma Bakari", "Bank of Nepal", "New York", "Baden Baden"]


@pytest.fixture(scope="module")
def small_kb(tmp_path_factory):
    """Many of its entities have "river" in their names."""
    entities = [Entity(name, name) for name in NAMES]
    entities.extend(Entity(f"river-{number}", f"River {number}") for number in range(200))
    return kb_of(entities, tmp_path_factory.mktemp("kb"))


@pytest.fixture
def fit(small_kb):
    """Gives the fit of a mention's text to the key of a KB's name, with no spellings learned."""

    def fit_of(text, key, entity_type="GPE", reader=None, translations=None):
        name = name_of(text, entity_type, reader or Reader(""))
        speller = Speller(Spelling({}, translations or {}))
        (result,) = fits(mention_words(name, speller, small_kb), [key], small_kb)
        return result

    return fit_of


def test_the_same_name_costs_nothing(fit):
    same = fit("Juma Bakari", "juma bakari")
    assert same.cost == pytest.approx(0)
    assert same.spare == same.lacking == 0
    assert same.total == pytest.approx(same.evidence)


def test_a_respelling_fits_less_well_than_the_same_name_and_better_than_another(fit):
    assert fit("Kampala", "kampala").total > fit("Kampala", "campala").total > 0 > fit("Kampala", "pokhara").total


def test_a_letter_that_sounds_alike_costs_less_than_one_that_does_not(fit):
    assert fit("Kampala", "campala").cost < fit("Kampala", "rampala").cost


@pytest.mark.parametrize(("text", "key"), [("Кампала", "kampala"), ("पोखरा", "pokhara")])
def test_a_name_in_another_script_fits_by_sound(fit, text, key):
    assert fit(text, key).total > 0 > fit(text, "baden").total


def test_a_longer_name_is_more_evidence(fit):
    assert fit("Kathmandu", "kathmandu").evidence > fit("Juma", "juma").evidence


def test_a_word_in_many_of_the_kbs_names_is_less_evidence(fit):
    assert fit("River", "river").evidence < fit("Rover", "rover").evidence / 2


def test_the_order_of_the_words_does_not_matter(fit):
    assert fit("Bakari Juma", "juma bakari").total == pytest.approx(fit("Juma Bakari", "juma bakari").total)


def test_a_word_that_only_the_mention_has_is_spare_and_is_no_evidence(fit):
    partial = fit("Juma Bakari", "bakari", "PER")
    assert partial.spare > 0
    assert partial.lacking == 0
    assert partial.evidence == pytest.approx(fit("Bakari", "bakari").evidence)


def test_a_word_that_only_the_kb_has_is_lacking(fit):
    partial = fit("Bakari", "juma bakari", "PER")
    assert partial.lacking > 0
    assert partial.spare == 0
    assert partial.total < fit("Bakari", "bakari", "PER").total


@pytest.mark.parametrize("slight_word", ["of", "j", "river"])
def test_a_function_word_an_initial_or_a_common_word_is_missed_less_than_a_rare_word(fit, slight_word):
    assert 0 < fit("Bakari", f"{slight_word} bakari").lacking < fit("Bakari", "juma bakari").lacking


def test_a_word_that_both_have_twice_is_matched_twice(fit):
    twice = fit("Baden Baden Kurort", "baden baden kurort")
    assert twice.spare == twice.lacking == 0


def test_one_word_of_the_mention_is_not_matched_twice(fit):
    assert fit("Baden", "baden baden").lacking > 0


@pytest.mark.parametrize(("text", "key"), [("Newyork", "new york"), ("Kath Mandu", "kathmandu")])
def test_names_that_are_spaced_differently_fit_as_wholes_at_a_small_cost(fit, text, key):
    joined = fit(text, key)
    assert joined.spare == joined.lacking == 0
    assert 0 < joined.cost < joined.evidence / 2


def test_an_ending_costs_less_than_the_same_letters_in_front(fit):
    assert fit("Кампалаын", "кампала").total > fit("ынКампала", "кампала").total


def test_an_ending_that_the_team_has_noted_costs_less_than_an_unknown_one(fit):
    reader = Reader("nep", notes=[Note("suffix", "बाट", "from")])
    assert fit("पोखराबाट", "pokhara", reader=reader).total > fit("पोखराबाट", "pokhara", reader=Reader("nep")).total


def test_a_word_fits_its_gloss(fit, small_kb):
    corpus = Corpus([Document("d", "Benki Nepal")], "swa", [Entry("benki", "treasury")], kb=small_kb)
    glossed = fit("Benki Nepal", "nepal treasury", "ORG", reader=corpus.readers["swa"])
    assert glossed.spare == glossed.lacking == 0
    assert glossed.total > fit("Benki Nepal", "nepal treasury", "ORG").total


def test_a_word_fits_a_learned_translation(fit):
    translated = fit("Uttar Korea", "north korea", translations={"uttar": {"north": 0.9}})
    assert translated.spare == translated.lacking == 0
    assert translated.total > fit("Uttar Korea", "north korea").total


def test_a_generic_word_is_cheap_to_leave_out_of_a_place_but_not_out_of_a_person(fit):
    generic = {"jilla": {LEFT_OUT: 0.9}}
    place = fit("Pokhara Jilla", "pokhara", "GPE", translations=generic)
    person = fit("Pokhara Jilla", "pokhara", "PER", translations=generic)
    assert place.total > person.total
    assert person == fit("Pokhara Jilla", "pokhara", "PER")


def test_a_number_fits_only_itself(fit):
    assert fit("River 1984", "river 1984").spare == 0
    assert fit("River 1984", "river 1985").spare > 0


def test_an_acronym_is_respelt_less_readily_than_a_word(fit):
    assert fit("KANU", "canu", "ORG").cost > fit("Kanu", "canu", "ORG").cost


def test_an_english_name_is_respelt_less_readily_than_a_foreign_one(fit):
    assert fit("Kampala", "campala", reader=Reader("eng")).cost > fit("Kampala", "campala", reader=Reader("swa")).cost


def test_a_names_fit_does_not_depend_on_the_others_that_are_tried_with_it(small_kb):
    words = mention_words(name_of("Juma Bakary", "PER", Reader("")), Speller(), small_kb)
    keys = ["pokhara", "juma bakari", "jumabakari"]
    for key, among_others in zip(keys, fits(words, keys, small_kb), strict=True):
        (alone,) = fits(words, [key], small_kb)
        assert among_others == pytest.approx(alone)
