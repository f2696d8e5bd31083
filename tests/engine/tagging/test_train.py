import itertools
import random
from dataclasses import replace

import numpy as np
import pytest
import torch

from edl_core.curation.fingerprints import of_reviewed
from edl_core.errors import EdlError
from edl_core.files import home
from edl_core.pipeline import heldout
from edl_core.pretrained.encoder import Encoder, prune_cache
from edl_core.progress import quiet
from edl_core.scoring import NERC, score
from edl_core.tagging.decoders import Crf
from edl_core.tagging.evidence import Passage
from edl_core.tagging.priming import parse, primed, primer
from edl_core.tagging.settings import PRESETS
from edl_core.tagging.tagger import WEIGHTS, Tagger
from edl_core.tagging.train import train
from edl_core.text import DEFAULT_TYPES, Sentence, segmented
from tests import made_up

SMALL = {"quick": {"min_steps": 60}, "light": {"min_steps": 80}, "zhi": {"hidden": 48}, "full": {"learning_rate": 3e-3}}
UNSEEN = made_up.documents(4, seed=1)


def trained(preset, encoder, documents=None, **options):
    settings = replace(PRESETS[preset], encoder=encoder, **SMALL[preset])
    passages = [Passage(d) for d in (made_up.documents(12) if documents is None else documents)]
    return train(passages, settings, options.pop("types", DEFAULT_TYPES), **options)


def tagged(tagger, documents=UNSEEN):
    found = tagger.tag([Passage(d) for d in documents])
    return [replace(document, mentions=tuple(own.names)) for document, own in zip(documents, found, strict=True)]


def counts(tagger, documents=UNSEEN):
    return score(documents, tagged(tagger, documents))[NERC]


@pytest.fixture(scope="module")
def light():
    return trained("light", "")


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_learns_new_names_nested_ones_too_and_survives_saving(preset, encoder, tmp_path):
    tagger = trained(preset, encoder)
    assert counts(tagger).fscore > 0.9
    tagger.save(tmp_path / "model")
    assert tagged(Tagger.load(tmp_path / "model")) == tagged(tagger)


def test_the_same_seed_and_data_give_the_same_model(light):
    again = trained("light", "").network.state_dict()
    assert all(torch.equal(weight, again[name]) for name, weight in light.network.state_dict().items())


def test_the_day_zero_tagger_has_learned_the_primer(encoder):
    documents = list(primer())
    assert {m.type for d in documents for m in d.mentions} == set(DEFAULT_TYPES)
    assert counts(primed(encoder, DEFAULT_TYPES, quiet), documents[:20]).fscore > 0.5


def test_a_long_sentence_is_windowed_not_cut(light, encoder):
    (document,) = made_up.documents(1, seed=2, lines=120)
    document = replace(document, sentences=(Sentence(tuple(t for s in document.sentences for t in s.tokens)),))
    assert score([document], tagged(light, [document]), ["PER"])[NERC].recall > 0.95
    words = document.words(document.sentences[0])
    (vectors,) = Encoder(encoder).vectors([words])
    assert len(vectors) == len(words) > 600
    assert vectors.isfinite().all()


def test_nominals_are_suggested_where_they_are_annotated():
    def with_nominals(document):
        return replace(document, mentions=tuple(replace(m, mention_type="NOM") for m in document.mentions))

    tagger = trained("light", "", [with_nominals(d) for d in made_up.documents(12)])
    assert counts(tagger, [with_nominals(d) for d in UNSEEN]).fscore > 0.9


def test_unreviewed_text_is_not_learned_as_no_names():
    unread = [replace(d, mentions=(), reviewed=()) for d in made_up.documents(30, seed=3)]
    tagger = trained("light", "", made_up.documents(12) + unread)
    assert tagger.record["sentences"] == 120
    assert counts(tagger).recall > 0.9


def test_borrowed_types_are_mapped_onto_the_projects():
    other = [
        replace(d, mentions=tuple(replace(m, type={"PER": "PERSON"}.get(m.type, m.type)) for m in d.mentions))
        for d in made_up.documents(100)
    ]
    tagger = trained("light", "", [], types=["PER", "LOC"], borrowed=[Passage(d) for d in other])
    assert {m.type for d in tagged(tagger) for m in d.mentions} == {"PER", "LOC"}


