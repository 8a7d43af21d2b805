"""The built-in networks' options."""

from __future__ import annotations

from pydantic import Field

from ...envs.core.declare.primitives import LANES
from ...envs.core.declare.spec import Model

MAX_WIDTH = 2048
MAX_DEPTH = 8
MAX_BLOCKS = 16
MAX_REACH = 15


class RowsOptions(Model):
    """The size of the `rows` network."""

    width: int = Field(128, ge=1, le=MAX_WIDTH, description="Units in each layer of the trunk")
    depth: int = Field(2, ge=1, le=MAX_DEPTH, description="Layers in the trunk")
    row_width: int = Field(64, ge=1, le=MAX_WIDTH, description="Units in the first layer on each row")
    row_hidden: int = Field(64, ge=1, le=MAX_WIDTH, description="Units in the second layer on each row")


class BoardOptions(RowsOptions):
    """The size of the `board` network."""

    channels: int = Field(64, ge=1, le=1024, description="Channels in each convolution")
    blocks: int = Field(4, ge=0, le=40, description="Residual blocks of two convolutions")
    cells: bool = Field(False, description="Each action also reads the cell that it aims at")


class EntitiesOptions(RowsOptions):
    """The size of the `entities` network."""

    channels: int = Field(32, ge=LANES, le=512, multiple_of=LANES, description="Units for each entity")
    blocks: int = Field(1, ge=0, le=MAX_BLOCKS, description="Rounds of messages between entities")
    reach: int = Field(5, ge=0, le=MAX_REACH, description="The rows and columns that a message crosses")


SIZES: dict[str, type[RowsOptions]] = {
    "rows": RowsOptions,
    "board": BoardOptions,
    "entities": EntitiesOptions,
}
