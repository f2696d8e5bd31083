"""A simulated annotator who fixes each document's suggestions to the gold labels, with retraining as in the app."""

import random
from dataclasses import replace

from benchmarks.ner import TYPES
from edl_core.pipeline import heldout
from edl_core.pipeline.model import Model
from edl_core.pipeline.tag import pipeline_for
from edl_core.pipeline.training import TrainingData, train_model
from edl_core.progress import quiet
from edl_core.tagging.known_names import names_in
from edl_core.tagging.priming import day_zero_tagger
from edl_core.text import Mention


def wrong_ones(gold, suggested):
    return [s for s in suggested if not any(s.overlaps(*m.span) for m in gold.mentions)]


def corrections(gold, suggested):
    """One for each name that must be added, retyped or resized, and one for each suggestion that is rejected."""
    right = {(s.span, s.type) for s in suggested}
    return sum((m.span, m.type) not in right for m in gold.mentions) + len(wrong_ones(gold, suggested))


def propagated(document, earlier):
    """The baseline: every earlier name, with its latest type, wherever it occurs again; longest first."""
    known = {d.surface(m): m.type for d in earlier for m in d.mentions}
    found = []
    for sentence in document.sentences:
        for i, (start, _) in enumerate(sentence.tokens):
            ends = [end for _, end in sentence.tokens[i : i + 10] if document.text[start:end] in known]
            if ends and not (found and start < found[-1].end):
                found.append(Mention(start, ends[-1], known[document.text[start : ends[-1]]]))
    return found


def simulate(corpus, settings):
    """Corrections per 100 names: with the engine, and with propagation alone."""
    model, done, counts = Model(day_zero_tagger(settings.encoder, TYPES, quiet)), [], [0, 0]
    for document in corpus.documents:
        if done:
            model = trained(corpus, heldout.split(done)[0], settings)
        shown = as_in_the_room(corpus, model, done).find(document).document.mentions
        counts[0] += corrections(document, shown)
        counts[1] += corrections(document, propagated(document, done))
        done.append(replace(document, rejected=tuple(s.span for s in wrong_ones(document, shown))))
    return [100 * count / sum(len(d.mentions) for d in done) for count in counts]


def as_in_the_room(corpus, model, done):
    return replace(pipeline_for(corpus, model, TYPES), known_names=names_in(done))


def by_uncertainty(corpus, settings, steps):
    """The model after each number of documents in `steps`, if the queue always hands out the most doubtful."""
    model, pool, done = Model(day_zero_tagger(settings.encoder, TYPES, quiet)), list(corpus.documents), []
    while len(done) < max(steps):
        pipeline = as_in_the_room(corpus, model, done)
        done.append(max(pool, key=lambda document: pipeline.find(document).uncertainty))
        pool.remove(done[-1])
        model = trained(corpus, done, settings)
        if len(done) in steps:
            yield model


def at_random(corpus, settings, steps, seed):
    order = random.Random(seed).sample(corpus.documents, max(steps))
    return (trained(corpus, order[:size], settings) for size in steps)


def trained(corpus, documents, settings):
    return train_model(replace(TrainingData.of_corpus(corpus, TYPES), documents=documents), settings)
