"""No text stops reading, tagging or linking."""

from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from edl_core.formats import Entry
from edl_core.kb import Entity
from edl_core.linking import Clusters, Linker, name_of
from edl_core.pipeline.link import link, link_all
from edl_core.pipeline.link_fixes import correct_by_links
from edl_core.pipeline.stems import without_affixes
from edl_core.pipeline.suggest import suggest
from edl_core.reading import Glossary, Note, Reader, build_glossary
from edl_core.reading.notes import NOTE_KINDS
from edl_core.reading.search import meanings_of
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
    is_word_or_number,
    letters,
    phrase_key,
    segmented,
)
from tests.engine.knowledge_bases import kb_of

AWKWARD = [
    *"ـﹰﹱﷺͺʼㅤӀßİǅ½²四〇々ー،።।.,:|'-_<\"*^\0\t\n",
    *"\u200b\u200c\u200d\u202e\ufeff\ufe0f\u0301\u064e\u093c\u094d",
    *["الوزير", "पोखरा", "मा", "Nairobi", "Juma", "UN", "Москва", "特朗普", "กรุงเทพ", "2020", "👩‍👩‍👧", "wa"],
]
fragments = st.sampled_from(AWKWARD) | st.text(max_size=3)
words = st.lists(fragments, min_size=1, max_size=3).map("".join)
texts = st.lists(words, min_size=1, max_size=8).map(" ".join).filter(bool)
languages = st.sampled_from(["ara", "eng", "nep", "zho", "rus", "tur"])
noted_words = st.lists(st.tuples(st.sampled_from(list(NOTE_KINDS)), words), max_size=3)
# Where a mention starts, its length, its type and its mention type.
mention_sketches = st.tuples(
    st.integers(0, 30), st.integers(1, 12), st.sampled_from(DEFAULT_TYPES), st.sampled_from(["NAM", "NOM"])
)
WITH_A_TATWEEL = "قال ـ الوزير"
HALF_THE_EXAMPLES = settings(max_examples=settings.default.max_examples // 2)


def split_at_spaces(document):
    """As a CoNLL file gives it: any run of characters may be a token."""
    tokens = []
    start = 0
    for word in document.text.split(" "):
        if word.strip():
            tokens.append(Token(start, start + len(word)))
        start += len(word) + 1
    if not tokens:
        return document
    return replace(document, sentences=(Sentence(tuple(tokens)),))


tokenizers = st.sampled_from([segmented, split_at_spaces])


@pytest.fixture(scope="module")
def small_kb(tmp_path_factory):
    entities = [
        Entity("nairobi", "Nairobi", "GPE", "capital of Kenya", popularity=90),
        Entity("un", "United Nations", "ORG", popularity=80),
        Entity("juma", "Juma Bakari", "PER", popularity=5),
    ]
    return kb_of(entities, tmp_path_factory.mktemp("kb"))


@pytest.fixture(scope="module")
def reader_of(small_kb, tmp_path_factory):
    """Studies a document. Each word of the lexicon means "minister", and each note is a kind and a word."""
    path = tmp_path_factory.mktemp("glossary") / "glossary"

    def make(document, lexicon=(), notes=()):
        entries = [Entry(word, "minister", "PER") for word in lexicon]
        build_glossary([document], lambda lang: entries, small_kb, path)
        team_notes = [Note(kind, phrase_key(word), "PER") for kind, word in notes if phrase_key(word)]
        return Reader(document.lang, Glossary(path), team_notes)

    return make


@pytest.fixture(scope="module")
def untrained_tagger():
    return Tagger(PRESETS["light"], list(DEFAULT_TYPES))


def glosses_of(word):
    return [gloss.text for gloss in word.glosses]


def test_a_lone_tatweel_has_no_gloss_and_does_not_hide_its_neighbours(reader_of):
    document = segmented(Document("d", WITH_A_TATWEEL, "ara"))
    ((_, tatweel, minister),) = reader_of(document, lexicon=["الوزير"]).sentences(document)
    assert glosses_of(tatweel) == []
    assert glosses_of(minister) == ["minister"]


def assert_its_stem_and_sounds_fit_its_letters(word):
    first, last = word.letter_range(word.split)
    assert 0 <= first <= last <= len(word.sounds)
    assert len(word.sounds) == len(letters(word.text))


def assert_search_finds_it(word, reader):
    _, sentence_count = reader.glossary.sentences_with([meanings_of(word.text, reader)], 1)
    assert sentence_count or not is_word_or_number(word.key)


@given(text=texts, lang=languages, tokenize=tokenizers, lexicon=st.lists(words, max_size=3), notes=noted_words)
@example(text=WITH_A_TATWEEL, lang="ara", tokenize=segmented, lexicon=[], notes=[])
@example(text="жж", lang="rus", tokenize=segmented, lexicon=[], notes=[])
def test_any_text_is_read(reader_of, text, lang, tokenize, lexicon, notes):
    document = tokenize(Document("d", text, lang))
    reader = reader_of(document, lexicon, notes)
    read_sentences = reader.sentences(document)
    all_phrases = reader.phrases(read_sentences)
    for sentence, read_words, phrases in zip(document.sentences, read_sentences, all_phrases, strict=True):
        assert [word.text for word in read_words] == document.words(sentence)
        assert all(0 <= phrase.first < phrase.last <= len(read_words) for phrase in phrases)
        for word in read_words:
            assert_its_stem_and_sounds_fit_its_letters(word)
            assert_search_finds_it(word, reader)


@given(text=texts, lang=languages, tokenize=tokenizers, names=st.lists(words, max_size=3), notes=noted_words)
@example(text=WITH_A_TATWEEL, lang="ara", tokenize=segmented, names=["ـ"], notes=[])
@HALF_THE_EXAMPLES
def test_any_text_is_tagged(reader_of, small_kb, untrained_tagger, text, lang, tokenize, names, notes):
    document = tokenize(Document("d", text, lang, translation="Said Juma of Nairobi"))
    reader = reader_of(document, names, notes)
    known_names = KnownNames(NameVerdict(phrase_key(name), "PER", "other") for name in names)
    for tagger in (None, untrained_tagger):
        suggestions = suggest(document, Rules(reader, small_kb, known_names, DEFAULT_TYPES), tagger)
        tagged = replace(document, mentions=tuple(suggestions.names))
        tagged = correct_by_links(tagged, reader, Linker(small_kb), DEFAULT_TYPES)
        tagged = without_affixes(tagged, reader)
        for mention in [*tagged.mentions, *suggestions.hints]:
            assert 0 <= mention.start < mention.end <= len(text)


@given(text=texts, lang=languages, sketches=st.lists(mention_sketches, min_size=1, max_size=4), english=words)
@example(text=WITH_A_TATWEEL, lang="ara", sketches=[(4, 1, "PER", "NAM"), (0, 12, "ORG", "NAM")], english="ـ")
@HALF_THE_EXAMPLES
def test_any_span_is_linked(reader_of, small_kb, text, lang, sketches, english):
    mentions = []
    for offset, length, entity_type, mention_type in sketches:
        start = offset % len(text)
        end = min(start + length, len(text))
        mentions.append(Mention(start, end, entity_type, mention_type, translation=english))
    document = segmented(Document("d", text, lang, mentions=tuple(mentions)))
    reader = reader_of(document)
    linker = Linker(small_kb)

    (decided,) = link_all([document], {lang: reader}, linker)
    assert all(mention.kb_id for mention in decided.mentions)
    assert len(link(document, reader, linker, Clusters(), {}).mentions) == len(mentions)
    assert {entity.id for entity in linker.search(name_of(text, "", reader))} <= {"nairobi", "un", "juma"}
