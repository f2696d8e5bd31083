"""Reads a corpus through its English glosses: an index for keywords, its topics, and its near-duplicates."""

import sqlite3
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from edl_core.curation import duplicates, keywords
from edl_core.curation.topics import FOREIGN, topics_of
from edl_core.files import whole_file
from edl_core.progress import Progress, quiet
from edl_core.reading import Reader, Word
from edl_core.reading.english import FUNCTION_WORDS, commonness, english_words
from edl_core.text import Document

_TOPIC_WORDS = 300
"""Of each document, the commonest; this bounds the memory."""


class Survey(NamedTuple):
    labels: list[str]
    topics: dict[int, int]
    """The position of each document's label."""
    originals: dict[int, int]
    """For each near-duplicate, the first document like it."""


def _content(text: str) -> list[str]:
    return [word for word in english_words(text) if len(word) > 2 and word not in FUNCTION_WORDS and word != "plural"]


def _english(word: Word, lang: str) -> list[str]:
    """Its two best meanings, if they are short. A name, or a word in a script that English shares, may be its own."""
    glosses = [gloss.text for gloss in word.glosses if gloss.kind != "related"]
    meanings = [
        own
        for gloss in glosses[: 2 if word.glosses and word.glosses[0].kind == "lexicon" else 1]
        if len(own := _content(gloss)) <= 3
    ]
    is_own = lang == "eng" or (not glosses and word.text.isascii() and commonness(word.key) > 1 and len(word.key) > 3)
    return _content(word.text) if is_own else list(dict.fromkeys(chain.from_iterable(meanings)))


def survey(
    documents: Iterable[tuple[int, Document]],
    reader_for: Callable[[str], Reader],
    path: Path,
    progress: Progress = quiet,
) -> Survey:
    """Documents come segmented, with rising numbers. The index is written to `path`, with those numbers for rows."""
    known: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
    stems: dict[str, str] = {}
    column: defaultdict[str, int] = defaultdict(lambda: len(column))
    numbers, signatures, counts, columns, starts = [], [], array("f"), array("i"), array("i", [0])
    with whole_file(path) as scratch, closing(sqlite3.connect(scratch)) as db, db:
        db.executescript(keywords.TABLES)
        for done, (number, document) in enumerate(documents):
            progress("Reading documents in English", done, 0)
            forms, meanings = [w for s in document.sentences for w in document.words(s)], known[document.lang]
            if new := {form for form in forms if form not in meanings}:
                for form, word in reader_for(document.lang).words(new).items():
                    meanings[form], stems[form] = _english(word, document.lang), FOREIGN + word.stem[:5]
            english = _content(document.translation) or list(chain.from_iterable(map(meanings.__getitem__, forms)))
            db.execute("INSERT INTO english (rowid, words) VALUES (?, ?)", (number, " ".join(english)))
            commonest = Counter(chain(english, map(stems.__getitem__, forms))).most_common(_TOPIC_WORDS)
            columns.extend(column[word] for word, _ in commonest)
            counts.extend(count for _, count in commonest)
            starts.append(len(counts))
            numbers.append(number)
            signatures.append(duplicates.signature(forms))
        progress("Finding topics", 0, 0)
        matrix = csr_array(tuple(map(np.asarray, (counts, columns, starts))), shape=(len(numbers), len(column)))
        labels, topics, vectors = topics_of(matrix, list(column))
        keywords.store_vectors(db, numbers, vectors)
    del matrix, counts, columns  # before the next large table is made
    originals = {numbers[copy]: numbers[first] for copy, first in duplicates.originals(signatures).items()}
    return Survey(labels, dict(zip(numbers, topics, strict=False)), originals)
