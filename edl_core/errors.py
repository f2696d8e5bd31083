"""Errors whose messages are written for the person who must act on them."""


class EdlError(Exception):
    """Something that the user can put right. The message says what happened and what to try."""


class InputError(EdlError):
    """A fault in a user's file."""

    def __init__(self, message: str, file: str, line: int | None = None) -> None:
        place = f"{file}, line {line}" if line else file
        super().__init__(f"{place}: {message}")
