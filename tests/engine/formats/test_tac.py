"""TAC's table of mentions, and the forum posts that it points into."""

from dataclasses import replace

from edl_core.pipeline.corpus import Corpus
from edl_core.pipeline.tag import tag_corpus
from tests.engine.documents import annotated, names_in
from tests.engine.files import notes_on_writing, read_together, text_of
from tests.engine.formats.samples import FORUM

WITH_A_SKIPPED_SENTENCE = annotated(
    "Ali na Ali\nsawa", (0, 3, "PER"), (7, 10, "PER"), reviewed=((0, 10),), skipped=((11, 15),)
)
WITH_AN_UNREVIEWED_SENTENCE = replace(WITH_A_SKIPPED_SENTENCE, id="e", skipped=())
FORUM_NAMES = [("Zuberi", "PER", "NAM"), ("Dodoma", "GPE", "NAM")]


def forum_with_its_table():
    start = FORUM.index("Dodoma")
    row = f"run\tm\tDodoma\tf1:{start}-{start + 5}\tQ1\tGPE\tNAM\t1"
    (document,), _ = read_together({"f1.xml": FORUM, "f.tab": row})
    return document


def test_the_table_has_inclusive_ends_and_only_documents_with_nothing_unreviewed():
    table = text_of("tac", WITH_A_SKIPPED_SENTENCE, WITH_AN_UNREVIEWED_SENTENCE)
    assert [line.split("\t")[2:] for line in table.splitlines()] == [
        ["Ali", "d:0-2", "NIL00001", "PER", "NAM", "1.0"],
        ["Ali", "d:7-9", "NIL00002", "PER", "NAM", "1.0"],
    ]


def test_the_writer_says_what_it_made_up_and_what_it_left_out():
    assert notes_on_writing("tac", WITH_A_SKIPPED_SENTENCE, WITH_AN_UNREVIEWED_SENTENCE) == [
        "Undecided links written as NILs of their own: 2.",
        "Documents left out because they have unreviewed sentences: 1.",
        "Skipped, not annotated: d [11, 15]",
    ]


def test_a_forums_markup_and_quoted_posts_are_hidden():
    document = forum_with_its_table()
    assert [document.words(sentence) for sentence in document.sentences] == [
        ["Zuberi"],
        ["Niko", "Dodoma", "&amp;", "sawa", "."],
    ]


def test_a_forums_offsets_count_the_markup_and_its_authors_are_people():
    assert names_in([forum_with_its_table()]) == FORUM_NAMES


def test_tagging_a_forum_finds_its_authors_and_nothing_in_quoted_posts(kb):
    corpus = Corpus([forum_with_its_table()], "swa")
    assert names_in(tag_corpus(corpus, None, ["PER", "GPE"])) == FORUM_NAMES
