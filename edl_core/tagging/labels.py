"""Numbers the tags."""

from collections.abc import Sequence


def tag_names(labels: Sequence[str]) -> list[str]:
    """O is 0; each label's B is odd, and its I is the even number after it."""
    return ["O", *(f"{prefix}-{label}" for label in labels for prefix in "BI")]
