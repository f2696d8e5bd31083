"""The library never prints: long work reports through a callback, which may raise to stop it."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Takes the name of the stage, how many items are done, and how many there are in all (0 if that is not known)."""


def quiet(stage: str, done: int, total: int) -> None:
    """The callback for callers that do not listen."""
