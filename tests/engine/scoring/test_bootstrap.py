from edl_core.scoring import Counts, clearly_worse

GOOD = Counts(9, 10, 10)
POOR = Counts(6, 10, 10)


def test_a_loss_on_every_document_is_clearly_worse():
    assert clearly_worse([POOR] * 10, [GOOD] * 10)


def test_as_many_gains_as_losses_are_not_clearly_worse():
    assert not clearly_worse([POOR, GOOD] * 5, [GOOD, POOR] * 5)
