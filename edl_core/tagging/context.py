"""The parts that let each word see its neighbours: [sentences, longest, width] in and out."""

import torch
from torch import Tensor, nn

from edl_core.tagging.batch import Batch

CONVOLUTION_LAYERS = 5
CONVOLUTION_WORDS = 3


class BiLstm(nn.Module):
    """Two one-way LSTMs. On a CPU that is faster than packing, and padding still reaches no word."""

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.width = 2 * hidden
        self.forwards = nn.LSTM(inputs, hidden, batch_first=True)
        self.backwards = nn.LSTM(inputs, hidden, batch_first=True)

    def forward(self, rows: Tensor, batch: Batch) -> Tensor:
        longest = rows.shape[1]
        positions = torch.arange(longest, device=batch.device)
        mirrored = (batch.lengths[:, None] - 1 - positions) % longest  # [sentences, longest]

        def reverse(values: Tensor) -> Tensor:
            """Reverse each sentence's words, and leave its padding at the end."""
            return values.gather(1, mirrored[..., None].expand_as(values))

        forward_states, _ = self.forwards(rows)
        backward_states, _ = self.backwards(reverse(rows))
        return torch.cat([forward_states, reverse(backward_states)], dim=2)


class ConvolutionStack(nn.Module):
    """ZHI-EDL's stack of convolutions over words."""

    def __init__(self, inputs: int, maps: int) -> None:
        super().__init__()
        self.width = maps
        input_widths = [inputs] + [maps] * (CONVOLUTION_LAYERS - 1)
        layers = [nn.Conv1d(width, maps, CONVOLUTION_WORDS, padding=CONVOLUTION_WORDS // 2) for width in input_widths]
        for layer in layers:
            nn.init.kaiming_normal_(layer.weight, nonlinearity="relu")
        self.layers = nn.ModuleList(layers)

    def forward(self, rows: Tensor, batch: Batch) -> Tensor:
        maps = rows.transpose(1, 2)  # [sentences, width, longest]
        for layer in self.layers:
            maps = layer(maps * batch.mask[:, None]).relu()
        return maps.transpose(1, 2)
