"""Uploaded lexicons and gazetteers."""

import time
from collections.abc import Iterable

from annotator.models import LexiconEntry, Upload
from annotator.services import jobs
from annotator.services.batching import chunks
from edl_core.formats import Entry


def save(run: jobs.Run, upload: Upload, entries: Iterable[Entry]) -> int:
    """Add the entries that the project lacks, and return how many were given."""
    given = [entry for entry in dict.fromkeys(entries) if max(map(len, entry)) <= 300 and len(entry.type) <= 30]
    rows = LexiconEntry.objects.filter(upload__project=upload.project).values_list("word", "gloss", "type")
    known = set(rows) if given else set()
    for done, chunk in enumerate(chunks((entry for entry in given if entry not in known), 5000)):
        run.progress("Saving entries", 5000 * done, len(given))
        with run.publishing():
            LexiconEntry.objects.bulk_create(LexiconEntry(upload=upload, **entry._asdict()) for entry in chunk)
        time.sleep(0.02)  # so that annotators' saves get their turn on SQLite
    return len(given)
