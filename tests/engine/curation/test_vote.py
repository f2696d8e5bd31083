from dataclasses import replace

import pytest

from edl_core.curation.vote import vote
from tests.engine.curation.layers import ABU_ALI, ALI, ali_linked_to, layer

ACCEPTED_ALI = replace(ALI, origin="suggested")
REJECTS_ALI = layer(rejected=[ALI])
NOT_REVIEWED = layer(reviewed=())
TIED = None

VOTES = {
    "a name beats one silence": ([layer(ALI), layer()], [ALI]),
    "an accepted suggestion beats one silence": ([layer(ACCEPTED_ALI), layer()], [ACCEPTED_ALI]),
    "a rejection beats an accepted suggestion": ([layer(ACCEPTED_ALI), REJECTS_ALI], []),
    "a rejection ties with a name": ([layer(ALI), REJECTS_ALI], TIED),
    "two spans tie": ([layer(ALI), layer(ABU_ALI)], TIED),
    "a corrected span beats the suggested one": ([layer(ACCEPTED_ALI), layer(ABU_ALI, rejected=[ALI])], [ABU_ALI]),
    "two types tie": ([layer(ALI), layer(replace(ALI, type="ORG"))], TIED),
    "two silences beat a name": ([layer(ALI), layer(), layer()], []),
    "two names beat a rejection": ([layer(ALI), layer(ALI), REJECTS_ALI], [ALI]),
    "the span of the majority wins": ([layer(ALI), layer(ABU_ALI), layer(ABU_ALI)], [ABU_ALI]),
    "those who have not reviewed do not vote": ([layer(ALI), NOT_REVIEWED, NOT_REVIEWED], [ALI]),
    "a name around an agreed one beats one silence": ([layer(ALI, ABU_ALI), layer(ALI)], [ALI, ABU_ALI]),
}


def vote_on_first_sentence(*layers):
    signed = [replace(document, annotator=str(number)) for number, document in enumerate(layers)]
    return vote(signed)[0]


@pytest.mark.parametrize(("layers", "expected"), VOTES.values(), ids=VOTES)
def test_the_vote_is_the_same_in_either_order_of_the_layers(layers, expected):
    assert vote_on_first_sentence(*layers).mentions == expected
    assert vote_on_first_sentence(*reversed(layers)).mentions == expected


def test_a_tied_link_is_a_dispute_and_is_left_undecided():
    (dispute,) = vote_on_first_sentence(layer(ali_linked_to("Q1")), layer(ali_linked_to("Q2"))).disputes
    assert dispute.about == "link"
    assert dispute.winner == [ALI]
    assert not dispute.is_decided


def test_an_undecided_link_does_not_dispute_a_decided_one():
    outcome = vote_on_first_sentence(layer(ALI), layer(ali_linked_to("Q1")))
    assert outcome.agreed[0].kb_id == "Q1"


def test_two_nil_clusters_are_no_dispute():
    outcome = vote_on_first_sentence(layer(ali_linked_to("NIL1")), layer(ali_linked_to("NIL2")))
    assert outcome.agreed[0].kb_id == "NIL1"
