"""Reads a corpus once, and writes its glossary: every word's sound and meaning, and where it occurs."""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path

from edl_core.files import whole_file
from edl_core.formats import Entry
from edl_core.kb import KnowledgeBase
from edl_core.progress import Progress, quiet
from edl_core.reading import glossary
from edl_core.reading.affixes import learn_affixes
from edl_core.reading.english import english_words
from edl_core.reading.guess import Guesser
from edl_core.reading.lexicon import Lexicon
from edl_core.reading.related import related_words
from edl_core.reading.words import Gloss, Word
from edl_core.romanize import romanizer
from edl_core.romanize.search import roman_handle
from edl_core.text import Document, is_word, is_word_or_number, loose_key

MAX_SENTENCES = 200_000
"""Related words are learned from this many sentences of each language."""
_BATCH = 500


def study(
    documents: Iterable[Document],
    entries: Callable[[str], Iterable[Entry]],
    kb: KnowledgeBase,
    path: Path,
    progress: Progress = quiet,
) -> None:
    """Write the glossary of segmented documents to `path`. `entries` gives the lexicon of a language."""
    forms: defaultdict[str, Counter[str]] = defaultdict(Counter)
    samples: defaultdict[str, list[list[str]]] = defaultdict(list)
    with whole_file(path) as scratch, closing(sqlite3.connect(scratch)) as db, db:
        db.executescript(glossary.TABLES)
        for done, document in enumerate(documents):
            if done % 100 == 0:
                progress("Counting words", done, 0)
            for position, sentence in enumerate(document.sentences):
                words = document.words(sentence)
                keys = [loose_key(word) for word in words]
                forms[document.lang].update(words)
                if len(samples[document.lang]) < MAX_SENTENCES:
                    samples[document.lang].append(keys)
                row = db.execute("INSERT INTO sentence VALUES (?, ?)", (document.id, position)).lastrowid
                terms = " ".join(glossary.term(key) for key in keys if is_word_or_number(key))
                db.execute("INSERT INTO concordance (rowid, terms) VALUES (?, ?)", (row, terms))
        for lang, counts in forms.items():
            lexicon = Lexicon(entries(lang))
            affixes = learn_affixes({loose_key(form) for form in counts if is_word(form)}, lexicon)
            read = list(_read_words(counts, lang, Guesser(lexicon, affixes, kb), progress))
            db.execute("INSERT INTO language VALUES (?, ?)", (lang, json.dumps(asdict(affixes))))
            for word in _with_related(read, samples[lang]):
                _store(db, word, lang)
            phrases = ((lang, key.partition(" ")[0], key, lexicon.glosses(key)[0]) for key in lexicon.phrases)
            db.executemany("INSERT INTO phrase VALUES (?, ?, ?, ?)", phrases)
            db.executemany("INSERT INTO gazetteer VALUES (?, ?, ?)", ((lang, *name) for name in lexicon.names.items()))


def _read_words(counts: Counter[str], lang: str, guesser: Guesser, progress: Progress) -> Iterator[Word]:
    forms = list(counts)
    for start in range(0, len(forms), _BATCH):
        progress("Romanizing and glossing", start, len(forms))
        for form, sounds in romanizer.sounds(forms[start : start + _BATCH], lang).items():
            word = Word(form, sounds, count=counts[form])
            yield guesser.read(word) if is_word(form) else word


def _is_unknown(word: Word) -> bool:
    """A capitalised word is most likely a name, and its neighbours' glosses would only mislead."""
    return not word.glosses and is_word(word.text) and not word.text[0].isupper()


def _with_related(words: list[Word], sentences: list[list[str]]) -> Iterator[Word]:
    known = {w.key: w.glosses[0].text for w in words if w.glosses and w.glosses[0].kind == "lexicon"}
    related = related_words(sentences, {w.key for w in words if _is_unknown(w)}, known)
    for word in words:
        if _is_unknown(word) and (keys := related.get(word.key)):
            meaning = ", ".join(dict.fromkeys(known[key] for key in keys))
            yield replace(word, glosses=(Gloss(meaning, "related", ", ".join(keys)),))
        else:
            yield word


def _store(db: sqlite3.Connection, word: Word, lang: str) -> None:
    reading = json.dumps([word.sounds, word.glosses, word.split, word.entity], ensure_ascii=False)
    is_unknown = word.glosses[0].kind == "related" if word.glosses else _is_unknown(word)
    db.execute(
        "INSERT INTO word VALUES (?, ?, ?, ?, ?, ?)",
        (lang, word.text, word.key, word.count, is_unknown, reading),
    )
    english = {w for gloss in word.glosses if gloss.kind != "related" for w in english_words(gloss.text)}
    handles = {
        word.key,
        word.stem,
        *map(roman_handle, (word.roman, word.roman_of(word.split))),
        *english,
    }
    db.executemany("INSERT OR IGNORE INTO handle VALUES (?, ?)", ((handle, word.key) for handle in handles if handle))
