"""Every figure of the tagger in docs/benchmarks.md.

    python -m benchmarks.tagger DATA [--on dev] [PART...]

DATA has ner/<lang>/{train,dev,test}.txt and ner/other/. Tune only with --on dev. The parts are the functions in
PARTS; all of them take about two hours on one core.
"""

import argparse
import copy
import resource
import time
from dataclasses import replace
from pathlib import Path
from statistics import mean

import numpy as np

from benchmarks.ner import LANGUAGES, TYPES, corpus, crf_baseline, f1, read, with_missed_names
from benchmarks.simulation import at_random, by_uncertainty, simulate
from edl_core.pipeline.corpus import Corpus
from edl_core.pipeline.model import Model
from edl_core.pipeline.tag import pipeline_for, tag_corpus
from edl_core.pipeline.training import TrainingData, train_model
from edl_core.pretrained import encoder_setting
from edl_core.progress import quiet
from edl_core.tagging.evidence import Passage, with_evidence
from edl_core.tagging.priming import day_zero_tagger
from edl_core.tagging.settings import PRESETS


def preset(name, **changes):
    return replace(PRESETS[name], encoder=encoder_setting(), **changes)


def train_on(corpus, settings, types, borrowed=()):
    return train_model(TrainingData.of_corpus(corpus, types, borrowed), settings)


def row(title, values, decimals=1):
    cells = [f"{value:,.{decimals}f}" for value in (*values, mean(values))]
    print(f"| {title} |", " | ".join(cells), "|", flush=True)


