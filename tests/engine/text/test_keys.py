import unicodedata

from edl_core.text import exact_key, is_word, is_word_or_number, loose_key, phrase_key


def test_the_exact_key_ignores_case_and_normal_form():
    assert exact_key(unicodedata.normalize("NFD", "Ọ̀ṢUN")) == exact_key("ọ̀ṣun")


def test_only_the_loose_key_ignores_accents():
    assert exact_key("ọ̀ṣun") != exact_key("osun")
    assert loose_key("Ọ̀ṣun") == "osun"


def test_the_loose_key_ignores_what_a_keyboard_types_for_a_letter_that_it_lacks():
    assert loose_key("Г1ала") == loose_key("гӏала")


def test_the_loose_key_keeps_vowel_signs():
    assert loose_key("कि") != loose_key("का")


def test_a_phrases_key_ignores_spacing_and_punctuation():
    assert phrase_key("Abu  Ali,") == phrase_key("abu ali") == "abu ali"


def test_a_lone_tatweel_has_the_key_of_a_dash():
    assert phrase_key("قال ـ الوزير") == phrase_key("قال - الوزير")


def test_no_letter_of_a_word_has_a_blank_key():
    alphabets = range(0x3000)
    compatibility_forms = range(0xF900, 0x10000)
    for character in map(chr, [*alphabets, *compatibility_forms]):
        if is_word(character) or is_word_or_number(character):
            assert loose_key(character).strip(), ascii(character)
