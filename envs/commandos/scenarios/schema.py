"""Scenario files and options, and the set-up that they give."""

from __future__ import annotations

from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any

import pydantic

from ....base.errors import pick
from ....base.files import read_toml, validate
from ...core import NONE, InputError, MapOptions, Model, Setup, blank
from ..rules.deployment import lay_stage
from ..rules.pieces import (
    CARDS,
    COLUMNS,
    FIRST_SPECIALS,
    FRAME_COLUMNS,
    ITEM_STOCK,
    MAX_COMMANDOS,
    MAX_STAGES,
    NARROWEST_SITE,
    NARROWEST_TABLE,
    REGULARS,
    ROWS,
    SITE_CELLS,
    SITES,
    SLEDGEHAMMERS,
    SPECIALS_OF_A_KIND,
    SUMMONSES,
    Difficulty,
    Role,
    Token,
    card_name,
    cell_name,
)
from ..rules.state import Scenario, Stage, State
from .terrain import Builder, TerrainFile, named_by

FOLDER = files(__package__)
TERRAINS = ("depot", "village", "prison", "bridge", "refinery", "bunker", "airfield")
OPERATIONS = ("nightfall", "pincer")
DEFAULT_TEAM = ("scout", "sapper", "medic", "sniper", "partisan", "officer")
SIDE_BY_SIDE_TURNS = 3


class CommandosOptions(MapOptions):
    commandos: int | None = pydantic.Field(
        None, ge=1, le=MAX_COMMANDOS, description="How many seats; by default, as the scenario says"
    )
    veteran: bool = pydantic.Field(False, description="A regular starts on every tile")
    difficulty: Annotated[str, named_by(Difficulty, "difficulty")] = pydantic.Field(
        "normal", description="easy, normal, hard or elite"
    )


class ScenarioFile(Model):
    commandos: pydantic.StrictInt = pydantic.Field(2, ge=1, le=MAX_COMMANDOS)
    team: list[Annotated[str, named_by(Role, "role")]] = pydantic.Field([], max_length=MAX_COMMANDOS)
    gas_masks: pydantic.StrictInt = pydantic.Field(0, ge=0, le=REGULARS)
    terrain: TerrainFile | None = None
    stages: list[Annotated[list[str], pydantic.Field(min_length=1, max_length=SITES)]] = pydantic.Field(
        [], max_length=MAX_STAGES
    )
    terrains: dict[str, TerrainFile] = {}
    generated: bool = False

    @pydantic.model_validator(mode="after")
    def _is_one_mission(self) -> ScenarioFile:
        if (self.terrain is not None) + bool(self.stages) + self.generated != 1:
            raise ValueError("give exactly one of [terrain], stages and generated = true")
        if len(set(self.team)) < len(self.team):
            raise ValueError("team: a role is listed twice")
        if unused := set(self.terrains) - {name for stage in self.stages for name in stage}:
            raise ValueError(f"terrains: no stage names {min(unused)!r}")
        return self


@dataclass(frozen=True)
class Table:
    """What the picture and the text board need to know of a scenario."""

    stages: tuple[tuple[str, ...], ...]
    """The names of each stage's terrains."""
    sites: int
    columns: int
    """Those of the widest stage, with its terrains side by side."""
    rows: int


