"""The tests never touch the user's data folder, database or broker, and never download a model.

TEST_POSTGRES_URL and TEST_REDIS_URL say that those servers are there. TEST_SETUP=team runs everything on them.
"""

import atexit
import os
import shutil
import tempfile
import zlib
from dataclasses import replace
from pathlib import Path

from edl_core.tagging.settings import PRESETS

_home = tempfile.mkdtemp(prefix="chinese-room-tests-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
# The starter KB and the primer take a while to prepare, so each is kept while the code that makes it stays the same.
_root = Path(__file__).parent.parent
for _name, _makers in {"kb": ("kb", "romanize", "text", "transliteration"), "primed": ("",)}.items():
    _paths = [path for maker in _makers for path in sorted((_root / "edl_core" / maker).rglob("*.py"))]
    _sources = b"".join(path.read_bytes() for path in [*_paths, _root / "requirements.txt"])
    _cache = _root / ".pytest_cache" / f"{_name}-{zlib.crc32(_sources):08x}"
    for _older in set(_cache.parent.glob(f"{_name}-*")) - {_cache}:
        shutil.rmtree(_older, ignore_errors=True)
    _cache.mkdir(parents=True, exist_ok=True)
    Path(_home, _name).symlink_to(_cache)
for _name in ("DATABASE_URL", "CELERY_BROKER_URL", "CHINESE_ROOM_URL"):
    os.environ.pop(_name, None)
os.environ.update(CHINESE_ROOM_HOME=_home, CHINESE_ROOM_ENCODER="", HF_HUB_OFFLINE="1", HF_HUB_CACHE=f"{_home}/hub")
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop open on the main thread
if os.environ.get("TEST_SETUP") == "team":
    os.environ.update(DATABASE_URL=os.environ["TEST_POSTGRES_URL"], CELERY_BROKER_URL=os.environ["TEST_REDIS_URL"])

from annotator.settings import *  # noqa: E402, F403
from annotator.settings import DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["TEST"] = {"NAME": f"{_home}/tests.sqlite3"}
PRESETS["light"] = replace(PRESETS["light"], min_steps=150)
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
