"""Words are read once, and the memory for them is bounded."""

from edl_core.reading import Word
from edl_core.reading.kept_words import KeptWords


def test_only_new_forms_are_read_until_it_is_full():
    asked = []

    def read(forms):
        asked.append(forms)
        return {form: Word(form, tuple(form)) for form in forms if form != "unknown"}

    kept = KeptWords(limit=3)
    assert list(kept.get(["na", "unknown", "ya", "na"], read)) == ["na", "ya"]
    assert list(kept.get(["wa", "ya", "unknown"], read)) == ["wa", "ya"]
    assert list(kept.get(["ya"], read)) == ["ya"]
    assert asked == [["na", "unknown", "ya"], ["wa"], ["ya"]]
