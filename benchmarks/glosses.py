"""How many words of real news get a gloss, and how many first glosses the English line confirms.

    python -m benchmarks.glosses DATA [LANG...]

DATA has news/<lang>.jsonl and lexicons/<lang>.tsv. The translations only judge; the reader never sees them.
A gloss is confirmed if one of its content words starts with the same five letters as a word of the line.
"""

import sys
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from edl_core.formats import Source, read_documents, read_lexicon
from edl_core.kb import starter_kb
from edl_core.reading import Glossary, Reader, build_glossary
from edl_core.reading.english import FUNCTION_WORDS, english_words
from edl_core.text import is_word, segmented

KINDS = ("lexicon", "inflected", "sound", "related")
HEADLINE = ("nep", "kan", "amh")


def content(text):
    return {word[:5] for word in english_words(text) if word not in FUNCTION_WORDS and len(word) > 2}


def measure(documents, reader):
    """Counts of the words, of the glossed ones by kind, and of the confirmed ones by kind."""
    words, glossed, confirmed = 0, Counter(), Counter()
    for document in documents:
        english = document.translation.split("\n")
        for sentence, read in zip(document.sentences, reader.sentences(document), strict=True):
            line = content(english[document.text.count("\n", 0, sentence.start)])
            for word in (word for word in read if is_word(word.text)):
                words += 1
                for gloss in word.glosses[:1]:
                    glossed[gloss.kind] += 1
                    # "plural" is the reader's own word, not a translation.
                    confirmed[gloss.kind] += bool(content(gloss.text.replace("+ plural", "")) & line)
    return words, glossed, confirmed


def run(data, lang):
    documents = [segmented(d) for d in read_documents(Source.open(data / "news" / f"{lang}.jsonl"))]
    entries = list(read_lexicon(Source.open(data / "lexicons" / f"{lang}.tsv")))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "glossary")
        build_glossary((replace(d, translation="") for d in documents), lambda _: entries, starter_kb(), path)
        return measure(documents, Reader(lang, Glossary(path)))


def main(data, *languages):
    data = Path(data)
    paired = sorted(p.stem for p in data.glob("news/*.jsonl") if (data / "lexicons" / f"{p.stem}.tsv").exists())
    print("| Language | All |", " | ".join(KINDS), "|\n" + "|---" * 6 + "|")
    results = {}
    for lang in languages or paired:
        words, glossed, confirmed = run(data, lang)
        pairs = [(glossed.total(), confirmed.total()), *((glossed[kind], confirmed[kind]) for kind in KINDS)]
        results[lang] = 100 * np.array(pairs) / words
        row(lang, results[lang])
    if all(lang in results for lang in HEADLINE):
        row(f"Mean of {', '.join(HEADLINE)}", np.mean([results[lang] for lang in HEADLINE], axis=0))


def row(title, pairs):
    print(f"| {title} |", " | ".join(f"{glossed:.1f} ({confirmed:.1f})" for glossed, confirmed in pairs), "|")


if __name__ == "__main__":
    main(*sys.argv[1:])
