"""The networks in torch, which is what training changes."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import torch
from pydantic import Field
from torch import Tensor, nn

from ...base.errors import unknown
from ...base.files import validate
from ...base.imports import import_users
from ...envs import InputError
from .forward import RowsOptions
from .inputs import Inputs
from .weights import BUILT_IN, Header, Weights


class RowsNetwork(nn.Module):
    """A trunk on the summary gives the value, and a context in which each legal action's row is scored."""

    def __init__(self, header: Header, size: RowsOptions, further_inputs: int = 0) -> None:
        super().__init__()
        widths = [header.width("summary") + further_inputs] + [size.width] * size.depth
        self.trunk = nn.ModuleList(nn.Linear(inputs, size.width) for inputs in widths[:-1])
        self.value = nn.Linear(size.width, 1)
        self.context = nn.Linear(size.width, size.row_width)
        self.row = nn.Linear(header.width("choices"), size.row_width, bias=False)
        self.action = nn.Embedding(header.actions, size.row_width)
        self.hidden = nn.Linear(size.row_width, size.row_hidden)
        self.score = nn.Linear(size.row_hidden, 1, bias=False)
        gains: list[tuple[Any, float]] = [(layer, 2**0.5) for layer in (*self.trunk, self.hidden)]
        for layer, gain in (
            *gains,
            (self.row, 2.0),
            (self.context, 0.5),
            (self.value, 0.1),
            (self.score, 0.1),
        ):
            nn.init.orthogonal_(layer.weight, gain)
            if layer.bias is not None:
                nn.init.zeros_(layer.bias)
        # An action that training never meets then counts for its row alone.
        nn.init.zeros_(self.action.weight)

    def features(self, inputs: Inputs) -> Tensor:
        """What the trunk reads."""
        return inputs.summary

    def forward(self, inputs: Inputs) -> tuple[Tensor, Tensor]:
        """A score for each row, and a value for each view."""
        state = self.features(inputs)
        for layer in self.trunk:
            state = layer(state).relu_()
        rows = self.row(inputs.rows)
        rows += self.context(state).index_select(0, inputs.owners)
        rows += self.action.weight.index_select(0, inputs.actions)
        return self.score(self.hidden(rows.relu_()).relu_()).squeeze(-1), self.value(state).squeeze(-1)


class BoardOptions(RowsOptions):
    """The size of the `board` network."""

    channels: int = Field(64, ge=1, le=1024, description="Channels in each convolution")
    blocks: int = Field(4, ge=0, le=40, description="Residual blocks of two convolutions")


class BoardNetwork(RowsNetwork):
    """Residual convolutions on the board, pooled over the map so that any size fits, join the summary."""

    uses_board = True

    def __init__(self, header: Header, size: BoardOptions) -> None:
        super().__init__(header, size, further_inputs=2 * size.channels)

        def convolution(inputs: int = size.channels) -> nn.Module:
            return nn.Conv2d(inputs, size.channels, 3, padding=1)

        self.stem = convolution(header.width("board"))
        self.blocks = nn.ModuleList(
            nn.Sequential(convolution(), nn.ReLU(), convolution()) for _ in range(size.blocks)
        )

    def features(self, inputs: Inputs) -> Tensor:
        planes = self.stem(inputs.board).relu()
        for block in self.blocks:
            planes = (planes + block(planes)).relu()
        return torch.cat([inputs.summary, planes.mean((2, 3)), planes.amax((2, 3))], dim=1)


def build_network(header: Header, where: str = "network_options") -> nn.Module:
    """A network with new weights. A user's own is made by `attribute(header, **options)`."""
    if header.network == "rows":
        return RowsNetwork(header, validate(RowsOptions, header.options, where))
    if header.network == "board":
        return BoardNetwork(header, validate(BoardOptions, header.options, where))
    if ":" not in header.network:
        raise InputError(f"{unknown('network', header.network, BUILT_IN)}, or module:attribute")
    maker = import_users(header.network)
    try:
        network = maker(header, **header.options)
    except Exception as error:
        raise InputError(
            f"cannot make the network {header.network}: {type(error).__name__}: {error}"
        ) from error
    if not isinstance(network, nn.Module):
        raise InputError(f"{header.network} must make a torch.nn.Module")
    return network


def in_full(network: str, options: Mapping[str, Any]) -> dict[str, Any]:
    """A network's options with every default written out, so that its checkpoints outlive the defaults."""
    sizes = {"rows": RowsOptions, "board": BoardOptions}.get(network)
    return dict(options) if sizes is None else validate(sizes, options, "network_options").model_dump()


def load_tensors(network: nn.Module, weights: Weights, where: str) -> None:
    """Give a network these weights."""
    try:
        network.load_state_dict({name: torch.tensor(each) for name, each in weights.tensors.items()})
    except RuntimeError as error:
        raise InputError(f"{where} does not fit the network: {' '.join(str(error).split())}") from None


def restore_network(weights: Weights, where: str = "the network") -> nn.Module:
    """The torch module of a checkpoint. The global generator is left as it was."""
    with torch.random.fork_rng(devices=[]):
        network = build_network(weights.header, where)
    load_tensors(network, weights, where)
    return network


def weights_of(network: nn.Module, header: Header) -> Weights:
    """A copy of a module's weights."""
    return Weights(header, {name: each.cpu().numpy().copy() for name, each in network.state_dict().items()})
