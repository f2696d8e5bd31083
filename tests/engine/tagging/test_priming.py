from edl_core.progress import quiet
from edl_core.tagging.primer_text import primer
from edl_core.tagging.priming import day_zero_tagger
from edl_core.text import DEFAULT_TYPES
from tests.engine.documents import mentions_in
from tests.engine.taggers import nerc


def test_the_primer_has_names_of_every_default_type():
    assert {mention.type for mention in mentions_in(primer())} == set(DEFAULT_TYPES)


def test_the_day_zero_tagger_has_learned_the_primer(encoder):
    tagger = day_zero_tagger(encoder, DEFAULT_TYPES, quiet)
    assert nerc(tagger, list(primer())[:20]).fscore > 0.5
