import pytest

from edl_core.errors import InputError
from edl_core.formats.vectors import read_vectors


@pytest.mark.parametrize("heading", ["", "2 2\n"])
def test_word_vectors_are_read_with_or_without_a_heading(tmp_path, heading):
    path = tmp_path / "v.vec"
    path.write_text(f"{heading}Maji 1 2\nmto 3 4 \n")
    assert {word: list(vector) for word, vector in read_vectors(path).items()} == {"maji": [1, 2], "mto": [3, 4]}


def test_a_vector_of_another_length_is_refused_by_its_line(tmp_path):
    path = tmp_path / "v.vec"
    path.write_text("maji 1 2\nmto 3\n")
    with pytest.raises(InputError, match="line 2"):
        read_vectors(path)
