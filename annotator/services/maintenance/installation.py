"""A data folder belongs to one database. Both hold the same id, and nothing runs on a pair whose ids differ.

A pair that has no ids yet is judged by its files: their names are random, so only their own database knows them.
"""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.db.models import Model
from filelock import FileLock

from annotator.models import Export, Installation, KnowledgeBase, ModelVersion, Project, Upload
from edl_core.errors import EdlError
from edl_core.files import is_scratch, make_private, whole_file

ID_FILE = "installation-id"
WORK_FOLDERS = ("projects", "knowledge-bases")
_ONLY_ROW = 1


def lock() -> FileLock:
    """Held while the pair is checked, migrated or restored, since several hosts may start at once."""
    return FileLock(settings.DATA_FOLDER / "migrate.lock", is_singleton=True)


def check() -> bool:
    """Refuse the wrong pair. Returns True if the two are paired, and False if they are not yet, but could be."""
    with lock():
        folder_id = _folder_id()
        database_id = _database_id()
        if folder_id and folder_id == database_id:
            return True
        if folder_id:
            raise _wrong_pair("The folder belongs to another database.")
        if database_id:
            raise _wrong_pair("The database belongs to another folder.")
        in_folder = _names_in_folder()
        in_database = _names_in_database()
        if in_folder and in_folder.isdisjoint(in_database):
            raise _wrong_pair("The database knows none of the folder's files.")
        if not in_folder and _names_files_that_must_exist():
            raise _wrong_pair("The folder has none of the database's files.")
        return False


@contextmanager
def migrating() -> Iterator[None]:
    """Around a migration: the wrong pair is refused before it, and a new one is paired after it."""
    with lock():
        is_paired = check()
        yield
        if not is_paired and _has_table(Installation):
            with transaction.atomic():
                row, is_new = Installation.objects.get_or_create(pk=_ONLY_ROW)
                if not is_new:  # a host with another folder got there first
                    raise _wrong_pair("The database belongs to another folder.")
                _write_id(row.uid)


def pair_anew() -> None:
    """Pair the two, whatever either belonged to before. The database must be migrated."""
    with lock(), transaction.atomic():
        row, _ = Installation.objects.update_or_create(pk=_ONLY_ROW, defaults={"uid": uuid.uuid4()})
        _write_id(row.uid)


def has_accounts() -> bool:
    return _has_table(User) and User.objects.exists()


def has_files() -> bool:
    return bool(_names_in_folder())


def describe_database() -> str:
    database = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"the SQLite database {database['NAME']}"
    return f"the PostgreSQL database “{database['NAME']}” on {database['HOST'] or 'this machine'}"


def make_files_private() -> None:
    """Close what is already there to other users. The data folder itself may hold other things, and stays as it is."""
    for name in (*WORK_FOLDERS, "vectors"):
        make_private(settings.DATA_FOLDER / name)
    databases = [settings.DATA_FOLDER / "broker.sqlite3"]
    if connection.vendor == "sqlite":
        databases.append(Path(connection.settings_dict["NAME"]))
    for database in databases:
        for ending in ("", "-wal", "-shm", "-journal"):
            make_private(database.with_name(database.name + ending))


def _wrong_pair(reason: str) -> EdlError:
    return EdlError(
        f"The data folder {settings.DATA_FOLDER} does not go with {describe_database()}. {reason} "
        "Nothing was changed. Check CHINESE_ROOM_HOME and DATABASE_URL. "
        "If they are right, and the other of the two is lost for good, run: chinese-room pair"
    )


def _has_table(model: type[Model]) -> bool:
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return False  # to connect would make the file
    return model._meta.db_table in connection.introspection.table_names()


def _folder_id() -> str | None:
    path = settings.DATA_FOLDER / ID_FILE
    return path.read_text(encoding="utf-8").strip() if path.exists() else None


def _database_id() -> str | None:
    if not _has_table(Installation):
        return None
    row = Installation.objects.first()
    return str(row.uid) if row else None


def _write_id(uid: uuid.UUID) -> None:
    with whole_file(settings.DATA_FOLDER / ID_FILE) as scratch:
        scratch.write_text(f"{uid}\n", encoding="utf-8")


def _names_in_folder() -> set[str]:
    """The name of each upload, index, model, export and KB in the folder, without its extension."""
    paths = [*settings.DATA_FOLDER.glob("projects/*/*/*"), *settings.DATA_FOLDER.glob("knowledge-bases/*")]
    return {path.stem for path in paths if not is_scratch(path.name)}


def _names_in_database() -> set[str]:
    """The database may not be migrated yet, so this reads only columns that every release has."""
    if not _has_table(Project):
        return set()
    columns = [
        Project.objects.values_list("glossary", flat=True),
        Upload.objects.values_list("folder_name", flat=True),
        ModelVersion.objects.values_list("folder_name", flat=True),
        Export.objects.values_list("file_name", flat=True),
        KnowledgeBase.objects.values_list("folder_name", flat=True),
    ]
    names: set[str] = set()
    for column in columns:
        names.update(Path(name).stem for name in column)
    return names


def _names_files_that_must_exist() -> bool:
    if not _has_table(Project):
        return False
    return (
        Project.objects.exclude(glossary="").exists()
        or Upload.objects.filter(is_imported=False).exists()
        or KnowledgeBase.objects.exists()
    )
