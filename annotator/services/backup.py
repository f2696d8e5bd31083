"""A copy of the whole installation as it was at one moment, made while people work.

The database is copied first. Files are written before the rows that name them and never change, and nothing
deletes any while the lock is held, so every file that the copy names is still there to be copied after it.
"""

import json
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing, suppress
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from annotator.services.housekeeping import files_lock
from edl_core.errors import EdlError
from edl_core.files import is_scratch, read_manifest, whole_folder

FORMAT = 1
MANIFEST, DATABASE = "backup.json", "database"
_KEPT = ("projects", "knowledge-bases")


def _postgres(program: str, *arguments: str | Path) -> None:
    """The password goes in the environment, where other users cannot see it."""
    own = connection.settings_dict
    told = {f"PG{name}": own[name] for name in ("HOST", "PORT", "USER", "PASSWORD")} | {
        "PGSSLMODE": own["OPTIONS"].get("sslmode")
    }
    env = os.environ | {name: str(value) for name, value in told.items() if value}
    try:
        subprocess.run(
            [program, "--dbname", own["NAME"], "--no-owner", *arguments],
            env=env,
            check=True,
            capture_output=True,
            text=True,
        )
    except FileNotFoundError as error:
        raise EdlError(f"{program} is not installed. It comes with PostgreSQL's client tools.") from error
    except subprocess.CalledProcessError as error:
        raise EdlError(f"{program} failed: {error.stderr.strip()}") from error


def back_up(folder: Path) -> None:
    with files_lock(), whole_folder(folder, None) as scratch:
        scratch.chmod(0o700)
        if connection.vendor == "sqlite":
            with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=20)) as db:
                db.execute("VACUUM INTO ?", (str(scratch / DATABASE),))
        else:
            _postgres("pg_dump", "--format=custom", "--file", scratch / DATABASE)
        for name in _KEPT:
            for path in (settings.DATA_FOLDER / name).rglob("*"):
                own = path.relative_to(settings.DATA_FOLDER)
                if path.is_file() and not any(is_scratch(part) for part in own.parts):
                    (scratch / own).parent.mkdir(parents=True, exist_ok=True)
                    with suppress(FileNotFoundError):  # an upload's files go as soon as it is imported
                        shutil.copy2(path, scratch / own)
        manifest = {"format": FORMAT, "database": connection.vendor, "made_at": timezone.now().isoformat()}
        (scratch / MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")


def restore(folder: Path) -> None:
    """Only into a new installation, so that it can never overwrite work."""
    manifest = read_manifest(folder / MANIFEST, "backup", FORMAT)
    if manifest["database"] != connection.vendor:
        raise EdlError(f"This is a backup of {manifest['database']}. To change the database, move project archives.")
    if User._meta.db_table in connection.introspection.table_names() and User.objects.exists():
        raise EdlError("This installation has accounts already. Restore into a new database and data folder.")
    for name in (name for name in _KEPT if (folder / name).exists()):
        shutil.copytree(folder / name, settings.DATA_FOLDER / name, dirs_exist_ok=True)
    connection.close()
    if connection.vendor == "sqlite":
        with (
            closing(sqlite3.connect(folder / DATABASE)) as stored,
            closing(sqlite3.connect(connection.settings_dict["NAME"])) as db,
        ):
            stored.backup(db)
    else:
        _postgres("pg_restore", "--clean", "--if-exists", "--single-transaction", folder / DATABASE)
    call_command("migrate", verbosity=0)
