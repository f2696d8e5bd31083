"""The training loop."""

import copy
import math
import random
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch

from edl_core.progress import Progress
from edl_core.tagging.examples import Batch, Example
from edl_core.tagging.missed import Allowance
from edl_core.tagging.network import Network
from edl_core.tagging.settings import Settings

HEAD_LEARNING_RATE = 2e-3
"""Of the new layers above an encoder that is being fine-tuned."""


def fit(
    network: Network,
    examples: Sequence[Example],
    settings: Settings,
    progress: Progress,
    rehearse: Sequence[Example] = (),
    validate: Callable[[], float] | None = None,
    miss_rate: float = 0.0,
) -> None:
    """Train in place. Each batch also gets a few of the `rehearse` examples, so that what they taught stays."""
    windows = [window for example in examples for window, _ in example.windows()]
    rehearsal = sorted((window for example in rehearse for window, _ in example.windows()), key=lambda e: len(e.words))
    per_epoch = math.ceil(len(windows) / settings.batch_sentences)
    steps = min(max(settings.epochs * per_epoch, min(settings.min_steps, 60 * per_epoch)), settings.max_steps)
    optimizer = _optimizer(network, settings)
    warm_up = max(1, steps // 12)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: 1.0 if settings.patience else min((step + 1) / warm_up, 1 - step / steps)
    )
    allowance = Allowance(miss_rate)
    rng = random.Random(settings.seed)
    best_score, best_step, best_weights = -1.0, 0, None
    for step, chosen in zip(range(1, steps + 1), _batches(windows, settings.batch_sentences, rng), strict=False):
        progress("Training", step, steps)
        network.train()
        if rehearsal:
            fitting = bisect_right(rehearsal, max(20, len(chosen[-1].words)), key=lambda e: len(e.words))
            chosen += rng.choices(rehearsal[: max(fitting, 1)], k=settings.rehearsed)
        optimizer.zero_grad()
        network.loss(Batch(chosen, network.device), allowance).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        optimizer.step()
        schedule.step()
        if validate and step % per_epoch == 0:
            if (score := validate()) > best_score or score == 0:
                best_score, best_step, best_weights = score, step, copy.deepcopy(network.state_dict())
            elif step - best_step >= settings.patience * per_epoch:
                break
    if best_weights:
        network.load_state_dict(best_weights)
    network.eval()


def _optimizer(network: Network, settings: Settings) -> torch.optim.Optimizer:
    if settings.optimizer == "adadelta":
        return torch.optim.Adadelta(network.parameters(), lr=settings.learning_rate, rho=0.95)
    trained = {name: weight for name, weight in network.named_parameters() if weight.requires_grad}
    is_new = {name: settings.encoder_use == "tuned" and not name.startswith("inputs.encoder") for name in trained}
    groups: list[dict[str, Any]] = [
        {"params": [trained[name] for name in trained if not is_new[name]]},
        {"params": [trained[name] for name in trained if is_new[name]], "lr": HEAD_LEARNING_RATE},
    ]
    return torch.optim.AdamW(groups, lr=settings.learning_rate, weight_decay=settings.weight_decay, fused=True)


def _batches(examples: Sequence[Example], size: int, rng: random.Random) -> Iterator[list[Example]]:
    """Epoch after epoch, in batches of about one length so that little is padding."""
    while True:
        ordered = sorted(examples, key=lambda example: len(example.words) * rng.uniform(0.8, 1.25))
        batches = [ordered[i : i + size] for i in range(0, len(ordered), size)]
        rng.shuffle(batches)
        yield from batches
