import unicodedata
from pathlib import Path

import pytest

import annotator
from edl_core.formats import Entry, Source, read_documents, read_lexicon
from edl_core.pipeline.corpus import Corpus
from edl_core.reading import Note, Reader
from edl_core.reading.search import meanings_of
from edl_core.text import Document

SAMPLE = Path(annotator.__file__).parent / "sample"


@pytest.fixture(scope="module")
def nepali():
    documents = read_documents(Source.open(SAMPLE / "model-written-news.jsonl"))
    return Corpus(documents, "nep", list(read_lexicon(Source.open(SAMPLE / "model-written-lexicon.tsv")))).readers[
        "nep"
    ]


def best(reader, form):
    glosses = reader.words([form])[form].glosses
    return (glosses[0].text, glosses[0].kind) if glosses else None


def reader_of(text, lang, *entries):
    return Corpus([Document("d", text)], lang, [Entry(*entry) for entry in entries]).readers[lang]


def test_the_lexicon_is_found_whatever_the_case_form_or_tones_and_the_closest_spelling_wins():
    decomposed = unicodedata.normalize("NFD", "ỌKỌ̀")
    reader = reader_of(f"{decomposed} ọkọ ile", "yor", ("ọkọ", "husband"), ("ọkọ̀", "vehicle"), ("ilé", "house"))
    assert [best(reader, form)[0] for form in (decomposed, "ọkọ", "ile")] == ["vehicle", "husband", "house"]


def test_an_entry_that_repeats_its_word_does_not_count():
    assert best(reader_of("iwe", "swa", ("iwe", "Iwe")), "iwe") is None


def test_inflected_words_are_read_through_learned_affixes(nepali):
    assert best(nepali, "विद्यालयमा") == ("school + in", "inflected")
    assert best(nepali, "काठमाडौंमा") == ("Kathmandu + in", "sound")
    word = nepali.words(["विद्यालयमा"])["विद्यालयमा"]
    assert word.roman_of(word.split) == "vidyaalaya"


def test_prefixes_are_learned_too():
    stems = {"shamba": "farm", "barabara": "road", "kijiji": "village", "daraja": "bridge"}
    entries = [
        *stems.items(),
        ("kwashamba", "to the farm"),
        ("kwabarabara", "to the road"),
        ("kwakijiji", "to village"),
    ]
    assert best(reader_of("kwadaraja", "swa", *entries), "kwadaraja") == ("to + bridge", "inflected")


def test_names_and_loanwords_are_heard_but_a_name_in_latin_letters_is_left_alone():
    reader = reader_of("कम्प्युटर क्यालिफोर्निया Johnson", "nep")
    assert best(reader, "कम्प्युटर") == ("computer", "sound")
    assert best(reader, "क्यालिफोर्निया")[0].lower() == "california"
    assert best(reader, "Johnson") is None


def test_an_unknown_word_borrows_from_words_used_like_it():
    lines = [f"{start} {noun} {end}" for noun in ("maji", "uwa") for start, end in (("ku", "sa"), ("po", "ti"))] * 2
    assert best(reader_of("\n".join([*lines, "ba mbwa do"] * 2), "swa", ("maji", "water"), ("mbwa", "dog")), "uwa") == (
        "water",
        "related",
    )


def test_a_phrase_is_glossed_even_when_inflected(nepali):
    words = list(nepali.words(["विश्व", "बैंकले"]).values())
    assert [(p.first, p.last, p.gloss.text) for p in nepali.phrases([words])[0]] == [(0, 2, "World Bank")]


def test_the_teams_notes_show_on_every_form_without_a_new_study(nepali):
    notes = [Note("name", "तामाङ", "Tamang", "asha"), Note("suffix", "ले", "(subject)"), Note("before", "मन्त्री", "PER")]
    reader = Reader("nep", nepali.glossary, notes)
    assert reader.words(["तामाङले"])["तामाङले"].glosses[0] == ("Tamang + (subject)", "team", "asha")
    assert reader.designator(reader.words(["मन्त्रीले"])["मन्त्रीले"]).value == "PER"


@pytest.mark.parametrize("typed", ["विद्यालय", "vidyalay", "School"])
def test_a_word_is_searched_by_script_sound_or_english_with_its_inflections(nepali, typed):
    assert {("विद्यालय",), ("विद्यालयमा",)} <= meanings_of(typed, nepali)
