"""Several annotators' layers on one short text."""

from dataclasses import replace

from edl_core.text import Document, Mention, segmented

_DOCUMENT = segmented(Document("d", "Abu Ali yuko.\nSawa.", annotated=True))
FIRST_SENTENCE = (0, 13)
SECOND_SENTENCE = (14, 19)
ALI = Mention(4, 7, "PER")
ABU_ALI = Mention(0, 7, "PER")


def layer(*mentions, rejected=(), reviewed=None):
    """`rejected` has the mentions whose spans this annotator says are not names."""
    rejected_spans = tuple(mention.span for mention in rejected)
    return replace(_DOCUMENT, mentions=mentions, rejected=rejected_spans, reviewed=reviewed)


def ali_linked_to(link):
    return replace(ALI, kb_id=link)
