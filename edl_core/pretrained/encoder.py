"""The frozen encoder. Each sentence goes through it once; its vectors are kept in the data folder."""

import hashlib
import os
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch

from edl_core.files import home, whole_file
from edl_core.pretrained.hub import Unavailable, load
from edl_core.pretrained.pieces import Pieces
from edl_core.progress import Progress, quiet

RECIPE = 1
"""Part of each cache key: raise it when vectors would come out differently."""
CACHE_BYTES = 4_000_000_000
_BATCH_WORDS = 400


class Encoder:
    def __init__(self, name: str) -> None:
        if not name:
            raise Unavailable("No encoder is set. Set CHINESE_ROOM_ENCODER, or train the light preset.")
        self.name = name
        config = load("AutoConfig", name)
        self.width: int = config.hidden_size
        # The top third of the layers serves the pretraining task more than ours, so it is never run.
        depth = max(1, config.num_hidden_layers * 2 // 3)
        self.layers = (0, depth // 2, depth * 3 // 4, depth)
        self.key = encoder_key(name)
        self._lock = threading.Lock()
        self._written = CACHE_BYTES

    @cached_property
    def _parts(self) -> tuple[Pieces, Any]:
        model = load("AutoModel", self.name, num_hidden_layers=self.layers[-1], dtype=fast_dtype(device()))
        return Pieces(load("AutoTokenizer", self.name)), model.eval().to(device())

    def load(self) -> None:
        """Load the weights ahead of the first sentence that is not in the cache."""
        with self._lock:
            _ = self._parts

    def vectors(self, sentences: Sequence[Sequence[str]], progress: Progress = quiet) -> list[torch.Tensor]:
        """For each sentence, [words, layers, width] in half precision."""
        found = {words: self._cached(words) for words in map(tuple, sentences)}
        missing = sorted((words for words, vectors in found.items() if vectors is None), key=len, reverse=True)
        done = 0
        while done < len(missing):
            progress("Encoding sentences", done, len(missing))
            batch = missing[done : done + max(1, _BATCH_WORDS // len(missing[done]))]
            with self._lock, torch.no_grad():
                pieces, model = self._parts
                states = pieces.word_states(model, batch, self.layers)
            for words, vectors in zip(batch, states, strict=True):
                found[words] = half = vectors.half().cpu().numpy()
                self._store(words, half)
            done += len(batch)
        return [torch.from_numpy(found[tuple(words)]) for words in sentences]

    def _path(self, words: tuple[str, ...]) -> Path:
        digest = hashlib.sha256("\0".join([self.key, *words]).encode()).hexdigest()
        return home() / "vectors" / digest[:2] / f"{digest[2:34]}.npy"

    def _cached(self, words: tuple[str, ...]) -> Any:
        path = self._path(words)
        with suppress(OSError, ValueError, EOFError):
            os.utime(path)
            return np.load(path, allow_pickle=False)
        return None

    def _store(self, words: tuple[str, ...], vectors: np.ndarray) -> None:
        with whole_file(self._path(words), is_durable=False) as scratch:
            np.save(scratch, vectors)
        self._written += vectors.nbytes
        if self._written > CACHE_BYTES // 20:
            self._written = 0
            prune_cache(CACHE_BYTES)


def encoder_key(name: str) -> str:
    """Tells encoders apart without loading them. A local folder whose files change is another encoder."""
    files = sorted(Path(name).iterdir()) if Path(name).is_dir() else []
    identity = (RECIPE, name, [(file.name, file.stat().st_mtime) for file in files])
    return hashlib.sha256(repr(identity).encode()).hexdigest()[:16]


def prune_cache(limit: int) -> None:
    """Delete the vectors that were used longest ago, down to `limit` bytes."""
    with suppress(FileNotFoundError):  # another process is pruning too
        files = [(path.stat(), path) for path in (home() / "vectors").glob("*/[!.]*.npy")]
        for stat, path in sorted(files, key=lambda file: -file[0].st_mtime):
            limit -= stat.st_size
            if limit < 0:
                path.unlink()


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def fast_dtype(where: torch.device) -> torch.dtype:
    """bfloat16 where the processor has it: three times as fast, and vectors move by only 1% of their spread."""
    if where.type == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported() else torch.float32
    return torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32


@cache
def get_encoder(name: str) -> Encoder:
    """One for each name in a process."""
    return Encoder(name)
