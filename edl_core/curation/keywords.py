"""Ranks documents by English keywords, in a full-text index of their English words."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import regex

from edl_core.files import ReadOnlyDatabase

TABLES = """
CREATE VIRTUAL TABLE english USING fts5 (words, content = '', tokenize = 'porter ascii');
-- one row: the documents' numbers in rising order, and their vectors
CREATE TABLE meaning (rows BLOB, vectors BLOB);
"""
_ROUNDS, _SEEDS, _ALIKE, _WORDS = 2, 10, 0.4, 0.1
MAX_KEYWORDS = 60

# The situation types of LORELEI's incident languages.
KEYWORD_PRESETS = {
    "Evacuation": "evacuate evacuation evacuee flee displaced refugee escape relocate stranded exodus",
    "Food": "food hunger hungry famine starve malnutrition ration grain rice crop harvest",
    "Water": "water drink thirst drought well sanitation cholera contaminated tank reservoir",
    "Shelter": "shelter tent camp homeless displaced blanket roof destroyed housing tarpaulin",
    "Medical help": "health hospital doctor nurse medicine disease patient treatment vaccine injured infection clinic",
    "Search and rescue": "rescue search missing trapped rubble survivor buried drowned helicopter debris",
    "Utilities": "electricity power outage blackout fuel gas generator telephone sewage supply",
    "Infrastructure": "road bridge building airport railway dam port collapse damaged repair landslide",
    "Violence": "violence attack kill clash riot shoot wounded fight gun murder looting",
    "Terrorism": "terrorist terrorism bomb explosion suicide militant hostage kidnap extremist blast",
    "Regime change": "coup overthrow resign rebel junta revolution uprising protest regime ousted impeach",
}


def store_vectors(db: sqlite3.Connection, rows: Sequence[int], vectors: np.ndarray) -> None:
    if len(vectors):
        db.execute(
            "INSERT INTO meaning VALUES (?, ?)", (np.array(rows, "<i8").tobytes(), vectors.astype("<f4").tobytes())
        )


class Index:
    def __init__(self, path: Path) -> None:
        self._db = ReadOnlyDatabase(path)
        rows, vectors = next(iter(self._db.rows("SELECT * FROM meaning")), (b"", b""))
        self._rows = np.frombuffer(rows, "<i8")
        self._vectors = np.frombuffer(vectors, "<f4").reshape(
            len(self._rows), len(vectors) // max(4 * len(self._rows), 1)
        )

    def ranked(self, keywords: str, limit: int) -> list[tuple[int, float]]:
        """Rows with their relevance, best first: those with any of the words, and those like the best of them.

        Glosses are noisy, so having the words (BM25) counts for less than being like the documents that have most.
        """
        words = list(dict.fromkeys(regex.findall(r"[a-z]{2,}", keywords.casefold())))[:MAX_KEYWORDS]
        sql = "SELECT rowid, -rank FROM english WHERE english MATCH ? ORDER BY rank LIMIT ?"
        found = self._db.rows(sql, " OR ".join(f'"{word}"' for word in words), limit) if words else []
        if not found or not len(self._rows):
            return found
        places, matched = np.searchsorted(self._rows, [row for row, _ in found]), np.zeros(len(self._rows))
        matched[places] = [score / found[0][1] for _, score in found]
        strength = matched
        for _ in range(_ROUNDS):
            seeds = np.argsort(-strength)[:_SEEDS]
            centre = strength[seeds] ** 2 @ self._vectors[seeds]
            likeness = self._vectors @ centre / max(float(np.linalg.norm(centre)), 1e-9)
            strength = np.maximum(likeness, 0) * (0.25 + matched)
        scores = np.where((matched > 0) | (likeness > _ALIKE), np.maximum(likeness, 0) + _WORDS * matched, 0)
        return [(int(self._rows[i]), float(scores[i])) for i in np.argsort(-scores)[:limit] if scores[i] > 0]
