import pytest

from edl_core.reading.search import meanings_of


@pytest.mark.parametrize("typed", ["विद्यालय", "vidyalay", "School"])
def test_a_word_is_searched_by_script_sound_or_english_with_its_inflections(nepali, typed):
    assert {("विद्यालय",), ("विद्यालयमा",)} <= meanings_of(typed, nepali)
