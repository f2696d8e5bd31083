"""The CRF's dynamic programs agree with going through every path, one by one."""

import itertools

import pytest
import torch

from edl_core.tagging.decoders import Crf

WIDTH = 4
TAGS = 5
MASK = torch.tensor([[True, True, True], [True, True, False]])  # [sentences, words]
SENTENCES, WORDS = MASK.shape


@pytest.fixture
def crf():
    torch.manual_seed(0)
    crf = Crf(WIDTH, TAGS)
    torch.nn.init.normal_(crf.transitions)
    return crf


@pytest.fixture
def states(crf):
    return torch.randn(SENTENCES, WORDS, WIDTH)


def scores_by_path(crf, emissions):
    """`emissions` are one sentence's, [words, tags]. Its first tag follows an O, which is tag 0."""
    transitions = crf.transitions + crf.allowed
    scores = {}
    for path in itertools.product(range(TAGS), repeat=len(emissions)):
        emitted = emissions[range(len(path)), path].sum()
        scores[path] = crf.allowed[0, path[0]] + emitted + transitions[path[:-1], path[1:]].sum()
    return scores


def log_partition(crf, emissions):
    return torch.stack(list(scores_by_path(crf, emissions).values())).logsumexp(0)


def test_the_loss_has_the_gradient_of_the_exact_likelihood(crf, states):
    label_log_weights = -3 * torch.rand(SENTENCES, WORDS, TAGS)
    exact_loss = 0
    for emissions, log_weights, is_word in zip(crf.emit(states), label_log_weights, MASK, strict=True):
        of_all_paths = log_partition(crf, emissions[is_word])
        of_labelled_paths = log_partition(crf, (emissions + log_weights)[is_word])
        exact_loss += of_all_paths - of_labelled_paths
    loss = crf.loss(states, label_log_weights, MASK)[0]

    parameters = list(crf.parameters())
    exact_gradients = torch.autograd.grad(exact_loss, parameters)
    gradients = torch.autograd.grad(loss, parameters)
    for exact_gradient, gradient in zip(exact_gradients, gradients, strict=True):
        assert torch.allclose(exact_gradient, gradient, atol=1e-4)


def test_decoding_finds_the_best_path(crf, states):
    all_emissions = crf.emit(states)
    all_tags = crf.decode(all_emissions, MASK, 1.0).tags
    for emissions, tags, is_word in zip(all_emissions, all_tags, MASK, strict=True):
        scores = scores_by_path(crf, emissions[is_word])
        assert tuple(tags[is_word].tolist()) == max(scores, key=scores.get)
