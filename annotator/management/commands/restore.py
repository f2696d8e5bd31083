from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.management.base import PlainCommand
from annotator.services.maintenance import backup


class Command(PlainCommand):
    help = "Restore a backup into a new installation, with the same kind of database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path)

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        backup.restore(folder)
        self.stdout.write(f"Restored {folder}")
