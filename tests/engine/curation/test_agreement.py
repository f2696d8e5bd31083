from edl_core.curation.agreement import ALL, LINKS, agreement, compare
from edl_core.text import Mention
from tests.engine.curation.layers import ALI, FIRST_SENTENCE, SECOND_SENTENCE, ali_linked_to, layer


def test_two_annotators_with_no_sentence_in_common_have_no_agreement():
    counts = compare(layer(ALI, reviewed=(FIRST_SENTENCE,)), layer(reviewed=(SECOND_SENTENCE,)))
    assert agreement(counts.get(ALL)) is None


def test_two_annotators_who_saw_no_name_have_no_agreement():
    nameless = layer(reviewed=(SECOND_SENTENCE,))
    assert agreement(compare(nameless, nameless)[ALL]) is None


def test_agreement_is_the_f1_of_spans_in_all_and_by_type():
    counts = compare(layer(ali_linked_to("Q1"), Mention(14, 18, "GPE")), layer(ali_linked_to("Q2")))
    assert agreement(counts[ALL]) == 2 / 3
    assert agreement(counts["PER"]) == 1
    assert agreement(counts["GPE"]) == 0


def test_agreement_on_links_is_the_share_that_are_the_same():
    first = layer(ali_linked_to("Q1"), Mention(14, 18, "GPE"))
    assert agreement(compare(first, layer(ali_linked_to("Q2")))[LINKS]) == 0
    assert agreement(compare(first, layer(ali_linked_to("Q1")))[LINKS]) == 1
