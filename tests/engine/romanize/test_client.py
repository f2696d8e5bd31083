import unicodedata

from edl_core.romanize import Romanizer, romanizer
from edl_core.text import letters


def test_each_letter_gets_its_own_sound():
    assert romanizer.sounds(["काठमाडौं", "北京"], "") == {
        "काठमाडौं": ("kaa", "ttha", "maa", "ddaum"),
        "北京": ("bei", "jing"),
    }


def test_the_input_that_trips_uroman_is_romanized():
    assert romanizer.text("四川 百分之几", "zho") == "sichuan baifenzhiji"
    assert romanizer.text("гӏала", "che") == "g'ala"
    assert romanizer.text(unicodedata.normalize("NFD", "Ọ̀ṣun"), "yor") == "Osun"
    assert romanizer.text("::lcode ukr мир", "") == "::lcode ukr mir"
    digits = "१" * 5000
    assert len(romanizer.sounds([digits], "nep")[digits]) == len(letters(digits))


def test_one_child_serves_every_call_and_is_restarted_when_it_dies():
    own = Romanizer()
    assert own.text("мир", "rus") == "mir"
    first = own.process
    assert (own.text("дом", "rus"), own.process) == ("dom", first)
    first.kill()
    assert own.text("кот", "rus") == "kot"
    assert own.process is not first
    own.close()
