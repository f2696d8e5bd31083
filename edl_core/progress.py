"""The library never prints: long work reports through a callback, which may raise to stop it."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Takes what is being done, the steps done, and the steps in all (0 if not known)."""


def quiet(stage: str, done: int, total: int) -> None:
    """The callback for callers that do not listen."""