class Benchmark:
    def __init__(self, data, on):
        self.data, self.on = data, on

    def path(self, lang, part):
        return self.data / "ner" / lang / f"{part}.txt"

    def training(self, lang, sentences, missed=0.0):
        training_corpus = copy.copy(corpus(self.path(lang, "train"), lang, sentences))
        training_corpus.documents = [with_missed_names(document, missed) for document in training_corpus.documents]
        return training_corpus

    def test(self, lang):
        return corpus(self.path(lang, self.on), lang)

    def score(self, lang, model):
        return f1(self.test(lang).documents, tag_corpus(self.test(lang), model, TYPES))

    def rows(self, title, make):
        row(title, [self.score(lang, make(lang)) for lang in LANGUAGES])

    def crf(self, title, sentences, missed=0.0):
        tests = {lang: self.test(lang).documents for lang in LANGUAGES}
        row(
            title,
            [f1(t, crf_baseline(self.training(lang, sentences, missed).documents, t)) for lang, t in tests.items()],
        )

    def curve(self):
        self.rows("quick, 0 sentences", lambda lang: Model(day_zero_tagger(encoder_setting(), TYPES, quiet)))
        for n in (50, 200, 800):
            self.rows(f"quick, {n}", lambda lang, n=n: train_on(self.training(lang, n), preset("quick"), TYPES))
            self.crf(f"CRF, {n}", n)

    def borrow(self):
        def borrowing(lang):
            others = [self.training(other, 800) for other in LANGUAGES if other != lang]
            return train_on(Corpus([]), preset("quick"), TYPES, others)

        self.rows("quick, 0, borrowing 800 from each of the other three", borrowing)

    def missed(self):
        trusting = preset("quick", missed_names=False)
        self.rows(
            "quick, 800, 40% of names unlabelled",
            lambda lang: train_on(self.training(lang, 800, 0.4), preset("quick"), TYPES),
        )
        self.rows("the same with --complete", lambda lang: train_on(self.training(lang, 800, 0.4), trusting, TYPES))
        self.crf("CRF, 800, 40% of names unlabelled", 800, 0.4)
        self.rows(
            "quick, 800, fully labelled, --complete", lambda lang: train_on(self.training(lang, 800), trusting, TYPES)
        )

    def calibration(self):
        """The gap between confidence and accuracy, averaged over ten bins of suggestions."""
        gaps = []
        for lang in LANGUAGES:
            model, test = train_on(self.training(lang, 200), preset("quick"), TYPES), self.test(lang)
            rules = pipeline_for(test, model).rules(lang)
            found = model.tagger.tag([with_evidence(document, rules) for document in test.documents])
            pairs = sorted(
                (name.confidence, any((name.span, name.type) == (m.span, m.type) for m in document.mentions))
                for document, output in zip(test.documents, found, strict=True)
                for name in output.names
            )
            gaps.append(
                100 * mean(abs(part[:, 0].mean() - part[:, 1].mean()) for part in np.array_split(np.array(pairs), 10))
            )
        row("quick, 200: calibration error, in points", gaps)

    def light(self):
        def distilled(lang):
            whole = corpus(self.path(lang, "train"), lang)
            rest = [replace(document, mentions=(), annotated=False) for document in whole.documents[32:]]
            data = replace(TrainingData.of_corpus(whole, TYPES), documents=whole.documents[:32], unlabelled=rest)
            return train_model(data, preset("light"))

        self.rows("light, 800", lambda lang: train_on(self.training(lang, 800), preset("light"), TYPES))
        self.rows("light, 800, distilled on the rest of the training file", distilled)

    def zhi(self):
        self.rows("zhi, 800", lambda lang: train_on(self.training(lang, 800), preset("zhi"), TYPES))

    def simulation(self):
        engine, baseline = zip(
            *(simulate(self.training(lang, 800), preset("quick")) for lang in LANGUAGES), strict=True
        )
        row("Corrections per 100 names", engine)
        row("The same, only propagating earlier names", baseline)

    def queue(self):
        """From a pool of 48 documents of 25 sentences. The random order is the mean of three."""
        steps, ours, chance = (2, 4, 8), [], []
        for lang in LANGUAGES:
            pool = self.training(lang, 1200)
            ours.append([self.score(lang, model) for model in by_uncertainty(pool, preset("quick"), steps)])
            runs = [[self.score(lang, t) for t in at_random(pool, preset("quick"), steps, seed)] for seed in range(3)]
            chance.append(np.mean(runs, axis=0))
        for i, size in enumerate(steps):
            row(f"{size} documents, the most doubtful first", [curve[i] for curve in ours])
            row(f"{size} documents, at random", [curve[i] for curve in chance])

    def speed(self):
        """Run it alone, with nothing else on the machine."""
        seconds, rates = [], []
        for lang in LANGUAGES:
            training_corpus = self.training(lang, 800)
            train_on(training_corpus, preset("quick", max_steps=1), TYPES)  # fills the cache
            started = time.perf_counter()
            train_on(training_corpus, preset("quick"), TYPES)
            seconds.append(time.perf_counter() - started)
        row("Seconds to retrain on 800 cached sentences", seconds)
        print(f"| Peak memory so far, GB | | | | | {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:.1f} |")
        whole = []
        for lang in LANGUAGES:
            model, documents = (
                train_on(self.training(lang, 50), preset("light", max_steps=100), TYPES),
                read(self.path(lang, "train"), lang),
            )
            words = sum(len(s.tokens) for d in documents for s in d.sentences)
            started = time.perf_counter()
            model.tagger.tag([Passage(document) for document in documents])
            rates.append(words / (time.perf_counter() - started))
            started = time.perf_counter()
            list(tag_corpus(Corpus(documents, lang), model, TYPES))
            whole.append(words / (time.perf_counter() - started))
        row("light: words a second, the network alone", rates, 0)
        row("light: words a second, with romanizing, glossing and rules", whole, 0)

    def alone(self, title, train, test, lang, types, name, sentences=None):
        """One language, beside the CRF."""
        training, held = corpus(train, lang, sentences, types), corpus(test, lang, None, types)
        ours = f1(held.documents, tag_corpus(held, train_on(training, preset(name), types), types))
        baseline = f1(held.documents, crf_baseline(training.documents, held.documents))
        print(f"| {title}: {ours:.1f} (CRF {baseline:.1f}) | | | | | |", flush=True)

    def others(self):
        folder = self.data / "ner" / "other"
        self.alone(
            "quick, 800, Urdu", folder / "urd-train.txt", folder / f"urd-{self.on}.txt", "urd", TYPES, "quick", 800
        )
        weibo = [folder / f"zho-weibo-{part}.conll" for part in ("train", self.on)]
        self.alone("quick, all of Weibo, NAM and NOM", *weibo, "zho", ("GPE", *TYPES), "quick")

    def full(self):
        self.alone(
            "full, all of swa, with DATE",
            self.path("swa", "train"),
            self.path("swa", self.on),
            "swa",
            ("DATE", *TYPES),
            "full",
        )


PARTS = ("speed", "curve", "borrow", "missed", "calibration", "light", "zhi", "others", "simulation", "queue", "full")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--on", choices=("dev", "test"), default="test")
    parser.add_argument("parts", nargs="*", default=PARTS)
    arguments = parser.parse_intermixed_args()
    print("| F1, unless stated |", " | ".join(LANGUAGES), "| Mean |\n|---|---|---|---|---|---|")
    for part in arguments.parts:
        getattr(Benchmark(arguments.data, arguments.on), part)()
