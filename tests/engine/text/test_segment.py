import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from edl_core.errors import EdlError
from edl_core.text import Mention, SpanIndex, exact_key, language_code, letters, loose_key, phrase_key, segment
from edl_core.text.segment import MAX_SENTENCE_TOKENS

PIECES = [
    "Ali",
    "😀",
    "👩‍👩‍👧",
    "क्षेत्र",
    "Ọ̀ṣun",
    "علي",
    "北京",
    "ภาษา",
    " ",
    "  ",
    "\r\n",
    "\n",
    ".",
    "።",
    "\u0301",
    "\u200f",
    '"',
]
awkward_text = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


def sentences(text):
    return [[text[start:end] for start, end in sentence.tokens] for sentence in segment(text)]


@given(awkward_text | st.text(max_size=40))
def test_tokens_are_in_order_and_miss_nothing_visible(text):
    tokens = [token for sentence in segment(text) for token in sentence.tokens]
    assert all(start < end for start, end in tokens)
    assert all(a.end <= b.start for a, b in pairwise(tokens))
    covered = {i for start, end in tokens for i in range(start, end)}
    for i, character in enumerate(text):
        assert i in covered or character.isspace() or unicodedata.category(character) in ("Cf", "Cc")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("😀 Ali", [["😀", "Ali"]]),
        ("a\r\nAli", [["a"], ["Ali"]]),
        ("Dkt. Ali ana ng'ombe. Sawa?", [["Dkt", ".", "Ali", "ana", "ng'ombe", "."], ["Sawa", "?"]]),
        ("डा. राम आए। गए | हो", [["डा", ".", "राम", "आए", "।"], ["गए", "|"], ["हो"]]),
        ("ሰላም ነው፡፡ ስም:: ነው", [["ሰላም", "ነው", "፡፡"], ["ስም", "::"], ["ነው"]]),
        ('Alisema "ndio." Basi', [["Alisema", '"', "ndio", ".", '"'], ["Basi"]]),
        ("北京上海。好", [["北京", "上海", "。"], ["好"]]),
        ("ภาษาไทยง่าย", [["ภาษา", "ไทย", "ง่าย"]]),
    ],
)
def test_sentences_and_words_in_many_scripts(text, expected):
    assert sentences(text) == expected


def test_text_with_no_sentence_end_is_cut_into_pieces():
    assert [len(s) for s in sentences("neno " * (MAX_SENTENCE_TOKENS + 5))] == [MAX_SENTENCE_TOKENS, 5]


def test_a_letter_keeps_its_marks():
    assert letters("क्षेत्र") == ["क्षे", "त्र"]
    assert len(letters(unicodedata.normalize("NFD", "Ọ̀ṣun"))) == 4


def test_keys_ignore_case_normal_form_and_keyboard_but_not_vowel_signs():
    assert exact_key(unicodedata.normalize("NFD", "Ọ̀ṢUN")) == exact_key("ọ̀ṣun") != exact_key("osun")
    assert loose_key("Ọ̀ṣun") == "osun"
    assert loose_key("Г1ала") == loose_key("гӏала")
    assert loose_key("कि") != loose_key("का")
    assert phrase_key("Abu  Ali,") == phrase_key("abu ali") == "abu ali"


def test_languages_go_by_any_code_or_name():
    assert {language_code(given) for given in ("nep", "ne", "Nepali", " NE-np ")} == {"nep"}
    with pytest.raises(EdlError, match="not a known language"):
        language_code("Elvish")


spans = st.tuples(st.integers(0, 300), st.integers(1, 150)).map(lambda drawn: (drawn[0], sum(drawn)))


@given(st.lists(spans, max_size=12), spans, spans)
def test_an_index_of_spans_answers_as_a_list_would(held, removed, asked):
    mentions = [Mention(start, end, "PER") for start, end in held]
    index = SpanIndex(mentions)
    index.remove_overlapping(*removed)
    left = [mention for mention in mentions if not mention.overlaps(*removed)]
    assert list(index) == left
    assert index.overlapping(*asked) == [mention for mention in left if mention.overlaps(*asked)]
