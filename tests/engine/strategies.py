"""What Hypothesis draws for the tests of several packages."""

from hypothesis import strategies as st

from tests.engine.documents import annotated

_WORDS = ["Ali", "😀", "👩‍👩‍👧", "क्षेत्र", "Ọ̀ṣun", "علي", "北京", "ภาษา"]
_SPACES = [" ", "  ", "\r\n", "\n"]
_MARKS = [".", "።", "\u0301", "\u200f", '"']

awkward_text = st.lists(st.sampled_from(_WORDS + _SPACES + _MARKS), max_size=25).map("".join)


@st.composite
def annotated_documents(draw):
    """Awkward text, with mentions that may start and end anywhere in it."""
    text = "x" + draw(awkward_text)
    edges = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted)
    mentions = []
    for start, end in draw(st.lists(edges, max_size=4)):
        entity_type = draw(st.sampled_from(["PER", "GPE"]))
        mention_type = draw(st.sampled_from(["NAM", "NOM"]))
        link = draw(st.sampled_from([None, "Q1", "NIL2"]))
        mentions.append((start, end, entity_type, mention_type, link))
    return annotated(text, *mentions, lang="swa")


@st.composite
def spans(draw, shortest):
    start = draw(st.integers(0, 300))
    length = draw(st.integers(shortest, 150))
    return start, start + length
