"""Every figure of linking in docs/benchmarks.md.

    python -m benchmarks.linking DATA [PART...]

DATA has linking/ and names/. The parts are the functions in PARTS. Run `speed` and `million` alone.
"""

import json
import random
import sys
import tempfile
import time
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import mean, quantiles

from benchmarks.measuring import timed_child
from edl_core.formats import Source, read_documents
from edl_core.kb import KnowledgeBase, build_from
from edl_core.linking import Linker, name_of
from edl_core.pipeline.corpus import Corpus
from edl_core.reading import Reader
from edl_core.scoring import NERC, score
from edl_core.text import DEFAULT_TYPES

DATA = Path(sys.argv[1])
SCRATCH = tempfile.TemporaryDirectory()
LINKED = ("pol", "rus", "eng")
NAMED = ("amh", "nep", "kan", "che", "rus", "ara", "zho")


@cache
def kb(part):
    build_from([Source.open(DATA / part / "kb.jsonl.gz")], Path(SCRATCH.name, part))
    return KnowledgeBase(Path(SCRATCH.name, part))


@cache
def corpus(name):
    return Corpus(read_documents(Source.open(DATA / "linking" / f"{name}.jsonl")), kb=kb("linking"))


def scores(name, ranker=None, translate=True):
    gold = corpus(name).documents
    bare = [replace(d, mentions=tuple(replace(m, kb_id=None, alt_ids=()) for m in d.mentions)) for d in gold]
    return score(gold, corpus(name).linked(bare, ranker, translate))


def row(title, *values):
    print(f"| {title} |", " / ".join(f"{value:.3f}" for value in values), "|", flush=True)


def accuracy():
    results = [scores(f"{lang}-dev") for lang in LINKED]
    row("Link accuracy on pol / rus / eng, untrained", *(result["strong_all_match"].recall for result in results))
    row("CEAFm on pol / rus, gold spans", *(result["mention_ceaf"].fscore for result in results[:2]))
    off = [scores(f"{lang}-dev", translate=False) for lang in LINKED]
    row("Link accuracy with name translation off", *(result["strong_all_match"].recall for result in off))


@cache
def ranker():
    from edl_core.pipeline.ranker_training import train_ranker

    return train_ranker(corpus("rus-train").documents, corpus("rus-train").readers, kb("linking"))


def trained():
    row("Link accuracy on rus-train, untrained", scores("rus-train")["strong_all_match"].recall)
    row("Link accuracy on rus, trained on rus-train", scores("rus-dev", ranker())["strong_all_match"].recall)


def pairs(lang):
    return [line.split("\t") for line in (DATA / "names" / f"{lang}-dev.tsv").read_text(encoding="utf-8").splitlines()]


def names():
    for title, translate in (("Name top-1", True), ("The same with name translation off", False)):
        linker, results = Linker(kb("names"), translate=translate), []
        for lang in NAMED:
            reader = Reader(lang)
            found = ((linker.search(name_of(name, "", reader), True), english) for name, english in pairs(lang))
            results.append(mean(bool(entities) and entities[0].name == english for entities, english in found))
        row(f"{title}: {' / '.join(NAMED)} / mean", *results, mean(results))


def raw():
    """From raw text, with a quick tagger and a ranker that are trained on rus-train."""
    from edl_core.pipeline.tag import pipeline_for
    from edl_core.pipeline.training import TrainingData, train_model
    from edl_core.pretrained import encoder_setting
    from edl_core.tagging.settings import PRESETS

    settings = replace(PRESETS["quick"], encoder=encoder_setting())
    model = train_model(TrainingData.of_corpus(corpus("rus-train"), DEFAULT_TYPES), settings)
    held = corpus("rus-dev")
    for title, translate in [
        ("From raw text on rus: NERC / NERLC / CEAFm", True),
        ("The same with name translation off", False),
    ]:
        linker = Linker(held.kb, ranker=model.ranker, translate=translate)
        pipeline = replace(pipeline_for(held, model), linker=linker)
        results = score(held.documents, pipeline.tag_and_link(held.documents))
        row(title, *(results[name].fscore for name in (NERC, "strong_typed_all_match", "mention_ceaf")))


def speed():
    """No name has been seen before. The spelling that is learned once for a KB and a language is ready."""
    rates = []
    for lang in LINKED:
        dev_corpus = corpus(f"{lang}-dev")
        list(dev_corpus.linked(dev_corpus.documents[:1]))
        dev_corpus.kb = KnowledgeBase(Path(SCRATCH.name, "linking"))
        started = time.perf_counter()
        rates.append(
            sum(len(d.mentions) for d in dev_corpus.linked(dev_corpus.documents)) / (time.perf_counter() - started)
        )
    print("| Mentions linked a second, pol / rus / eng |", " / ".join(f"{rate:.0f}" for rate in rates), "|", flush=True)


def million():
    """The real names, and made-up ones that join parts of their words, to a million entities."""
    rng, path, folder = random.Random(0), Path(SCRATCH.name, "more.jsonl"), Path(SCRATCH.name, "million")
    words = [word for key in kb("names").main_keys(60_000) for word in key.title().split()]

    def word():
        one, other = rng.choice(words), rng.choice(words)
        return one if rng.random() < 0.3 else one[: rng.randint(2, 5)] + other[-rng.randint(2, 5) :].lower()

    with path.open("w", encoding="utf-8") as out:
        for i in range(1_000_000 - kb("names").size):
            name = " ".join(word() for _ in range(rng.choice((1, 2, 2, 3))))
            out.write(json.dumps({"id": f"X{i}", "name": name, "type": rng.choice(DEFAULT_TYPES)}) + "\n")
    edl = Path(sys.executable).with_name("edl")
    seconds, peak = timed_child([edl, "kb", "build", DATA / "names/kb.jsonl.gz", path, "--out", folder])
    print(f"| Building a KB of a million names | {seconds:.0f} s, {peak / 1000:.2f} GB |", flush=True)
    linker, times = Linker(KnowledgeBase(folder)), []
    for lang in NAMED:
        reader, (first, *rest) = Reader(lang), rng.sample(pairs(lang), 101)
        linker.search(name_of(first[0], "", reader))
        for typed in (name for pair in rest for name in pair):
            started = time.perf_counter()
            linker.search(name_of(typed, "", reader))
            times.append(1000 * (time.perf_counter() - started))
    median, p95 = (quantiles(times, n=20)[i] for i in (9, 18))
    print(f"| Search in a million names, ranking included | median {median:.0f} ms, p95 {p95:.0f} ms |")


PARTS = {part.__name__: part for part in (speed, accuracy, trained, names, raw, million)}

if __name__ == "__main__":
    print("| Measure | Result |\n|---|---|")
    for part in sys.argv[2:] or PARTS:
        PARTS[part]()
