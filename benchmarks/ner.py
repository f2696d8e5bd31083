"""What the tagger's benchmarks share: the data, the baseline, and scoring."""

import tempfile
import zlib
from dataclasses import replace
from functools import cache
from pathlib import Path

import pycrfsuite

from edl_core.formats import Source, read_documents
from edl_core.formats.conll import SENTENCES_PER_DOCUMENT
from edl_core.pipeline.corpus import Corpus
from edl_core.scoring import NERC, score
from edl_core.text import map_types
from edl_core.text.bio import labelled, tag_runs, tagged_sentences

LANGUAGES = ("swa", "yor", "amh", "nep")
TYPES = ("LOC", "ORG", "PER")


@cache
def read(path, lang, types=TYPES):
    return [map_types(replace(d, lang=lang), types) for d in read_documents(Source.open(path))]


@cache
def corpus(path, lang, sentences=None, types=TYPES):
    """A CoNLL file, or its first sentences, read as `edl` reads it with no lexicon."""
    return Corpus(read(path, lang, types)[: sentences and sentences // SENTENCES_PER_DOCUMENT], lang)


def with_missed_names(document, share):
    """Without any mention of a share of the distinct names, chosen by a hash of their spelling."""
    kept = (m for m in document.mentions if zlib.crc32(document.surface(m).encode()) % 100 >= 100 * share)
    return replace(document, mentions=tuple(kept))


def f1(gold, found):
    return 100 * score(gold, found, measures=[NERC])[NERC].fscore


def _features(words):
    def word_features(word):
        shape = "A" if word.isupper() else "Aa" if word[0].isupper() else "9" if word[0].isdigit() else "a"
        return [f"w={word.lower()}", f"shape={shape}"]

    padded = ["<s>", "<s>", *words, "</s>", "</s>"]
    return [
        ["bias", *(f"{n}:{f}" for n in range(5) for f in word_features(padded[i + n]))]
        + [f"{side}={part}" for n in (1, 2, 3, 4) for side, part in (("p", word[:n]), ("s", word[-n:]))]
        for i, word in enumerate(words)
    ]


def crf_baseline(training, documents):
    """A classic feature CRF (python-crfsuite): words, affixes, shapes and two neighbours on each side."""
    trainer = pycrfsuite.Trainer(params={"c1": 0.05, "c2": 0.05, "max_iterations": 100}, verbose=False)
    for document in training:
        for tokens, tags in tagged_sentences(document, split_tokens=False):
            trainer.append(_features([document.text[a:b] for a, b in tokens]), tags)
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(path := str(Path(folder, "crf")))
        (tagger := pycrfsuite.Tagger()).open(path)
    for document in documents:
        mentions = [
            labelled(sentence.tokens[first].start, sentence.tokens[last - 1].end, label)
            for sentence in document.sentences
            for first, last, label in tag_runs(tagger.tag(_features(document.words(sentence))))
        ]
        yield replace(document, mentions=tuple(mentions))
