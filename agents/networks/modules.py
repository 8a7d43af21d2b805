"""The networks in torch: what training changes, and what plays where compiled code cannot."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from pydantic import Field
from torch import Tensor, nn

from ...base.arrays import FloatRows, Floats
from ...base.errors import unknown
from ...base.files import validate
from ...base.imports import import_users
from ...envs import Game, InputError, Views
from ...envs.core.declare.records import NONE
from .forward import RowsOptions
from .policy import PolicyAgent
from .weights import BUILT_IN, Header, Weights

IMPOSSIBLE = -1e9
"""The score of padding: finite, so that its probability of 0 times its log stays 0."""


@dataclass(frozen=True)
class Inputs:
    """What a network is given: some views, and one row for each of their legal actions, end to end."""

    summary: Tensor
    rows: Tensor
    actions: Tensor
    """The action id of each row."""
    owners: Tensor
    """The view that each row belongs to."""
    places: Tensor
    """Each row's place among its view's legal actions."""
    most: int
    """The most legal actions that any of these views has."""
    board: Tensor | None = None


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
    except TypeError as error:
        raise InputError(f"cannot make the network {header.network}: {error}") from error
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


def encode(views: Views, header: Header, network: nn.Module) -> tuple[list[np.ndarray[Any, Any]], int]:
    """The arrays of `Inputs`, in its order, and its `most`."""
    owners, places = np.nonzero(views.choice_actions != NONE)
    arrays = [
        views.observe("summary")[:, : header.width("summary")],
        views.choice_rows()[:, : header.width("choices")],
        views.choice_actions[owners, places],
        owners,
        places,
    ]
    if getattr(network, "uses_board", False):
        arrays.append(views.observe("board")[:, : header.width("board")])
    return arrays, int(places.max(initial=0)) + 1


def inputs_from(tensors: Sequence[Tensor], most: int) -> Inputs:
    """`Inputs` from the arrays of `encode`, as tensors of any type."""
    summary, rows, actions, owners, places, *board = tensors
    return Inputs(summary, rows, actions.long(), owners.long(), places.long(), most, *board)


def log_probs(scores: Tensor, inputs: Inputs) -> Tensor:
    """The log-probability of each view's legal actions, padded to `inputs.most`."""
    count = inputs.summary.shape[0]
    padded = scores.new_full((count * inputs.most,), IMPOSSIBLE, dtype=torch.float32)
    padded = padded.scatter(0, inputs.owners * inputs.most + inputs.places, scores.float())
    return padded.view(count, inputs.most).log_softmax(dim=1)


class TorchAgent(PolicyAgent):
    """Any torch network, on the device that holds its weights."""

    def __init__(self, network: nn.Module, header: Header, game: Game, greedy: bool = False) -> None:
        super().__init__(game, greedy)
        self._network, self._header = network.eval(), header

    @torch.no_grad()
    def predict(self, views: Views) -> tuple[FloatRows, Floats]:
        arrays, most = encode(views, self._header, self._network)
        device = next(self._network.parameters()).device
        inputs = inputs_from([torch.as_tensor(each, device=device) for each in arrays], most)
        scores, values = self._network(inputs)
        probs = np.zeros(views.choice_actions.shape, np.float32)
        probs[:, :most] = log_probs(scores, inputs).exp().cpu().numpy()
        return probs, values.float().cpu().numpy()
