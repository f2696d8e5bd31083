"""The counts of the team's progress."""

from annotator.services import assigning, layers, tallies
from tests import made_up
from tests.app.steps import add_text, mark, upload_documents


def test_gold_and_what_is_set_aside_are_not_to_be_annotated_unless_somebody_has_them(project, asha):
    _, unwanted, finished = (add_text(project, text) for text in ("Moja.", "Mbili.", "Tatu."))
    upload_documents(project, made_up.documents(2), use="gold")
    assert tallies.to_annotate(project) == 3

    mark(asha, finished)
    layers.finish("asha", finished)
    assigning.act(project, [unwanted.pk, finished.pk], "aside")
    assert tallies.to_annotate(project) == 2
