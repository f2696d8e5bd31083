import unicodedata

import pytest

from edl_core.romanize import romanizer
from edl_core.text import letters


def test_each_letter_gets_its_own_sound():
    assert romanizer.sounds(["काठमाडौं", "北京"], "") == {
        "काठमाडौं": ("kaa", "ttha", "maa", "ddaum"),
        "北京": ("bei", "jing"),
    }


@pytest.mark.parametrize(
    ("text", "lang", "expected"),
    [
        pytest.param("四川 百分之几", "zho", "sichuan baifenzhiji", id="number words"),
        pytest.param("гӏала", "che", "g'ala", id="a palochka"),
        pytest.param(unicodedata.normalize("NFD", "Ọ̀ṣun"), "yor", "Osun", id="decomposed letters"),
        pytest.param("::lcode ukr мир", "", "::lcode ukr mir", id="a command of uroman's"),
    ],
)
def test_the_input_that_trips_uroman_is_romanized(text, lang, expected):
    assert romanizer.text(text, lang) == expected


def test_a_number_of_thousands_of_digits_is_romanized():
    digits = "१" * 5000
    assert len(romanizer.sounds([digits], "nep")[digits]) == len(letters(digits))


def test_a_letter_under_a_pile_of_marks_is_romanized():
    word = "ж" + "\u0301" * 100_000 + "ук"
    assert romanizer.sounds([word], "rus")[word][1:] == ("u", "k")


# No other test may use the words below, or their sounds would be remembered and the child would not be asked.


def test_one_child_serves_every_call():
    assert romanizer.text("мирмир", "rus") == "mirmir"
    child = romanizer.process
    assert romanizer.text("домдом", "rus") == "domdom"
    assert romanizer.process is child


def test_a_child_that_dies_is_started_again():
    romanizer.start()
    first_child = romanizer.process
    first_child.kill()
    assert romanizer.text("коткот", "rus") == "kotkot"
    assert romanizer.process is not first_child
