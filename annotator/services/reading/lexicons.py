"""Uploaded lexicons and gazetteers."""

import time
from collections.abc import Iterable

from annotator.models import LexiconEntry, RepeatedEntry, Upload
from annotator.services.batching import chunks
from annotator.services.jobs import runs
from edl_core.formats import Entry

BATCH = 5000


def save(run: runs.Run, upload: Upload, entries: Iterable[Entry]) -> int:
    """Add the entries that the project lacks, and record that it holds the rest too. Returns how many were given."""
    given = [entry for entry in dict.fromkeys(entries) if max(map(len, entry)) <= 300 and len(entry.type) <= 30]
    if not given:
        return 0
    rows = LexiconEntry.objects.filter(upload__project=upload.project).values_list("pk", "word", "gloss", "type")
    known_ids = {Entry(*fields): pk for pk, *fields in rows}
    for number, batch in enumerate(chunks(given, BATCH)):
        run.progress("Saving entries", BATCH * number, len(given))
        with run.publishing():
            _save_batch(upload, batch, known_ids)
        time.sleep(0.02)  # so that annotators' saves get their turn on SQLite
    return len(given)


def _save_batch(upload: Upload, batch: list[Entry], known_ids: dict[Entry, int]) -> None:
    # Some may have been deleted since `known_ids` was read.
    added_by: dict[int, int] = {}
    for ids in chunks(known_ids[entry] for entry in batch if entry in known_ids):
        added_by.update(LexiconEntry.objects.filter(pk__in=ids).values_list("pk", "upload"))
    new = (entry for entry in batch if known_ids.get(entry) not in added_by)
    LexiconEntry.objects.bulk_create(LexiconEntry(upload=upload, **entry._asdict()) for entry in new)
    repeats = (RepeatedEntry(upload=upload, entry_id=pk) for pk, owner in added_by.items() if owner != upload.pk)
    RepeatedEntry.objects.bulk_create(repeats, ignore_conflicts=True)