def test_overlooked_names_are_not_learned_as_no_names():
    rng = random.Random(0)
    careless = [replace(d, mentions=tuple(m for m in d.mentions if rng.random() < 0.35)) for d in made_up.documents(12)]
    lent = [Passage(d) for d in made_up.documents(60, seed=4)]
    settings = replace(PRESETS["light"], min_steps=80, rehearsed=0)
    wary, trusting = (
        train([Passage(d) for d in careless], replace(settings, missed_names=flag), borrowed=lent)
        for flag in (True, False)
    )
    assert wary.record["estimated_miss_rate"] > 0.3
    assert counts(wary).recall > counts(trusting).recall + 0.2


def test_word_vectors_and_a_teachers_tags_are_learned_from(encoder):
    vectors = {"rais": np.ones(7, np.float32), "unseen": np.full(7, 2, np.float32)}
    bare = [Passage(replace(d, mentions=())) for d in made_up.documents(10, seed=5)]
    tagger = trained("light", encoder, made_up.documents(4), vectors=vectors, unlabelled=bare)
    row = tagger.network.state_dict()["inputs.words.table"][tagger.vocabulary.index("unseen") + 1]
    assert row.tolist() == pytest.approx([2] * 7, abs=0.05)
    assert counts(tagger).fscore > 0.9


def test_there_must_be_names_to_learn_from():
    with pytest.raises(EdlError, match="no names"):
        trained("light", "", [parse("d", "hakuna jina hapa", "swa")])


def test_a_damaged_model_is_refused_in_plain_words(light, tmp_path):
    light.save(tmp_path)
    (tmp_path / WEIGHTS).write_bytes(b"junk")
    with pytest.raises(EdlError, match="damaged"):
        Tagger.load(tmp_path)


def test_vectors_are_cached_and_the_cache_is_bounded(encoder):
    (first,) = Encoder(encoder).vectors([["moja", "mbili"]])
    stages = []
    (second,) = Encoder(encoder).vectors([["moja", "mbili"]], lambda *stage: stages.append(stage))
    assert torch.equal(first, second)
    assert not stages
    prune_cache(5000)
    assert 0 < sum(path.stat().st_size for path in (home() / "vectors").glob("*/*")) <= 5000


def test_the_crf_agrees_with_counting_every_path():
    torch.manual_seed(0)
    crf, states = Crf(4, 5), torch.randn(2, 3, 4)
    torch.nn.init.normal_(crf.steps)
    mask, weights = torch.tensor([[True] * 3, [True, True, False]]), -3 * torch.rand(2, 3, 5)

    def totals(scores):
        steps = crf.steps + crf.allowed
        paths = list(itertools.product(range(5), repeat=len(scores)))
        return paths, torch.stack(
            [crf.allowed[0, p[0]] + scores[range(len(p)), p].sum() + steps[p[:-1], p[1:]].sum() for p in paths]
        )

    scores = crf.emit(states)
    rows = [(scores[i, mask[i]], weights[i, mask[i]]) for i in range(2)]
    exact = sum(totals(own)[1].logsumexp(0) - totals(own + agree)[1].logsumexp(0) for own, agree in rows)
    for want, got in zip(
        *(torch.autograd.grad(loss, list(crf.parameters())) for loss in (exact, crf.loss(states, weights, mask)[0])),
        strict=True,
    ):
        assert torch.allclose(want, got, atol=1e-4)
    for (own, _), found in zip(rows, crf.decode(scores, mask, 1.0).tags, strict=True):
        paths, values = totals(own)
        assert tuple(found[: len(own)].tolist()) == paths[values.argmax()]


def test_held_out_documents_are_stable_with_near_duplicates_together():
    documents = made_up.documents(80, lines=30)
    training, held_out = heldout.split(documents)
    assert 5 < len(held_out) < 30
    assert heldout.split(documents[::-1])[1] == held_out[::-1]
    copies = [segmented(replace(d, id="copy", text=d.text + " Mwisho", sentences=())) for d in held_out]
    assert all(map(heldout.is_held_out, copies))
    assert not of_reviewed(training) & of_reviewed(held_out)
    assert heldout.split(training[:2] + held_out[:1]) == (training[:2] + held_out[:1], [])
