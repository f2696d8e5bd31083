"""The engine's names begin and end with something that is spelled."""

from dataclasses import replace

from edl_core.pipeline.stems import without_silent_edges
from edl_core.text import Document, Mention, segmented

TEXT = "زار ـ باريس ـ أمس"


def trimmed(*mentions):
    document = replace(segmented(Document(id="1", text=TEXT, lang="ara")), mentions=mentions)
    return [TEXT[mention.start : mention.end] for mention in without_silent_edges(document).mentions]


def test_a_lone_tatweel_is_no_part_of_a_suggestion():
    assert trimmed(Mention(4, 13, "GPE", origin="model")) == ["باريس"]
    assert trimmed(Mention(4, 5, "GPE", origin="model")) == []


def test_a_name_from_a_file_keeps_its_edges():
    assert trimmed(Mention(4, 13, "GPE", origin="imported")) == ["ـ باريس ـ"]
