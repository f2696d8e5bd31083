"""Ranks documents by English keywords, in a full-text index of their English words."""

import regex

from edl_core.files import ReadOnlyDatabase

TABLE = "CREATE VIRTUAL TABLE english USING fts5 (words, content = '', tokenize = 'porter ascii')"
MAX_KEYWORDS = 60

# The situation types of LORELEI's incident languages.
PRESETS = {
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


def ranked(index: ReadOnlyDatabase, keywords: str, limit: int) -> list[tuple[int, float]]:
    """The row and the BM25 score of the documents with any of the words in any form, best first."""
    words = list(dict.fromkeys(regex.findall(r"[a-z]{2,}", keywords.casefold())))[:MAX_KEYWORDS]
    sql = "SELECT rowid, -rank FROM english WHERE english MATCH ? ORDER BY rank LIMIT ?"
    return index.rows(sql, " OR ".join(f'"{word}"' for word in words), limit) if words else []
