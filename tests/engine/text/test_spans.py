from hypothesis import given
from hypothesis import strategies as st

from edl_core.text import Document, Mention, SpanIndex
from tests.engine.strategies import spans


@given(held=st.lists(spans(shortest=1), max_size=12), removed=spans(shortest=1), asked=spans(shortest=1))
def test_an_index_of_spans_answers_as_a_list_would(held, removed, asked):
    mentions = [Mention(start, end, "PER") for start, end in held]
    index = SpanIndex(mentions)
    index.remove_overlapping(*removed)
    remaining = [mention for mention in mentions if not mention.overlaps(*removed)]
    assert list(index) == remaining
    assert index.overlapping(*asked) == [mention for mention in remaining if mention.overlaps(*asked)]


@given(reviewed=st.lists(spans(shortest=0), max_size=8), span=spans(shortest=0))
def test_a_span_is_reviewed_if_one_stretch_holds_it(reviewed, span):
    start, end = span
    is_held = any(stretch_start <= start and end <= stretch_end for stretch_start, stretch_end in reviewed)
    assert Document("d", "", reviewed=tuple(reviewed)).is_reviewed(start, end) == is_held
