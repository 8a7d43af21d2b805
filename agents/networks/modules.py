"""The networks in torch, which is what training changes."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

from ...base.errors import pick, unknown
from ...base.files import validate
from ...base.imports import import_users
from ...envs import InputError
from ...envs.core.declare.entities import BOARD_SPAN, COLUMN, PLACED, ROW
from ...envs.core.declare.records import NONE
from .backward import Compiled
from .inputs import Inputs, linked, total_of_entities
from .neighbours import Places, receive
from .program import POOL_SCALE, Program
from .sizes import SIZES, BoardOptions, EntitiesOptions, RowsOptions
from .weights import BUILT_IN, COMPILED, Header, Weights


class RowsNetwork(nn.Module):
    """A trunk on the summary gives the value, and a context in which each legal action's row is scored."""

    def __init__(self, header: Header, size: RowsOptions, further_inputs: int = 0) -> None:
        super().__init__()
        self._header = header
        self._program: Program | None = None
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

    def forward(self, inputs: Inputs) -> tuple[Tensor, Tensor]:
        """A score for each row, and a value for each view."""
        parts = [each for each in (inputs.summary, inputs.rows, inputs.entities) if each is not None]
        plain = all(each.device.type == "cpu" and not each.requires_grad for each in parts)
        if (
            not plain
            or self._header.network not in COMPILED
            or torch.compiler.is_compiling()
            or torch.is_autocast_enabled("cpu")
        ):
            return self.in_torch(inputs)
        weights = dict(self.named_parameters())
        self._program = self._program or Program(
            self._header, {name: each.shape for name, each in weights.items()}
        )
        return Compiled.apply(torch.cat([each.flatten() for each in weights.values()]), self._program, inputs)

    def in_torch(self, inputs: Inputs) -> tuple[Tensor, Tensor]:
        """What `forward` computes. On a CPU, a built-in network has a faster way."""
        return self.heads(inputs, self.trunk[0](inputs.summary), self.row(inputs.rows))

    def heads(self, inputs: Inputs, state: Tensor, rows: Tensor) -> tuple[Tensor, Tensor]:
        """The rest of `forward`, from the first layer on the summary and the first on the rows."""
        for at, layer in enumerate(self.trunk):
            state = (layer(state) if at else state).relu()
        rows += self.context(state).index_select(0, inputs.owners)
        rows += self.action.weight.index_select(0, inputs.actions)
        return self.score(self.hidden(rows.relu_()).relu_()).squeeze(-1), self.value(state).squeeze(-1)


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
        # The actions' cells come with the entities.
        self.uses_entities = size.cells
        self.cell = nn.Linear(size.channels, size.row_width, bias=False) if size.cells else None

    def in_torch(self, inputs: Inputs) -> tuple[Tensor, Tensor]:
        planes = self.stem(inputs.board).relu()
        for block in self.blocks:
            planes = (planes + block(planes)).relu()
        rows = self.row(inputs.rows)
        if self.cell is not None and inputs.cells is not None:
            row, column = inputs.cells.clamp(min=0).unbind(1)
            rows = rows + self.cell(planes[inputs.owners, :, row, column] * (inputs.cells[:, :1] >= 0))
        pooled = torch.cat([inputs.summary, planes.mean((2, 3)), planes.amax((2, 3))], dim=1)
        return self.heads(inputs, self.trunk[0](pooled), rows)


def _linear(inputs: int, outputs: int, gain: float, bias: bool = False) -> nn.Linear:
    layer = nn.Linear(inputs, outputs, bias)
    nn.init.orthogonal_(layer.weight, gain)
    if bias:
        nn.init.zeros_(layer.bias)
    return layer


