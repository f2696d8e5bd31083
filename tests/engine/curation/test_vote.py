import random
from dataclasses import replace

import pytest

from edl_core.curation import duplicates
from edl_core.curation.agreement import ALL, LINKS, agreement, compare
from edl_core.curation.consistency import differences
from edl_core.curation.vote import vote
from edl_core.tagging.priming import parse
from edl_core.text import Document, Mention, segmented

TEXT = segmented(Document("d", "Abu Ali yuko.\nSawa."))
ALI, ABU_ALI = Mention(4, 7, "PER"), Mention(0, 7, "PER")
ACCEPTED = replace(ALI, origin="suggested")


def layer(*said, **fields):
    """Each thing said is a mention, or the span of a rejection."""
    mentions, rejected = (tuple(own for own in said if isinstance(own, kind)) for kind in (Mention, tuple))
    return replace(TEXT, annotated=True, mentions=mentions, rejected=rejected, **fields)


def voted(*layers):
    return vote([replace(own, annotator=str(i)) for i, own in enumerate(layers)])[0]


@pytest.mark.parametrize(
    ("layers", "expected"),
    [
        ([layer(ALI), layer()], [ALI]),
        ([layer(ACCEPTED), layer()], [ACCEPTED]),
        ([layer(ACCEPTED), layer(ALI.span)], []),
        ([layer(ALI), layer(ALI.span)], None),
        ([layer(ALI), layer(ABU_ALI)], None),
        ([layer(ACCEPTED), layer(ABU_ALI, ALI.span)], [ABU_ALI]),
        ([layer(ALI), layer(replace(ALI, type="ORG"))], None),
        ([layer(ALI), layer(), layer()], []),
        ([layer(ALI), layer(ALI), layer(ALI.span)], [ALI]),
        ([layer(ALI), layer(ABU_ALI), layer(ABU_ALI)], [ABU_ALI]),
        ([layer(ALI), layer(reviewed=()), layer(reviewed=())], [ALI]),
        ([layer(ALI, ABU_ALI), layer(ALI)], [ALI, ABU_ALI]),
    ],
)
def test_the_vote(layers, expected):
    assert voted(*layers).mentions == voted(*layers[::-1]).mentions == expected


def test_a_tied_link_is_left_undecided_and_an_undecided_one_is_no_dispute():
    q1, q2, nil1, nil2 = (layer(replace(ALI, kb_id=link)) for link in ("Q1", "Q2", "NIL1", "NIL2"))
    (dispute,) = voted(q1, q2).disputes
    assert (dispute.about, dispute.winner, dispute.is_decided) == ("link", [ALI], False)
    assert [voted(*pair).agreed[0].kb_id for pair in [(layer(ALI), q1), (nil1, nil2)]] == ["Q1", "NIL1"]


def test_two_annotators_with_no_sentence_in_common_have_no_agreement():
    first, second = layer(ALI, reviewed=((0, 13),)), layer(reviewed=((14, 19),))
    assert agreement(compare(first, second).get(ALL)) is None
    assert agreement(compare(second, second)[ALL]) is None  # nor have two who saw no name


def test_agreement_is_span_f1_by_type_and_the_share_of_links():
    counts = compare(layer(replace(ALI, kb_id="Q1"), Mention(14, 18, "GPE")), layer(replace(ALI, kb_id="Q2")))
    assert [agreement(counts[name]) for name in (ALL, "PER", "GPE", LINKS)] == [2 / 3, 1, 0, 0]


def test_near_duplicates_are_found_and_strangers_are_not():
    rng = random.Random(0)
    texts = [[f"w{rng.randrange(300)}" for _ in range(200)] for _ in range(50)]
    texts += [["breaking", *texts[7][:100], "news", *texts[7][103:]], ["short"]]
    assert duplicates.originals(list(map(duplicates.signature, texts))) == {50: 7}


def test_differences_from_a_names_usual_treatment():
    lines = ["[Dar Salaam|GPE] na [Ali|PER]", "[Dar Salaam|GPE]", "leo Dar Salaam na ali", "[Dar Salaam|ORG]"]
    corpus = [parse(str(i), line, "swa") for i, line in enumerate(lines)]
    found = differences(lambda: corpus, 10)
    assert sorted((own.document, own.kind, own.proposed.type) for own in found) == [
        ("2", "untagged", "GPE"),
        ("3", "type", "GPE"),
    ]
