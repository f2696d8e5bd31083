"""Trains a tagger of any preset."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
import torch

from edl_core.errors import EdlError
from edl_core.progress import Progress, quiet
from edl_core.tagging import missed
from edl_core.tagging.evidence import Passage
from edl_core.tagging.examples import Example, labelled_examples, levels
from edl_core.tagging.known_names import names_in
from edl_core.tagging.labels import tag_names
from edl_core.tagging.loop import fit
from edl_core.tagging.priming import labels_for, primed, primer_examples
from edl_core.tagging.settings import PRESETS, Settings
from edl_core.tagging.tagger import Tagger
from edl_core.text import exact_key, map_types
from edl_core.text.bio import label, tag_runs

MIN_NESTED = 3
"""With fewer nested names than this, the project is taken not to annotate them."""


def train(
    passages: Sequence[Passage],
    settings: Settings,
    types: Collection[str] | None = None,
    borrowed: Sequence[Passage] = (),
    unlabelled: Sequence[Passage] = (),
    vectors: dict[str, np.ndarray] | None = None,
    progress: Progress = quiet,
) -> Tagger:
    """Learn from the reviewed sentences of `passages`, and from `borrowed` ones in any language.

    `unlabelled` passages are tagged by a quick model, and learned from too.
    `types` defaults to those in the passages. `vectors` are pretrained word vectors by `exact_key`.
    """
    documents = [passage.document for passage in passages]
    own = [
        [m for m in d.mentions if (not types or m.type in types) and d.is_reviewed(m.start, m.start + 1)]
        for d in documents
    ]
    types = sorted(types or {mention.type for mentions in own for mention in mentions})
    borrowed = [passage._replace(document=map_types(passage.document, types)) for passage in borrowed]
    if not any(own) and not any(passage.document.mentions for passage in borrowed):
        raise EdlError("There are no names to learn from. Mark some sentences that have names as done first.")
    taught = _distilled(passages, settings, types, borrowed, unlabelled, progress) if unlabelled else []
    if vectors:
        settings = replace(settings, word_width=len(next(iter(vectors.values()))))
    counts = Counter(
        exact_key(w) for p in (*passages, *borrowed, *taught) for s in p.document.sentences for w in p.document.words(s)
    )
    tagger = Tagger(
        settings,
        labels=sorted({*types, *(label(mention) for mentions in own for mention in mentions)}),
        nested=sum(len(levels(mentions)[1]) for mentions in own) >= MIN_NESTED,
        vocabulary=list(dict.fromkeys([*counts, *(vectors or ())])) if settings.word_width else [],
        names=names_in(replace(document, mentions=tuple(m)) for document, m in zip(documents, own, strict=True)),
    )
    if vectors:
        rows = [row for row, word in enumerate(tagger.vocabulary, start=1) if word in vectors]
        known = np.stack([vectors[tagger.vocabulary[row - 1]] for row in rows])
        tagger.network.state_dict()["inputs.words.table"][rows] = torch.from_numpy(known).to(tagger.network.device)
    is_primed = settings.encoder_use == "frozen" and bool(labels_for(types))
    if is_primed:
        _start_from(primed(settings.encoder, types, progress), tagger)

    by_document = [labelled_examples(passage, tagger.labels) for passage in passages]
    examples = [example for document in by_document for example in document]
    by_lender = [labelled_examples(passage, tagger.labels) for passage in borrowed]
    lent = [example for document in by_lender for example in document]
    tagger.add_vectors([*examples, *lent], progress, learn=True)
    missed.trust([*examples, *lent])
    for passage, partial in zip(borrowed, by_lender, strict=True):
        if is_primed and passage.document.partial:
            missed.fill_in(partial, tagger.predict([partial])[0], tagger.labels)
    rehearse = primer_examples(tagger, progress) if is_primed else []
    if lent:
        fit(tagger.network, lent, replace(settings, epochs=3, patience=0, max_steps=600), progress, rehearse)
    rate = 0.0
    if examples:
        # Overlooked names show up against the opinion of a model that has not seen these labels.
        if settings.missed_names and (is_primed or lent):
            rate = missed.allow_for(by_document, tagger.predict(by_document), tagger.labels)
        elif settings.missed_names and settings.encoder_use == "tuned" and labels_for(types):
            outside = primed(settings.encoder, types, progress)
            outside.add_vectors(examples, progress)
            rate = missed.allow_for(by_document, outside.predict(by_document), outside.labels)
        kept = examples[9::10] if settings.patience else []
        rest = [example for i, example in enumerate(examples) if not kept or i % 10 != 9]
        copied = [example for passage in taught for example in labelled_examples(passage, tagger.labels)]
        missed.trust(copied)
        fit(
            tagger.network,
            rest + copied,
            settings,
            progress,
            rehearse + lent,
            (lambda: _fscore(tagger, kept)) if kept else None,
            rate,
        )
    tagger.record = {
        "sentences": len(examples),
        "names": sum(map(len, own)),
        "borrowed_sentences": len(lent),
        "estimated_miss_rate": round(rate, 3),
    }
    return tagger


def _distilled(
    passages: Sequence[Passage],
    settings: Settings,
    types: Collection[str],
    borrowed: Sequence[Passage],
    unlabelled: Sequence[Passage],
    progress: Progress,
) -> list[Passage]:
    quick = replace(PRESETS["quick"], encoder=settings.encoder, seed=settings.seed, missed_names=settings.missed_names)
    teacher = train(passages, quick, types, borrowed, progress=progress)
    taught = []
    for done, passage in enumerate(unlabelled):
        progress("Tagging text to learn from", done, len(unlabelled))
        names = tuple(teacher.tag([passage])[0].names)
        taught.append(passage._replace(document=replace(passage.document, mentions=names, reviewed=None)))
    return taught


def _start_from(start: Tagger, tagger: Tagger) -> None:
    """Copy a tagger's weights. Labels that it lacks start as unlikely."""
    tagger.moments = dict(start.moments)
    source = tag_names(start.labels)
    shared = [(i, source.index(name)) for i, name in enumerate(tag_names(tagger.labels)) if name in source]
    new, old = torch.tensor(shared).T
    given = start.network.state_dict()
    given |= {name.replace("outer.", "inner."): weight for name, weight in given.items()}
    for name, weight in tagger.network.state_dict().items():
        if name.endswith(".steps"):
            weight[new[:, None], new] = given[name][old[:, None], old]
        elif ".emit." in name:
            weight.fill_(-2.0 if name.endswith("bias") else 0.0)
            weight[new] = given[name][old]
        else:
            weight.copy_(given[name])


def _fscore(tagger: Tagger, examples: Sequence[Example]) -> float:
    names = tag_names(tagger.labels)
    matched = total = 0
    for example, prediction in zip(examples, tagger.predict([examples])[0], strict=True):
        assert example.tags is not None
        gold, found = (
            {*tag_runs([names[max(t, 0)] for t in tags])} for tags in (example.tags[:, 0], prediction.tags[0])
        )
        matched += 2 * len(gold & found)
        total += len(gold) + len(found)
    return matched / max(total, 1)
