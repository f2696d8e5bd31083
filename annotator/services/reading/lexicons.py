"""Uploaded lexicons and gazetteers."""

import time
from collections.abc import Iterable

from annotator.limits import NAME_LENGTH
from annotator.models import LexiconEntry, RepeatedEntry, Upload
from annotator.services.batching import chunks
from annotator.services.jobs import runs
from edl_core.formats import Entry

BATCH = 5000
"""How many entries are saved in one transaction."""
PAUSE_SECONDS = 0.02
"""The pause after each batch, in which annotators' saves get their turn on SQLite."""
TYPE_LENGTH = 30


def save(run: runs.Run, upload: Upload, entries: Iterable[Entry]) -> int:
    """Add the entries that the project lacks, and record that it holds the rest too. Returns how many were given."""
    given = [entry for entry in dict.fromkeys(entries) if _fits_columns(entry)]
    if not given:
        return 0
    rows = LexiconEntry.objects.filter(upload__project=upload.project).values_list("pk", "word", "gloss", "type")
    known_ids = {Entry(*fields): pk for pk, *fields in rows}
    for number, batch in enumerate(chunks(given, BATCH)):
        run.progress("Saving entries", BATCH * number, len(given))
        with run.publishing():
            _save_batch(upload, batch, known_ids)
        time.sleep(PAUSE_SECONDS)
    return len(given)


def _fits_columns(entry: Entry) -> bool:
    return len(entry.word) <= NAME_LENGTH and len(entry.gloss) <= NAME_LENGTH and len(entry.type) <= TYPE_LENGTH


def _save_batch(upload: Upload, batch: list[Entry], known_ids: dict[Entry, int]) -> None:
    # Some may have been deleted since `known_ids` was read.
    upload_by_entry: dict[int, int] = {}
    for ids in chunks(known_ids[entry] for entry in batch if entry in known_ids):
        upload_by_entry.update(LexiconEntry.objects.filter(pk__in=ids).values_list("pk", "upload"))
    new = [entry for entry in batch if known_ids.get(entry) not in upload_by_entry]
    LexiconEntry.objects.bulk_create(
        LexiconEntry(upload=upload, word=entry.word, gloss=entry.gloss, type=entry.type) for entry in new
    )
    added_by_others = [pk for pk, upload_id in upload_by_entry.items() if upload_id != upload.pk]
    repeats = [RepeatedEntry(upload=upload, entry_id=pk) for pk in added_by_others]
    RepeatedEntry.objects.bulk_create(repeats, ignore_conflicts=True)
