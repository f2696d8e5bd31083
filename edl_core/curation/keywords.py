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
_ROW_TYPE = np.dtype("<i8")
_VECTOR_TYPE = np.dtype("<f4")

MAX_KEYWORDS = 60
_KEYWORD = regex.compile(r"[a-z]{2,}")
_FEEDBACK_ROUNDS = 2
"""How often the ranking moves toward its best documents."""
_FEEDBACK_DOCUMENTS = 10
"""How many of the best it moves toward."""
_FEEDBACK_WITHOUT_KEYWORDS = 0.25
"""In choosing those, a document's similarity is weighed by this plus its keyword score, which is from 0 to 1."""
_MIN_SIMILARITY = 0.4
"""A document with none of the keywords is listed if its cosine with the best documents is over this."""
_KEYWORD_WEIGHT = 0.1
"""What the keyword score counts for in the final ranking, where the cosine counts for 1."""
_TINY = 1e-9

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
    """`vectors` is [documents, dimensions]. A corpus that is too small for topics has none."""
    if len(vectors) == 0:
        return
    row_bytes = np.array(rows, _ROW_TYPE).tobytes()
    vector_bytes = vectors.astype(_VECTOR_TYPE).tobytes()
    db.execute("INSERT INTO meaning VALUES (?, ?)", (row_bytes, vector_bytes))


class KeywordIndex:
    """The file that has `TABLES`. A row is a document's number."""

    def __init__(self, path: Path) -> None:
        self._db = ReadOnlyDatabase(path)
        self._rows = np.zeros(0, _ROW_TYPE)  # [documents]
        self._vectors = np.zeros((0, 0), _VECTOR_TYPE)  # [documents, dimensions]
        if stored := self._db.rows("SELECT * FROM meaning"):
            row_bytes, vector_bytes = stored[0]
            self._rows = np.frombuffer(row_bytes, _ROW_TYPE)
            self._vectors = np.frombuffer(vector_bytes, _VECTOR_TYPE).reshape(len(self._rows), -1)

    def ranked(self, keywords: str, limit: int) -> list[tuple[int, float]]:
        """Rows with their relevance, best first: those with any of the words, and those like the best of them.

        Glosses are noisy, so having the words (BM25) counts for less than being like the documents that have most.
        """
        matches = self._matches(keywords, limit)
        if not matches or len(self._rows) == 0:
            return matches
        keyword_scores = self._keyword_scores(matches)
        similarities = self._similarities_to_the_best(keyword_scores)
        is_listed = (keyword_scores > 0) | (similarities > _MIN_SIMILARITY)
        scores = np.where(is_listed, np.maximum(similarities, 0) + _KEYWORD_WEIGHT * keyword_scores, 0)
        best_first = np.argsort(-scores)[:limit]
        return [(int(self._rows[i]), float(scores[i])) for i in best_first if scores[i] > 0]

    def _matches(self, keywords: str, limit: int) -> list[tuple[int, float]]:
        """The rows that have any of the words, with their BM25 scores, best first."""
        distinct_words = list(dict.fromkeys(_KEYWORD.findall(keywords.casefold())))
        if not distinct_words:
            return []
        query = " OR ".join(f'"{word}"' for word in distinct_words[:MAX_KEYWORDS])
        sql = "SELECT rowid, -rank FROM english WHERE english MATCH ? ORDER BY rank LIMIT ?"
        return self._db.rows(sql, query, limit)

    def _keyword_scores(self, matches: list[tuple[int, float]]) -> np.ndarray:
        """[documents]: each one's BM25 score, as a share of the best."""
        _, best_score = matches[0]
        positions = np.searchsorted(self._rows, [row for row, _ in matches])
        scores = np.zeros(len(self._rows))
        scores[positions] = [score / best_score for _, score in matches]
        return scores

    def _similarities_to_the_best(self, keyword_scores: np.ndarray) -> np.ndarray:
        """[documents]: each one's cosine with the centre of the best documents, by pseudo-relevance feedback."""
        relevance = keyword_scores
        for _ in range(_FEEDBACK_ROUNDS):
            best = np.argsort(-relevance)[:_FEEDBACK_DOCUMENTS]
            centre = relevance[best] ** 2 @ self._vectors[best]  # [dimensions]
            similarities = self._vectors @ centre / max(float(np.linalg.norm(centre)), _TINY)
            relevance = np.maximum(similarities, 0) * (_FEEDBACK_WITHOUT_KEYWORDS + keyword_scores)
        return np.asarray(similarities)
