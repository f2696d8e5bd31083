import pytest

from edl_core.errors import EdlError
from edl_core.text import language_code


@pytest.mark.parametrize("typed", ["nep", "ne", "Nepali", " NE-np "])
def test_a_language_goes_by_any_code_or_name(typed):
    assert language_code(typed) == "nep"


def test_an_unknown_language_is_refused():
    with pytest.raises(EdlError, match="not a known language"):
        language_code("Elvish")
