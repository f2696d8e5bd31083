"""People go on annotating between the two readings that the consistency check makes of a corpus."""

from dataclasses import replace

from edl_core.curation.consistency import differences
from edl_core.text import Document, Mention, segmented


def test_a_name_first_tagged_during_the_check_does_not_stop_it():
    text = "Ali came.\nAli Juma left.\nAli Juma slept."
    before = segmented(Document(id="a", text=text, mentions=(Mention(0, 3, "PER"),), annotated=True))
    after = replace(before, mentions=(*before.mentions, Mention(10, 18, "PER")))
    readings = iter([[before], [after]])

    found = differences(lambda: next(readings), limit=10)

    assert [(difference.kind, difference.span) for difference in found] == [("untagged", (25, 28))]
