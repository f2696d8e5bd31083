"""The file that holds a tagger's tensors. Its keys are released, so they stay as they are when the network's change."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from safetensors.torch import load_file, save_file
from torch import Tensor

_MOMENTS = "moments."
_STORED_PREFIXES = {
    "outer.transitions": "outer.steps",
    "inner.transitions": "inner.steps",
    "context.forwards.": "context.ahead.",
    "context.backwards.": "context.back.",
}
"""Where the network and the file name a weight differently: how its name starts in the one, and in the other."""
_NETWORK_PREFIXES = {stored: in_network for in_network, stored in _STORED_PREFIXES.items()}


class Tensors(NamedTuple):
    weights: dict[str, Tensor]
    """By their names in the network."""
    moments: dict[str, Tensor]
    """By language."""


def write(path: Path, tensors: Tensors) -> None:
    stored = {}
    for name, weight in tensors.weights.items():
        stored[_renamed(name, _STORED_PREFIXES)] = weight.cpu().contiguous()
    for lang, moments in tensors.moments.items():
        stored[_MOMENTS + lang] = moments
    save_file(stored, path)


def read(path: Path) -> Tensors:
    tensors = Tensors(weights={}, moments={})
    for key, tensor in load_file(path).items():
        if key.startswith(_MOMENTS):
            tensors.moments[key.removeprefix(_MOMENTS)] = tensor
        else:
            tensors.weights[_renamed(key, _NETWORK_PREFIXES)] = tensor
    return tensors


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _renamed(name: str, new_prefixes: dict[str, str]) -> str:
    for old_prefix, new_prefix in new_prefixes.items():
        if name.startswith(old_prefix):
            return new_prefix + name.removeprefix(old_prefix)
    return name
