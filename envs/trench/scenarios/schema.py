"""The scenario file that users write, and the options."""

from __future__ import annotations

import unicodedata
from collections import Counter
from typing import Annotated, Self

from pydantic import Field, field_validator, model_validator

from ....base.errors import shown
from ...core import AddedIn, MapOptions, Model, Whole, named_by, not_boolean
from ..rules.actions import CELL_NAMES
from ..rules.state import (
    MAX_COLUMNS,
    MAX_MARKED,
    MAX_MEN,
    MAX_ROWS,
    MAX_TOKENS,
    MAX_TURNS,
    Gear,
    Role,
    Surprise,
    Weapon,
)

MAX_NAME = 24


class GameOptions(MapOptions):
    turns: Annotated[int, Field(ge=1, le=MAX_TURNS), not_boolean()] | None = Field(
        None, description="Replaces the scenario's last turn"
    )
    threshold: Annotated[int, Field(ge=-50, le=50), not_boolean()] | None = Field(
        None, description="Replaces the scenario's threshold"
    )
    gas_drives_back: Annotated[bool | None, AddedIn(1)] = Field(
        None, description="Gas never shifts a man towards the enemy; by default, as the scenario says"
    )


class ManFile(Model):
    role: Annotated[str, named_by(Role, "role")] = "soldier"
    weapon: Annotated[str, named_by(Weapon, "weapon")] | None = None
    gear: list[Annotated[str, named_by(Gear, "gear")]] = Field([], max_length=9)
    count: Whole = Field(1, ge=1, le=MAX_MEN)
    name: str | None = Field(None, max_length=MAX_NAME)

    @field_validator("name")
    @classmethod
    def _one_line(cls, name: str | None) -> str | None:
        tidy = name and " ".join(unicodedata.normalize("NFC", name).split())
        if tidy is not None and not (tidy and tidy.isprintable()):
            raise ValueError(f"expected printable text, not {shown(name)}")
        if tidy is not None and tidy.lower() in CELL_NAMES:
            raise ValueError(f"{tidy!r} is the name of a cell; give the man another")
        return tidy

    @property
    def all_gear(self) -> Counter[Gear]:
        """His gear. A flamethrower may be given as his weapon."""
        names = [*self.gear, *["flamethrower"] * (self.weapon == "flamethrower")]
        return Counter(Gear[name.upper()] for name in names)

    @model_validator(mode="after")
    def _can_carry(self) -> Self:
        if self.role == "medic" and (self.weapon or self.gear):
            raise ValueError("a medic has no weapon and no gear")
        if max(self.all_gear[Gear.CUTTERS], self.all_gear[Gear.FLAMETHROWER]) > 1:
            raise ValueError("a man carries at most one pair of cutters and one flamethrower")
        return self


class TokensFile(Model):
    mine: Whole = Field(default=4, ge=0, le=MAX_TOKENS)
    grenade: Whole = Field(default=2, ge=0, le=MAX_TOKENS)
    corpse: Whole = Field(default=3, ge=0, le=MAX_TOKENS)
    puddle: Whole = Field(default=3, ge=0, le=MAX_TOKENS)
    drawn: Whole = Field(default=8, ge=0, le=MAX_TOKENS)

    @property
    def mix(self) -> list[int]:
        return [getattr(self, kind.name.lower()) for kind in Surprise]

    @model_validator(mode="after")
    def _enough(self) -> Self:
        if sum(self.mix) > MAX_TOKENS:
            raise ValueError(f"there are {sum(self.mix)} tokens; the limit is {MAX_TOKENS}")
        if self.drawn > sum(self.mix):
            raise ValueError(f"drawn is {self.drawn}, but there are only {sum(self.mix)} tokens")
        return self


class GeneratorFile(Model):
    columns: Whole = Field(9, ge=8, le=MAX_COLUMNS)
    rows: Whole = Field(6, ge=4, le=MAX_ROWS)
    objectives: Whole = Field(7, ge=1, le=MAX_MARKED)

    @model_validator(mode="after")
    def _room(self) -> Self:
        most = min(self.rows * 7 // 4, MAX_MARKED)
        if self.objectives > most:
            raise ValueError(f"{self.rows} rows have room for {most} objectives, not {self.objectives}")
        return self


class ScenarioFile(Model):
    map: str | None = Field(None, max_length=4096)
    generator: GeneratorFile | None = None
    turns: Whole = Field(10, ge=1, le=MAX_TURNS)
    threshold: Whole = Field(4, ge=-50, le=50)
    loss_limit: Whole = Field(10, ge=1, le=MAX_MEN)
    first_wave: Whole = Field(6, ge=1, le=MAX_MARKED)
    most_standing: Whole = Field(6, ge=1, le=MAX_MEN)
    tokens: TokensFile = TokensFile()
    attackers: list[ManFile] = Field(min_length=1, max_length=MAX_MEN)
    defenders: list[ManFile] = Field(min_length=1, max_length=MAX_MEN)
    bunkers: Annotated[list[str], AddedIn(1)] = Field([], max_length=MAX_MARKED)
    gas_drives_back: Annotated[bool, AddedIn(1)] = False

    @field_validator("bunkers")
    @classmethod
    def _cells(cls, names: list[str]) -> list[str]:
        cells = [name.strip().lower() for name in names]
        for name, cell in zip(names, cells, strict=True):
            if cell not in CELL_NAMES:
                raise ValueError(f"expected a cell such as 'f2', not {shown(name)}")
            if cells.count(cell) > 1:
                raise ValueError(f"{cell} is listed twice")
        return cells

    @model_validator(mode="after")
    def _one_map(self) -> Self:
        if (self.map is None) == (self.generator is None):
            raise ValueError("give either `map` or `generator`")
        if self.bunkers and self.generator:
            raise ValueError("bunkers: they need a `map`, not a `generator`")
        return self
