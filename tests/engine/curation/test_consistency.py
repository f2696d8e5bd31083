from dataclasses import replace

from edl_core.curation.consistency import differences
from edl_core.tagging.primer_text import parse
from edl_core.text import Document, Mention, segmented


def test_a_name_that_is_not_treated_as_usual_is_pointed_out():
    texts = {
        "usual": "[Dar Salaam|GPE] na [Ali|PER]",
        "usual again": "[Dar Salaam|GPE]",
        "missed": "leo Dar Salaam na ali",
        "mistyped": "[Dar Salaam|ORG]",
    }
    corpus = [parse(name, text, "swa") for name, text in texts.items()]
    found = differences(lambda: corpus, limit=10)
    assert sorted((difference.document, difference.kind, difference.proposed.type) for difference in found) == [
        ("missed", "untagged", "GPE"),
        ("mistyped", "type", "GPE"),
    ]


def test_a_name_first_tagged_during_the_check_does_not_stop_it():
    """People go on annotating between the two readings that the check makes of a corpus."""
    text = "Ali came.\nAli Juma left.\nAli Juma slept."
    before = segmented(Document(id="a", text=text, mentions=(Mention(0, 3, "PER"),), annotated=True))
    after = replace(before, mentions=(*before.mentions, Mention(10, 18, "PER")))
    readings = iter([[before], [after]])

    found = differences(lambda: next(readings), limit=10)

    assert [(difference.kind, difference.span) for difference in found] == [("untagged", (25, 28))]
