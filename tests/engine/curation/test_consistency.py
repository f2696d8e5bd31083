from edl_core.curation.consistency import differences
from edl_core.tagging.priming import parse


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
