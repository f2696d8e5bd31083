"""Counts in messages."""


def counted(count: int, noun: str, plural: str = "") -> str:
    """Such as "1 gloss" or "1,200 documents"."""
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {plural or noun + 's'}"
