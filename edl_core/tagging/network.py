"""One network, put together from the parts that the settings name."""

import threading
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from edl_core.pretrained.encoder import fast_dtype
from edl_core.tagging.context import BiLstm, ConvolutionStack
from edl_core.tagging.decoders import NEG_INF, Crf, LabelGru
from edl_core.tagging.examples import UNLABELLED, Batch
from edl_core.tagging.inputs import (
    CharacterCnn,
    FrozenEncoder,
    HashedFeatures,
    SeededDropout,
    TunedEncoder,
    WordVectors,
)
from edl_core.tagging.missed import Allowance
from edl_core.tagging.settings import Settings

_seeding = threading.Lock()


class Network(nn.Module):
    def __init__(
        self,
        settings: Settings,
        tags: int,
        nested: bool,
        encoder: tuple[int, int] | TunedEncoder | None,
        vocabulary: Sequence[str] = (),
    ) -> None:
        """`encoder` is the layers and width of the cached vectors, or the encoder to fine-tune."""
        super().__init__()
        self.tags, self.dropout = tags, settings.dropout
        self.is_large = settings.encoder_use == "tuned" or settings.context == "cnn"
        self.noise = SeededDropout(settings.seed)
        with _seeding:
            torch.manual_seed(settings.seed)
            parts: dict[str, FrozenEncoder | TunedEncoder | HashedFeatures | CharacterCnn | WordVectors] = {}
            if isinstance(encoder, tuple):
                parts["encoder"] = FrozenEncoder(*encoder, settings.projection, settings.dropout)
            elif encoder is not None:
                parts["encoder"] = encoder
            if settings.feature_width:
                parts["features"] = HashedFeatures(settings.feature_bits, settings.feature_width, settings.word_dropout)
            if settings.char_channels:
                parts["characters"] = CharacterCnn(settings.char_channels)
            if settings.word_width:
                parts["words"] = WordVectors(vocabulary, settings.word_width, settings.word_dropout)
            self.inputs = nn.ModuleDict(parts)
            width = sum(part.width for part in parts.values())
            self.context: BiLstm | ConvolutionStack | None = None
            if settings.context != "none":
                self.context = (BiLstm if settings.context == "lstm" else ConvolutionStack)(width, settings.hidden)
                width = self.context.width
            self.outer: Crf | LabelGru = (Crf if settings.decoder == "crf" else LabelGru)(width, tags)
            self.inner = Crf(width, tags) if nested else None

    @property
    def device(self) -> torch.device:
        return self.outer.allowed.device

    def forward(self, batch: Batch) -> Tensor:
        """Each word's state: [sentences, longest, width]."""
        halved = self.is_large and fast_dtype(self.device) == torch.bfloat16
        with torch.autocast(self.device.type, torch.bfloat16, enabled=halved):
            words = torch.cat([part(batch, self.noise) for part in self.inputs.values()], dim=1)
            rows = batch.rows(self.noise(words, self.dropout))
            return self.noise(self.context(rows, batch).float(), self.dropout) if self.context else rows

    def loss(self, batch: Batch, allowance: Allowance) -> Tensor:
        states, tags = self(batch), batch.rows(batch.joined("tags"))
        outer, doubt = tags[..., 0], batch.rows(batch.joined("doubt"))
        weights = self._only(outer.clamp(min=0))
        # An unlabelled word may start a name that was overlooked, or continue one, but never a labelled one.
        is_doubted = (doubt > NEG_INF) & batch.mask
        is_open = is_doubted & (outer == UNLABELLED)
        follows_open = is_open & functional.pad(is_open[:, :-1], (1, 0))
        weights[..., 1::2] = torch.where(is_open[..., None], doubt[..., None] + allowance.offset, weights[..., 1::2])
        weights[..., 2::2] = torch.where(follows_open[..., None], 0.0, weights[..., 2::2])
        total, chances = self.outer.loss(states, weights, batch.mask)
        starts = chances[..., 1::2].sum(2)
        allowance.update(assumed=float(starts[is_open].sum()), labelled=float(starts[is_doubted & ~is_open].sum()))
        if self.inner is not None:
            total = total + self.inner.loss(states, self._only(tags[..., 1]), batch.mask)[0]
        return total / len(states)

    def _only(self, tags: Tensor) -> Tensor:
        return NEG_INF * (1.0 - functional.one_hot(tags, self.tags))
