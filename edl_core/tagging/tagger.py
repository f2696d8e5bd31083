"""A trained network with all that it needs to tag, and its folder on disk."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor

from edl_core.errors import EdlError
from edl_core.files import read_manifest, whole_folder
from edl_core.pretrained.encoder import device, get_encoder
from edl_core.pretrained.hub import load
from edl_core.pretrained.pieces import Pieces
from edl_core.progress import Progress, quiet
from edl_core.tagging.decoders import NEG_INF, Crf
from edl_core.tagging.evidence import Passage
from edl_core.tagging.examples import Batch, Example, examples_of
from edl_core.tagging.inputs import TunedEncoder
from edl_core.tagging.known_names import KnownNames, NameVerdict
from edl_core.tagging.labels import tag_names
from edl_core.tagging.network import Network
from edl_core.tagging.repeats import agree
from edl_core.tagging.settings import Settings
from edl_core.tagging.spans import Prediction, mentions_of
from edl_core.text import Mention
from edl_core.text.bio import labelled

FORMAT = 1
MANIFEST = "model.json"
WEIGHTS = "weights.safetensors"
ANY_LANGUAGE = "*"
_PRIOR_WORDS = 100
"""A language's mean and spread start from the primer's, which count as this many words."""
_BATCH_WORDS = 4000


class TaggerOutput(NamedTuple):
    names: list[Mention]
    doubts: list[Mention]
    """Other stretches with a fair chance of being a name."""


@dataclass
class Tagger:
    settings: Settings
    labels: list[str]
    nested: bool = False
    vocabulary: list[str] = field(default_factory=list)
    temperature: float = 1.7
    """Scales the network's scores so that its confidences match how often it is right."""
    names: KnownNames = field(default_factory=KnownNames)
    """Those in the training data, as evidence."""
    record: dict[str, Any] = field(default_factory=dict)
    """What it was trained on, for people to read."""
    moments: dict[str, Tensor] = field(default_factory=dict)
    """By language, the mean and the mean square of the encoder's vectors: [2, layers, width]."""

    def __post_init__(self) -> None:
        settings = self.settings
        encoder: tuple[int, int] | TunedEncoder | None = None
        if settings.encoder_use == "frozen":
            frozen = get_encoder(settings.encoder)
            encoder = len(frozen.layers), frozen.width
        elif settings.encoder_use == "tuned":
            model = load("AutoModel", settings.encoder, dtype=torch.float32)
            # Most rows of the embedding table are other languages' pieces: tuning them costs much and gains nothing.
            model.get_input_embeddings().requires_grad_(False)
            encoder = TunedEncoder(model, Pieces(load("AutoTokenizer", settings.encoder)), model.config.hidden_size)
        self.network = Network(settings, 2 * len(self.labels) + 1, self.nested, encoder, self.vocabulary).eval()
        if self.network.is_large:
            self.network.to(device())

    @property
    def types(self) -> list[str]:
        return list(dict.fromkeys(labelled(0, 0, label).type for label in self.labels))

    def add_vectors(self, examples: Sequence[Example], progress: Progress = quiet, learn: bool = False) -> None:
        """Give examples their encoder vectors, standardised by language. `learn` keeps each language's moments."""
        if self.settings.encoder_use != "frozen" or not examples:
            return
        vectors = get_encoder(self.settings.encoder).vectors([example.words for example in examples], progress)
        if ANY_LANGUAGE not in self.moments:
            self.moments[ANY_LANGUAGE] = _moments(vectors, None)
        for lang in dict.fromkeys(example.lang for example in examples):
            own = [i for i, example in enumerate(examples) if example.lang == lang]
            moments = self.moments.get(lang)
            if learn or moments is None:
                moments = _moments([vectors[i] for i in own], self.moments[ANY_LANGUAGE])
            if learn:
                self.moments[lang] = moments
            mean, scale = moments[0], (moments[1] - moments[0] ** 2).clamp(min=1e-6).rsqrt()
            for i in own:
                examples[i].vectors = ((vectors[i] - mean) * scale).half()

    def tag(self, passages: Sequence[Passage]) -> list[TaggerOutput]:
        """A document's result does not depend on what it is tagged with."""
        documents = [examples_of(passage) for passage in passages]
        for examples in documents:
            self.add_vectors(examples)
        tags = tag_names(self.labels)
        results = []
        for examples, predictions in zip(documents, self.predict(documents), strict=True):
            found = [mentions_of(p, example.tokens, tags) for example, p in zip(examples, predictions, strict=True)]
            results.append(
                TaggerOutput([m for names, _ in found for m in names], [m for _, doubts in found for m in doubts])
            )
        return results

    @torch.no_grad()
    def predict(self, documents: Sequence[Sequence[Example]]) -> list[list[Prediction]]:
        network = self.network.eval()
        examples = [example for document in documents for example in document]
        if not examples:
            return [[] for _ in documents]
        outer, inner = self._scores(examples)
        if isinstance(network.outer, Crf) and self.settings.agreement:
            outer = agree(outer, documents, self.settings.agreement)
        found: dict[int, Prediction] = {}
        for chosen in _by_length(examples):
            batch = Batch([examples[i] for i in chosen], network.device)
            levels = [
                network.outer.decode(batch.rows(torch.cat([outer[i] for i in chosen])), batch.mask, self.temperature)
            ]
            if network.inner is not None:
                scores = batch.rows(torch.cat([inner[i] for i in chosen]))
                scores[..., 1:] += NEG_INF * (levels[0].tags == 0)[..., None]
                scores[..., 2::2] += NEG_INF * (levels[0].tags % 2 == 1)[..., None]
                levels.append(network.inner.decode(scores, batch.mask, self.temperature))
            tags, chances = (np.stack([part.cpu().numpy() for part in parts], 1) for parts in zip(*levels, strict=True))
            for row, i in enumerate(chosen):
                size = len(examples[i].words)
                found[i] = Prediction(tags[row, :, :size], chances[row, :, :size])
        in_order = (found[i] for i in range(len(examples)))
        return [[next(in_order) for _ in document] for document in documents]

    def _scores(self, examples: Sequence[Example]) -> tuple[list[Tensor], list[Tensor]]:
        """What the two decoders need for each sentence, with the windows of a long one joined again."""
        network = self.network
        windows = [(i, *window) for i, example in enumerate(examples) for window in example.windows()]
        parts: dict[int, list[Tensor]] = {}
        for chosen in _by_length([window for _, window, _ in windows]):
            states = network(Batch([windows[i][1] for i in chosen], network.device))
            both = [network.outer.emit(states), network.inner.emit(states) if network.inner else states[..., :0]]
            parts |= {i: [scores[row, windows[i][2]] for scores in both] for row, i in enumerate(chosen)}
        joined: list[list[list[Tensor]]] = [[] for _ in examples]
        for position, (i, _, _) in enumerate(windows):
            joined[i].append(parts[position])
        outer, inner = ([torch.cat([part[level] for part in own]) for own in joined] for level in (0, 1))
        return outer, inner

    def save(self, folder: Path, add: Callable[[Path], None] = lambda folder: None) -> None:
        """`add` puts more files in the folder before it appears."""
        with whole_folder(folder, MANIFEST) as scratch:
            add(scratch)
            weights = {name: weight.cpu().contiguous() for name, weight in self.network.state_dict().items()}
            tuned = self.network.inputs["encoder"] if self.settings.encoder_use == "tuned" else None
            if isinstance(tuned, TunedEncoder):
                tuned.model.save_pretrained(scratch / "encoder")
                tuned.pieces.tokenizer.save_pretrained(scratch / "encoder")
                weights = {name: weight for name, weight in weights.items() if not name.startswith("inputs.encoder")}
            save_file(weights | {f"moments.{lang}": m for lang, m in self.moments.items()}, scratch / WEIGHTS)
            manifest = {
                "format": FORMAT,
                "settings": asdict(self.settings),
                **{name: getattr(self, name) for name in ("record", "labels", "nested", "temperature", "vocabulary")},
                "names": list(self.names),
                "checksum": _checksum(scratch / WEIGHTS),
            }
            (scratch / MANIFEST).write_text(json.dumps(manifest, ensure_ascii=False), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> "Tagger":
        manifest = read_manifest(folder / MANIFEST, "model", FORMAT)
        try:
            settings = Settings(**manifest["settings"])
            is_tuned = settings.encoder_use == "tuned"
            if manifest["checksum"] != _checksum(folder / WEIGHTS):
                raise OSError("its weights have changed")
            weights = load_file(folder / WEIGHTS)
            tagger = cls(
                replace(settings, encoder=str(folder / "encoder")) if is_tuned else settings,
                **{name: manifest[name] for name in ("record", "labels", "nested", "temperature", "vocabulary")},
                names=KnownNames(NameVerdict(*verdict) for verdict in manifest["names"]),
                moments={n.removeprefix("moments."): weights.pop(n) for n in list(weights) if n.startswith("moments.")},
            )
            own = tagger.network.state_dict()
            tagger.network.load_state_dict(
                {n: w for n, w in own.items() if is_tuned and n.startswith("inputs.encoder")} | weights
            )
        except (OSError, SafetensorError, RuntimeError, KeyError, TypeError) as error:
            raise EdlError(f"The model in {folder} is damaged, or its encoder has changed. Train it again.") from error
        return tagger


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _moments(vectors: Sequence[Tensor], prior: Tensor | None) -> Tensor:
    sums = torch.zeros(2, *vectors[0].shape[1:]) if prior is None else prior * _PRIOR_WORDS
    for sentence in vectors:
        values = sentence.float()
        sums += torch.stack([values.sum(0), (values * values).sum(0)])
    return sums / (sum(map(len, vectors)) + (0 if prior is None else _PRIOR_WORDS))


def _by_length(examples: Sequence[Example]) -> Iterator[list[int]]:
    """Positions in batches of about one length."""
    order = sorted(range(len(examples)), key=lambda i: -len(examples[i].words))
    start = 0
    while start < len(order):
        size = max(1, _BATCH_WORDS // len(examples[order[start]].words))
        yield order[start : start + size]
        start += size
