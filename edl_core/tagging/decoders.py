"""The parts that turn word states into tags. Tags are numbered as in `labels.tag_names`."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

NEG_INF = -50.0
"""The log weight of what cannot happen. It is finite, so that no gradient is undefined."""


class Decoded(NamedTuple):
    tags: Tensor  # [sentences, longest]
    chances: Tensor  # [sentences, longest, tags]


def bio_steps(tags: int) -> Tensor:
    """[from, to]: an I follows only its own B or I. Row 0 also holds for the start of a sentence."""
    source, target = torch.meshgrid(torch.arange(tags), torch.arange(tags), indexing="ij")
    is_inside = (target > 0) & (target % 2 == 0)
    return torch.where(is_inside & (source != target) & (source != target - 1), NEG_INF, 0.0)


class Crf(nn.Module):
    allowed: Tensor

    def __init__(self, inputs: int, tags: int) -> None:
        super().__init__()
        self.emit = nn.Linear(inputs, tags)
        self.steps = nn.Parameter(torch.zeros(tags, tags))
        self.register_buffer("allowed", bio_steps(tags), persistent=False)

    def loss(self, states: Tensor, weights: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """A loss that favours the paths that the labels permit, and each tag's chance given the labels.

        `weights` [sentences, longest, tags] says in logs how well each tag of each word agrees with them.
        """
        scores = self.emit(states)
        both = torch.cat([scores, scores + weights])
        with torch.no_grad():
            chances, pairs = self._forward_backward(both, mask.repeat(2, 1))
        # The gradient of a log partition is its expected counts, so this sum has the likelihood's gradient.
        size = len(mask)
        expected = (chances[:size] - chances[size:]) * mask[..., None]
        return (expected * scores).sum() + ((pairs[:size] - pairs[size:]).sum(0) * self.steps).sum(), chances[size:]

    def decode(self, scores: Tensor, mask: Tensor, temperature: float) -> Decoded:
        steps = self.steps + self.allowed
        best = scores[:, 0] + self.allowed[0]
        stay = torch.arange(len(steps), device=mask.device)
        pointers = []
        for t in range(1, scores.shape[1]):
            onward, source = (best[:, :, None] + steps).max(1)
            best = torch.where(mask[:, t, None], onward + scores[:, t], best)
            pointers.append(torch.where(mask[:, t, None], source, stay))
        return Decoded(_trace(best, pointers), self._forward_backward(scores, mask, temperature)[0])

    def _forward_backward(self, scores: Tensor, mask: Tensor, temperature: float = 1.0) -> tuple[Tensor, Tensor]:
        """Each tag's chance at each word, and the expected number of each step in each sentence."""
        steps = (self.steps / temperature + self.allowed).double().exp()
        emitted = (scores.double() / temperature).softmax(2)
        ends = (~mask).unbind(1)
        ahead = [functional.normalize(emitted[:, 0] * self.allowed[0].double().exp(), p=1, eps=1e-300)]
        for row in emitted.unbind(1)[1:]:
            ahead.append(functional.normalize(ahead[-1] @ steps * row, p=1, eps=1e-300))
        behind = [torch.ones_like(ahead[0])]
        for t in range(len(ends) - 1, 0, -1):
            before = functional.normalize((emitted[:, t] * behind[-1]) @ steps.T, p=1, eps=1e-300)
            behind.append(before.masked_fill(ends[t][:, None], 1.0))
        alpha, beta = torch.stack(ahead, 1), torch.stack(behind[::-1], 1)
        arriving = (emitted * beta)[:, 1:]
        totals = (alpha[:, :-1] @ steps * arriving).sum(2, keepdim=True)
        pairs = alpha[:, :-1].transpose(1, 2) @ (arriving / totals * mask[:, 1:, None]) * steps
        return functional.normalize(alpha * beta, p=1, dim=2, eps=1e-300).float(), pairs.float()


class LabelGru(nn.Module):
    """ZHI-EDL's decoder: a GRU that is fed each word's state and the previous word's tag."""

    allowed: Tensor

    def __init__(self, inputs: int, tags: int, hidden: int = 256) -> None:
        super().__init__()
        self.previous = nn.Embedding(tags, 32)
        self.gru = nn.GRU(inputs + 32, hidden, batch_first=True)
        self.out = nn.Linear(hidden, tags)
        self.emit = nn.Identity()
        self.register_buffer("allowed", bio_steps(tags), persistent=False)

    def loss(self, states: Tensor, weights: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        tags = weights.argmax(2)
        outputs, _ = self.gru(torch.cat([states, self.previous(functional.pad(tags[:, :-1], (1, 0)))], dim=2))
        return functional.cross_entropy(self.out(outputs)[mask], tags[mask], reduction="sum"), weights.softmax(2)

    def decode(self, states: Tensor, mask: Tensor, temperature: float) -> Decoded:
        """Viterbi, keeping for each tag the GRU state of the best path that ends in it."""
        size, tags = len(states), len(self.allowed)
        stay = torch.arange(tags, device=mask.device)
        best = torch.where(stay == 0, 0.0, -1e9).expand(size, tags)
        hidden = states.new_zeros(size, tags, self.gru.hidden_size)
        pointers, chances = [], []
        for t in range(states.shape[1]):
            fed = torch.cat([states[:, t, None].expand(-1, tags, -1), self.previous.weight.expand(size, -1, -1)], dim=2)
            hidden = self.gru(fed.flatten(0, 1)[:, None], hidden.flatten(0, 1)[None])[1].view(size, tags, -1)
            onward, source = (best[:, :, None] + self.out(hidden).log_softmax(2) + self.allowed).max(1)
            hidden = hidden.gather(1, source[..., None].expand_as(hidden))
            best = torch.where(mask[:, t, None], onward, best)
            pointers.append(torch.where(mask[:, t, None], source, stay))
            chances.append((onward / temperature).softmax(1))
        return Decoded(_trace(best, pointers[1:]), torch.stack(chances, 1))


def _trace(best: Tensor, pointers: list[Tensor]) -> Tensor:
    path = [best.argmax(1, keepdim=True)]
    for source in reversed(pointers):
        path.append(source.gather(1, path[-1]))
    return torch.cat(path[::-1], dim=1)
