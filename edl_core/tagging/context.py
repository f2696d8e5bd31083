"""The parts that let each word see its neighbours: [sentences, longest, width] in and out."""

import torch
from torch import Tensor, nn

from edl_core.tagging.examples import Batch


class BiLstm(nn.Module):
    """Two one-way LSTMs: on a CPU that is faster than packing, and padding still reaches no word."""

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.width = 2 * hidden
        self.ahead = nn.LSTM(inputs, hidden, batch_first=True)
        self.back = nn.LSTM(inputs, hidden, batch_first=True)

    def forward(self, rows: Tensor, batch: Batch) -> Tensor:
        longest = rows.shape[1]
        order = (batch.lengths[:, None] - 1 - torch.arange(longest, device=batch.device)) % longest

        def reverse(values: Tensor) -> Tensor:
            return values.gather(1, order[..., None].expand_as(values))

        return torch.cat([self.ahead(rows)[0], reverse(self.back(reverse(rows))[0])], dim=2)


class ConvolutionStack(nn.Module):
    """ZHI-EDL's five convolutions, each three words wide."""

    def __init__(self, inputs: int, maps: int) -> None:
        super().__init__()
        self.width = maps
        self.layers = nn.ModuleList(nn.Conv1d(size, maps, 3, padding=1) for size in (inputs, *[maps] * 4))
        for name, weight in self.layers.named_parameters():
            if name.endswith("weight"):
                nn.init.kaiming_normal_(weight, nonlinearity="relu")

    def forward(self, rows: Tensor, batch: Batch) -> Tensor:
        maps = rows.transpose(1, 2)
        for layer in self.layers:
            maps = layer(maps * batch.mask[:, None]).relu()
        return maps.transpose(1, 2)
