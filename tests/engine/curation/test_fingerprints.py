from edl_core.curation.fingerprints import count_reviewed, of_reviewed, without_sentences
from edl_core.text import Document, Mention, segmented

LONG_SENTENCE = "Jana waziri alifungua soko jipya la samaki karibu na bandari kuu ya zamani mjini Dodoma"


def document(text, *mentions):
    return segmented(Document("d", text, "swa", mentions=mentions, annotated=True))


def is_copy(first, second):
    return bool(of_reviewed([document(first)]) & of_reviewed([document(second)]))


def test_a_copy_is_known_whatever_its_case_accents_spacing_and_punctuation():
    assert is_copy("Amina yuko Dódóma.", "amina , yuko dodoma !")
    assert is_copy("总统今天访问北京", "总 统 今 天 访 问 北 京")


def test_a_short_sentence_with_another_word_is_no_copy():
    assert not is_copy("Amina yuko Dodoma.", "Amina yuko Arusha.")


def test_sentences_of_only_punctuation_are_not_copies_of_each_other():
    assert not is_copy("...", "!!!")


def test_a_long_sentence_is_known_when_it_is_edited_or_joined_to_another():
    assert is_copy(LONG_SENTENCE, LONG_SENTENCE.replace("Jana", "Leo"))
    assert is_copy(LONG_SENTENCE, f"{LONG_SENTENCE} na watu wengi walikuja")


def test_a_withheld_sentence_takes_along_one_that_its_name_runs_into():
    juma = Mention(0, 4, "PER")
    bank_on_two_lines = Mention(14, 25, "ORG")
    asha = Mention(32, 36, "PER")
    whole = document("Juma yupo\nkwa Benki\nKuuuu sasa\n Asha yupo", juma, bank_on_two_lines, asha)
    remainder = without_sentences(whole, of_reviewed([document("Kuuuu sasa")]))
    assert count_reviewed(remainder) == 2
    assert remainder.mentions == (juma, asha)
    assert not remainder.is_reviewed(10, 19)  # "kwa Benki"
