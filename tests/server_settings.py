"""The settings of the tests' servers: quicker passwords, shorter training, and uroman only where it is needed."""

from dataclasses import replace

from annotator.settings import *  # noqa: F403
from edl_core.romanize import Romanizer
from edl_core.tagging.settings import PRESETS

PASSWORD_HASHERS = [f"django.contrib.auth.hashers.{name}PasswordHasher" for name in ("MD5", "PBKDF2")]
Romanizer.start = lambda self: None
PRESETS["light"] = replace(PRESETS["light"], min_steps=120)
PRESETS["quick"] = replace(PRESETS["quick"], min_steps=30, max_steps=60)