def _kernel(size: EntitiesOptions) -> nn.Parameter:
    """Weights by offset. They start smooth: each channel hears one side, or one line, or all around."""
    offsets = torch.arange(-size.reach, size.reach + 1.0)
    down, across = (each.reshape(-1, 1) for each in torch.meshgrid(offsets, offsets, indexing="ij"))
    centres, spreads = torch.randn(2, size.channels), 0.5 + 2.5 * torch.rand(2, size.channels) ** 2
    return nn.Parameter(
        (-(((down - centres[0]) / spreads[0]) ** 2 + ((across - centres[1]) / spreads[1]) ** 2) / 2).exp()
    )


class Block(nn.Module):
    """One round of messages: each entity hears those around it, and the sum of all."""

    def __init__(self, size: EntitiesOptions) -> None:
        super().__init__()
        channels, gain = size.channels, size.blocks**-0.5
        self.kernel = _kernel(size)
        self.own, self.heard = _linear(channels, channels, gain), _linear(channels, channels, gain / 3)
        self.pooled = _linear(channels, channels, gain / 5, bias=True)


class EntitiesNetwork(RowsNetwork):
    """Entities pass messages. Their sum joins the summary, and an action reads its actor, target and cell."""

    uses_entities = True

    def __init__(self, header: Header, size: EntitiesOptions) -> None:
        super().__init__(header, size)
        self.entity = _linear(header.width("entities"), size.channels, 1.0, bias=True)
        self.at_row, self.at_column = (nn.Embedding(BOARD_SPAN, size.channels) for _ in range(2))
        for table in (self.at_row, self.at_column):
            nn.init.zeros_(table.weight)
        self.blocks = nn.ModuleList(Block(size) for _ in range(size.blocks))
        self.pooled = _linear(size.channels, size.width, 0.5)
        self.kernel = _kernel(size)
        self.actor, self.target = (_linear(size.channels, size.row_width, 0.5) for _ in range(2))
        self.around = _linear(size.channels, size.row_width, 0.2)

    def in_torch(self, inputs: Inputs) -> tuple[Tensor, Tensor]:
        given: Any = inputs
        entities, owners = given.entities, given.entity_owners
        placed = entities[:, PLACED, None] > 0
        cells = (entities[:, ROW : COLUMN + 1] * BOARD_SPAN).round().long()
        places = Places(owners, torch.where(placed, cells, NONE))
        where = self.at_row(cells[:, 0]) + self.at_column(cells[:, 1])
        units = torch.addcmul(self.entity(entities), where, placed).relu_()
        blocks: Any = self.blocks
        for block in blocks:
            heard = block.heard(receive(block.kernel, units, places, places, inputs))
            heard += block.own(units)
            heard += block.pooled(POOL_SCALE * total_of_entities(units, inputs)).index_select(0, owners)
            units = units + heard.relu_()
        state = self.trunk[0](inputs.summary) + self.pooled(POOL_SCALE * total_of_entities(units, inputs))
        actors, targets = linked(units, inputs).unbind(1)
        rows = self.row(inputs.rows) + self.actor(actors)
        rows += self.target(targets)
        rows += self.around(receive(self.kernel, units, places, Places(inputs.owners, given.cells), inputs))
        return self.heads(inputs, state, rows)


NETWORKS: dict[str, Any] = {"rows": RowsNetwork, "board": BoardNetwork, "entities": EntitiesNetwork}


def build_network(header: Header, where: str = "network_options") -> nn.Module:
    """A network with new weights. A user's own is made by `attribute(header, **options)`."""
    if header.network in NETWORKS:
        if header.network == "entities" and "entities" not in header.features:
            raise InputError(f"network: {header.game} has no entities; use rows")
        return NETWORKS[header.network](header, validate(SIZES[header.network], header.options, where))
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


def built_in(header: Header, network: str = "rows", **options: Any) -> nn.Module:
    """One of the built-in networks, for a user's own to wrap."""
    return build_network(
        header.model_copy(update={"network": pick("network", network, BUILT_IN), "options": options})
    )


def in_full(network: str, options: Mapping[str, Any]) -> dict[str, Any]:
    """A network's options with every default written out, so that its checkpoints outlive the defaults."""
    sizes = SIZES.get(network)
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
