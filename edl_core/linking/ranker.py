"""The link ranker: the weights set by hand, plus a small network that learns what they get wrong.

It is trained in torch (fit.py), and scored here in numpy so that the web process can search with it.
"""

import json
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from edl_core.errors import EdlError
from edl_core.files import read_manifest
from edl_core.kb.spelling import LearnedSpellings
from edl_core.linking.features import DEFAULT_WEIGHTS

FORMAT = 1
MANIFEST = "links.json"
WEIGHTS = "links.safetensors"
HIDDEN = (256, 128)


@dataclass(eq=False)
class Ranker:
    weights: dict[str, np.ndarray] = field(default_factory=dict)
    """Empty until it is trained."""
    spelling: LearnedSpellings = field(default_factory=dict)
    """From the linked names and their entities' names."""
    confirmed: dict[str, Counter[str]] = field(default_factory=dict)
    """The links in the training data, by the name's key."""

    def scores(self, rows: np.ndarray) -> np.ndarray:
        if not (w := self.weights):
            return np.asarray(rows @ DEFAULT_WEIGHTS)
        states = scaled = (rows - w["mean"]) / w["spread"]
        for layer in range(len(HIDDEN)):
            states = np.maximum(states @ w[f"{layer}.weight"].T + w[f"{layer}.bias"], 0)
        return np.asarray(w["trust"] * (rows @ DEFAULT_WEIGHTS) + scaled @ w["direct"] + states @ w["out"])

    def save(self, folder: Path) -> None:
        """Into a model's folder, beside the tagger."""
        save_file(self.weights, folder / WEIGHTS)
        manifest = {"format": FORMAT, "spelling": self.spelling, "confirmed": self.confirmed}
        (folder / MANIFEST).write_text(json.dumps(manifest, ensure_ascii=False), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> "Ranker":
        manifest = read_manifest(folder / MANIFEST, "model", FORMAT)
        try:
            confirmed = {key: Counter(votes) for key, votes in manifest["confirmed"].items()}
            ranker = cls(load_file(folder / WEIGHTS), dict(manifest["spelling"]), confirmed)
            ranker.scores(np.zeros((1, len(DEFAULT_WEIGHTS))))
        except (OSError, SafetensorError, KeyError, ValueError, TypeError, AttributeError) as error:
            raise EdlError(f"The link ranker in {folder} is damaged. Train it again.") from error
        return ranker