def inline(data: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Copy the terrain of each file that an operation names into its own `terrains`."""
    stages, own = data.get("stages"), data.get("terrains", {})
    if not isinstance(stages, list) or not isinstance(own, dict):
        return data
    names = [name for stage in stages[:MAX_STAGES] if isinstance(stage, list) for name in stage[:SITES]]
    for name in names:
        if isinstance(name, str) and name.lower().endswith(".toml") and name not in own:
            terrain = read_toml(folder / name).get("terrain")
            if terrain is None:
                raise InputError(f"stages: {folder / name} has no [terrain]")
            own = {**own, name: terrain}
    return {**data, "terrains": own}


def _terrain(file: ScenarioFile, name: str, where: str) -> TerrainFile:
    try:
        name = pick("terrain", name, [*file.terrains, *TERRAINS])
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    return file.terrains.get(name) or validate(
        TerrainFile, read_toml(FOLDER / f"{name}.toml")["terrain"], name
    )


def _build_stages(scenario: Scenario, file: ScenarioFile) -> None:
    scenario.stage_count = max(len(file.stages), 1)
    if file.terrain is not None:
        Builder(scenario.stages[0], file.terrain, "terrain").build()
        scenario.stages[0].turns = file.terrain.turns
    for number, names in enumerate(file.stages):
        stage, turns = scenario.stages[number], []
        for name in names:
            terrain = _terrain(file, name, f"stages[{number}]")
            Builder(stage, terrain, f"terrains.{name}").build()
            turns.append(terrain.turns)
        together = max(turns) + SIDE_BY_SIDE_TURNS * (len(turns) - 1)
        stage.turns = sum(turns) if scenario.team_size == 1 else together


def _start(scenario: Scenario, file: ScenarioFile) -> State:
    """C3, C4: the bags and the team, and the first terrains unless they are generated."""
    start = blank(State)
    start.team_size = scenario.team_size
    for seat, role in enumerate(list(dict.fromkeys([*file.team, *DEFAULT_TEAM]))[: start.team_size]):
        start.commandos[seat].role = Role[role.upper()]
    start.enemy_bag[Token.REGULAR], start.enemy_bag[Token.MASKED] = REGULARS - file.gas_masks, file.gas_masks
    start.enemy_bag[Token.SLEDGEHAMMER], start.enemy_bag[Token.SUMMONS] = SLEDGEHAMMERS, SUMMONSES
    start.enemy_bag[Token.UNSEEN_SPECIAL] = FIRST_SPECIALS
    for token in (Token.PARATROOPER, Token.OFFICER, Token.DOG, Token.GOLIATH):
        start.unseen_specials[token] = SPECIALS_OF_A_KIND
    for item, count in enumerate(ITEM_STOCK):
        start.item_bag[item] = count
    if not file.generated:
        lay_stage(start, scenario.stages[0])
    return start


def _span(stage: Stage, number: int) -> tuple[int, int]:
    """The columns and rows that one terrain of a stage takes in the picture."""
    places = [place for place in range(SITE_CELLS) if stage.tiles[number * SITE_CELLS + place].size != NONE]
    return max(NARROWEST_SITE, *(place % COLUMNS + 1 for place in places)), places[-1] // COLUMNS + 1


def _table(scenario: Scenario, file: ScenarioFile) -> Table:
    names = tuple(map(tuple, file.stages)) or (("",),)
    if file.generated:
        return Table(names, sites=1, columns=FRAME_COLUMNS, rows=ROWS)
    stages = list(scenario.stages)[: scenario.stage_count]
    spans = [[_span(stage, number) for number in range(stage.site_count)] for stage in stages]
    return Table(
        names,
        sites=max(map(len, spans)),
        columns=max(NARROWEST_TABLE, *(sum(columns for columns, _ in stage) for stage in spans)),
        rows=max(rows for stage in spans for _, rows in stage),
    )


def prepare(file: ScenarioFile, options: CommandosOptions) -> Setup:
    if (options.maps or options.first_map) and not file.generated:
        raise InputError("the options maps and first_map are for a generated scenario")
    scenario = blank(Scenario)
    scenario.team_size = options.commandos or file.commandos
    scenario.veteran, scenario.difficulty = options.veteran, Difficulty[options.difficulty.upper()]
    scenario.generated, scenario.maps, scenario.first_map = file.generated, options.maps, options.first_map
    _build_stages(scenario, file)
    table = _table(scenario, file)
    return Setup(
        scenario,
        start=_start(scenario, file),
        seats=tuple(f"commando_{seat}" for seat in range(scenario.team_size)),
        board_shape=(ROWS, COLUMNS * table.sites),
        names={
            "cell": [cell_name(cell) for cell in range(table.sites * SITE_CELLS)],
            "card": [card_name(card) for card in range(CARDS)],
        },
        extra=table,
    )
