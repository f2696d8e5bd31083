"""The app's settings for the tests' servers, with quicker passwords and shorter training."""

from dataclasses import replace

from annotator.settings import *  # noqa: F403
from edl_core.tagging.settings import PRESETS

PASSWORD_HASHERS = [f"django.contrib.auth.hashers.{name}PasswordHasher" for name in ("MD5", "PBKDF2")]
PRESETS["light"] = replace(PRESETS["light"], min_steps=120)
PRESETS["quick"] = replace(PRESETS["quick"], min_steps=30, max_steps=60)
