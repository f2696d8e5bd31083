from string import ascii_lowercase

import numpy as np
import pytest

from edl_core.transliteration.letters import all_chunks, chunk_number, chunk_of, plain, prior, units_of


def probability(unit, chunk, is_repeat=False):
    """Of the chunk as the unit's spelling, before anything is learned."""
    return prior(unit, is_repeat)[chunk_number(chunk)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("São Tomé", "saotome"),
        ("Łódź", "lodz"),
        ("Tromsø", "tromso"),
        ("Gießen", "giessen"),
        ("N'Djamena 2", "ndjamena"),
        ("Москва", ""),
    ],
)
def test_plain_text_has_only_the_letters_a_to_z(text, expected):
    assert plain(text) == expected


def test_each_unit_knows_the_letter_that_it_comes_from_and_its_place_in_that_letters_sound():
    assert units_of("Жук", ["Zh", "u", "k"]) == [("z", "ж0"), ("h", "ж1"), ("u", "у0"), ("k", "к0")]


def test_a_letter_with_its_vowel_sign_is_one_origin():
    assert units_of("राम", ["raa", "m"]) == [("r", "रा0"), ("a", "रा1"), ("a", "रा2"), ("m", "म0")]


def test_a_letter_with_no_sound_gives_no_unit():
    assert units_of("Обь", ["O", "b", "'"]) == [("o", "о0"), ("b", "б0")]


def test_the_chunks_are_all_strings_of_up_to_three_letters():
    assert len(set(all_chunks())) == 1 + 26 + 26**2 + 26**3


def test_every_chunk_is_found_again_from_its_number():
    assert [chunk_of(chunk_number(chunk)) for chunk in all_chunks()] == all_chunks()


@pytest.mark.parametrize("is_repeat", [False, True])
def test_a_units_prior_is_a_distribution_in_which_any_chunk_is_possible(is_repeat):
    chunk_numbers = [chunk_number(chunk) for chunk in all_chunks()]
    for unit in ascii_lowercase:
        probabilities = prior(unit, is_repeat)[chunk_numbers]
        assert probabilities.sum() == pytest.approx(1, abs=1e-5)
        assert probabilities.min() > 0


def test_a_unit_is_most_likely_spelt_with_its_own_letter():
    for unit in ascii_lowercase:
        assert chunk_of(int(np.argmax(prior(unit, False)))) == unit


def test_the_second_of_a_doubled_letter_is_most_likely_dropped():
    assert chunk_of(int(np.argmax(prior("a", True)))) == ""


def test_the_more_alike_two_letters_sound_the_likelier_one_spells_the_other():
    assert probability("k", "c") > probability("k", "q") > probability("k", "g") > probability("k", "m")


def test_a_vowel_is_dropped_more_readily_than_a_consonant():
    assert probability("a", "") > 2 * probability("t", "")


def test_an_h_is_added_more_readily_than_another_consonant_and_after_rather_than_before():
    assert probability("t", "th") > probability("t", "ht") > probability("t", "tm")
