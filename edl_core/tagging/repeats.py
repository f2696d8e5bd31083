"""Repeats of a name in a document tend to agree."""

from collections.abc import Sequence

import torch
from torch import Tensor

from edl_core.tagging.examples import Example
from edl_core.text import loose_key


def agree(scores: list[Tensor], documents: Sequence[Sequence[Example]], share: float) -> list[Tensor]:
    """Move each word's preference among the labels toward the mean of its repeats in the document."""
    numbers: dict[tuple[int, str, bool], int] = {}
    keys = (
        (d, loose_key(w), w[0].isupper()) for d, document in enumerate(documents) for e in document for w in e.words
    )
    joined = torch.cat(scores)
    group = torch.tensor([numbers.setdefault(key, len(numbers)) for key in keys], device=joined.device)
    # B and I move together: a surname starts a name in one place and continues one in another.
    own = (
        torch.cat([joined[:, :1], torch.logaddexp(joined[:, 1::2], joined[:, 2::2])], dim=1)
        .log_softmax(1)
        .clamp(min=-8)
    )
    mean = own.new_zeros(len(numbers), own.shape[1]).index_add(0, group, own) / torch.bincount(group)[:, None]
    shift = share * (mean[group] - own)
    joined = joined + torch.cat([shift[:, :1], shift[:, 1:].repeat_interleave(2, dim=1)], dim=1)
    return list(joined.split([len(sentence) for sentence in scores]))
