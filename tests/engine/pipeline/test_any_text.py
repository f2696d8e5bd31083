"""No text stops reading, tagging or linking."""

from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from edl_core.formats import Entry
from edl_core.kb import Entity, KnowledgeBase, build_kb
from edl_core.linking import Clusters, Linker, name_of
from edl_core.pipeline.link import link, link_all
from edl_core.pipeline.link_fixes import corrected
from edl_core.pipeline.stems import without_affixes
from edl_core.pipeline.suggest import suggest
from edl_core.reading import Glossary, Note, Reader, study
from edl_core.reading.notes import NOTE_KINDS
from edl_core.reading.search import meanings_of
from edl_core.romanize import romanizer
from edl_core.tagging.known_names import KnownNames, NameVerdict
from edl_core.tagging.rules import Rules
from edl_core.tagging.settings import PRESETS
from edl_core.tagging.tagger import Tagger
from edl_core.text import (
    DEFAULT_TYPES,
    Document,
    Mention,
    Sentence,
    Token,
    is_word,
    is_word_or_number,
    letters,
    loose_key,
    phrase_key,
    segmented,
)

AWKWARD = [
    *"ـﹰﹱﷺͺʼㅤӀßİǅ½²四〇々ー،።।.,:|'-_<\"*^\0\t\n",
    *"\u200b\u200c\u200d\u202e\ufeff\ufe0f\u0301\u064e\u093c\u094d",
    *["الوزير", "पोखरा", "मा", "Nairobi", "Juma", "UN", "Москва", "特朗普", "กรุงเทพ", "2020", "👩‍👩‍👧", "wa"],
]
fragments = st.sampled_from(AWKWARD) | st.text(max_size=3)
words = st.lists(fragments, min_size=1, max_size=3).map("".join)
texts = st.lists(words, min_size=1, max_size=8).map(" ".join).filter(bool)
languages = st.sampled_from(["ara", "eng", "nep", "zho", "rus", "tur"])
places = st.tuples(
    st.integers(0, 30), st.integers(1, 12), st.sampled_from(DEFAULT_TYPES), st.sampled_from(["NAM", "NOM"])
)


@pytest.fixture(scope="module")
def small_kb(tmp_path_factory):
    entities = [
        Entity("nairobi", "Nairobi", "GPE", "capital of Kenya", 90),
        Entity("un", "United Nations", "ORG", popularity=80),
        Entity("juma", "Juma Bakari", "PER", popularity=5),
    ]
    build_kb([entities], folder := tmp_path_factory.mktemp("kb"))
    return KnowledgeBase(folder)


@pytest.fixture(scope="module")
def read(small_kb, tmp_path_factory):
    path = tmp_path_factory.mktemp("glossary") / "glossary"

    def reader_of(document, lexicon=(), notes=()):
        entries = [Entry(word, "minister", "PER") for word in lexicon]
        study([document], lambda lang: entries, small_kb, path)
        keyed = [Note(kind, phrase_key(word), "PER") for kind, word in notes if phrase_key(word)]
        return Reader(document.lang, Glossary(path), keyed)

    return reader_of


@pytest.fixture(scope="module")
def untrained_tagger():
    return Tagger(PRESETS["light"], list(DEFAULT_TYPES))


def split_at_spaces(document):
    """As a CoNLL file gives it: any run of characters may be a token."""
    tokens, start = [], 0
    for word in document.text.split(" "):
        if word.strip():
            tokens.append(Token(start, start + len(word)))
        start += len(word) + 1
    return replace(document, sentences=(Sentence(tuple(tokens)),) if tokens else ())


tokenizers = st.sampled_from([segmented, split_at_spaces])
noted = st.lists(st.tuples(st.sampled_from(list(NOTE_KINDS)), words), max_size=3)


def test_a_lone_tatweel_is_read_as_a_dash(read):
    document = segmented(Document("d", "قال ـ الوزير", "ara"))
    (sentence,) = read(document, lexicon=["الوزير"]).sentences(document)
    assert [[gloss.text for gloss in word.glosses] for word in sentence[1:]] == [[], ["minister"]]
    assert phrase_key(document.text) == phrase_key("قال - الوزير")


def test_no_letter_of_a_word_has_a_blank_key():
    characters = map(chr, [*range(0x3000), *range(0xF900, 0x10000)])
    spelling = [character for character in characters if is_word(character) or is_word_or_number(character)]
    assert [character for character in spelling if not loose_key(character).strip()] == []


def test_a_letter_under_a_pile_of_marks_is_romanized():
    word = "ж" + "\u0301" * 100_000 + "ук"
    assert romanizer.sounds([word], "rus")[word][1:] == ("u", "k")


@given(texts, languages, tokenizers, st.lists(words, max_size=3), noted)
@example("قال ـ الوزير", "ara", segmented, [], [])
@example("жж", "rus", segmented, [], [])
def test_any_text_is_read(read, text, lang, tokenize, lexicon, notes):
    document = tokenize(Document("d", text, lang))
    reader = read(document, lexicon, notes)
    sentences = reader.sentences(document)
    assert [[word.text for word in sentence] for sentence in sentences] == list(map(document.words, document.sentences))
    for sentence, phrases in zip(sentences, reader.phrases(sentences), strict=True):
        assert all(0 <= phrase.first < phrase.last <= len(sentence) for phrase in phrases)
        for word in sentence:
            first, last = word.letter_range(word.split)
            assert 0 <= first <= last <= len(word.sounds) == len(letters(word.text))
            _, count = reader.glossary.sentences_with([meanings_of(word.text, reader)], 1)
            assert count or not is_word_or_number(word.key)


@given(texts, languages, tokenizers, st.lists(words, max_size=3), noted)
@example("قال ـ الوزير", "ara", segmented, ["ـ"], [])
@settings(max_examples=settings.default.max_examples // 2)
def test_any_text_is_tagged(read, small_kb, untrained_tagger, text, lang, tokenize, names, notes):
    document = tokenize(Document("d", text, lang, translation="Said Juma of Nairobi"))
    reader = read(document, names, notes)
    team = KnownNames(NameVerdict(phrase_key(name), "PER", "other") for name in names)
    for tagger in (None, untrained_tagger):
        found = suggest(document, Rules(reader, small_kb, team, DEFAULT_TYPES), tagger)
        tagged = corrected(replace(document, mentions=tuple(found.names)), reader, Linker(small_kb), DEFAULT_TYPES)
        mentions = [*without_affixes(tagged, reader).mentions, *found.hints]
        assert all(0 <= mention.start < mention.end <= len(text) for mention in mentions)


@given(texts, languages, st.lists(places, min_size=1, max_size=4), words)
@example("قال ـ الوزير", "ara", [(4, 1, "PER", "NAM"), (0, 12, "ORG", "NAM")], "ـ")
@settings(max_examples=settings.default.max_examples // 2)
def test_any_span_is_linked(read, small_kb, text, lang, spans, english):
    mentions = []
    for offset, length, type, mention_type in spans:
        start = offset % len(text)
        mentions.append(Mention(start, min(start + length, len(text)), type, mention_type, translation=english))
    document = segmented(Document("d", text, lang, mentions=tuple(mentions)))
    reader, linker = read(document), Linker(small_kb)
    (decided,) = link_all([document], {lang: reader}, linker)
    assert all(mention.kb_id for mention in decided.mentions)
    assert len(link(document, reader, linker, Clusters(), {}).mentions) == len(mentions)
    assert {entity.id for entity in linker.search(name_of(text, "", reader))} <= {"nairobi", "un", "juma"}
