import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from edl_core.text import letters, segment
from edl_core.text.segment import MAX_SENTENCE_TOKENS
from tests.engine.documents import tokens_of
from tests.engine.strategies import awkward_text

any_text = awkward_text | st.text(max_size=40)


def words_by_sentence(text):
    sentences = []
    for sentence in segment(text):
        sentences.append([text[start:end] for start, end in sentence.tokens])
    return sentences


def is_invisible(character):
    return character.isspace() or unicodedata.category(character) in ("Cf", "Cc")


@given(any_text)
def test_tokens_are_in_order_and_none_is_empty(text):
    tokens = tokens_of(segment(text))
    assert all(token.start < token.end for token in tokens)
    assert all(token.end <= following.start for token, following in pairwise(tokens))


@given(any_text)
def test_tokens_miss_nothing_visible(text):
    covered = set()
    for token in tokens_of(segment(text)):
        covered.update(range(token.start, token.end))
    for offset, character in enumerate(text):
        assert offset in covered or is_invisible(character)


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
def test_sentences_and_words_are_found_in_many_scripts(text, expected):
    assert words_by_sentence(text) == expected


def test_text_with_no_sentence_end_is_cut_into_pieces():
    sentences = words_by_sentence("neno " * (MAX_SENTENCE_TOKENS + 5))
    assert [len(words) for words in sentences] == [MAX_SENTENCE_TOKENS, 5]


def test_a_letter_keeps_its_marks():
    assert letters("क्षेत्र") == ["क्षे", "त्र"]
    assert len(letters(unicodedata.normalize("NFD", "Ọ̀ṣun"))) == 4
