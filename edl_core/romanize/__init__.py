"""Romanization by uroman, in one long-lived subprocess."""

from edl_core.romanize.client import Romanizer, romanizer

__all__ = ["Romanizer", "romanizer"]
