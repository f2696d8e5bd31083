"""Turns words into an encoder's pieces, in overlapping windows, and its states back into word vectors."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import regex
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

MAX_WORD_PIECES = 12
WINDOW = 240
CONTEXT = 40
"""Pieces at each end of a window that serve only as context, where the sentence goes on."""


class Window(NamedTuple):
    ids: list[int]
    owners: list[int]
    """For each piece, the position of its word in the sentence; -1 for special pieces and context."""


class Pieces:
    def __init__(self, tokenizer: Any) -> None:
        self.tokenizer = tokenizer
        self._of = lru_cache(maxsize=200_000)(self._word)

    def _word(self, word: str) -> list[int]:
        """Accents that shatter a word into more pieces are ones that the encoder rarely saw: drop them."""
        bare = regex.sub(r"[\u0300-\u036F]", "", unicodedata.normalize("NFD", word))
        spellings = dict.fromkeys(unicodedata.normalize("NFC", spelling) for spelling in (word, bare))
        ids = min((self.tokenizer.encode(s, add_special_tokens=False) for s in spellings), key=len)
        return list(ids[:MAX_WORD_PIECES]) or [self.tokenizer.unk_token_id]

    def windows(self, words: Sequence[str]) -> list[Window]:
        ids = [piece for word in words for piece in self._of(word)]
        owners = [i for i, word in enumerate(words) for _ in self._of(word)]
        step = WINDOW if len(ids) <= WINDOW else WINDOW - 2 * CONTEXT
        windows = []
        for start in range(0, len(ids), step):
            first, last = max(0, start - CONTEXT), min(len(ids), start + step + CONTEXT)
            own = [owners[i] if start <= i < start + step else -1 for i in range(first, last)]
            framed = [self.tokenizer.cls_token_id, *ids[first:last], self.tokenizer.sep_token_id]
            windows.append(Window(framed, [-1, *own, -1]))
        return windows

    def word_states(self, model: Any, sentences: Sequence[Sequence[str]], layers: Sequence[int]) -> list[Tensor]:
        """Run the model once. Each sentence gets [words, layers, width], the mean over each word's pieces."""
        ids, owners, total = [], [], 0
        for words in sentences:
            for window in self.windows(words):
                ids.append(torch.tensor(window.ids))
                owners.append(torch.tensor([-1 if owner < 0 else total + owner for owner in window.owners]))
            total += len(words)
        inputs = pad_sequence(ids, batch_first=True, padding_value=self.tokenizer.pad_token_id).to(model.device)
        mask = pad_sequence([torch.ones_like(row) for row in ids], batch_first=True).to(model.device)
        owner = pad_sequence(owners, batch_first=True, padding_value=-1).to(model.device)
        hidden = model(input_ids=inputs, attention_mask=mask, output_hidden_states=True).hidden_states
        states = torch.stack([hidden[layer][owner >= 0] for layer in layers], dim=1).float()  # [pieces, layers, width]
        sums = states.new_zeros(total, *states.shape[1:]).index_add(0, owner[owner >= 0], states)
        means = sums / torch.bincount(owner[owner >= 0], minlength=total)[:, None, None]
        return list(means.split([len(words) for words in sentences]))
