"""Numbers the BIO tags. O is 0; each label's B is odd, and its I is the even number after it."""

from collections.abc import Sequence
from typing import Any

OUTSIDE = 0
NAME_TAGS = slice(1, None)
BEGIN_TAGS = slice(1, None, 2)
INSIDE_TAGS = slice(2, None, 2)
"""These slices pick tags out along the axis of an array that has one entry for each tag."""

OUTER_LEVEL = 0
INNER_LEVEL = 1
"""A word has a tag at each level: one for the outermost name, and one for a name that is nested in it."""


def tag_names(labels: Sequence[str]) -> list[str]:
    names = ["O"]
    for label in labels:
        names += [f"B-{label}", f"I-{label}"]
    return names


def is_begin(tags: Any) -> Any:
    """For each tag of an array or a tensor, whether it is a B."""
    return tags % 2 == 1


def is_inside(tags: Any) -> Any:
    """For each tag of an array or a tensor, whether it is an I."""
    return (tags > OUTSIDE) & (tags % 2 == 0)
