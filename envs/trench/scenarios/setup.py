"""From a scenario file and its options to the records that the rules are given."""

from __future__ import annotations

from collections import Counter

from ...core import NONE, InputError, Setup, blank, word
from ..rules.actions import CELL_NAMES, MAX_CHOICES
from ..rules.cells import cell_at, column_of, is_trench, row_of
from ..rules.state import (
    BURSTS,
    CELLS,
    MAX_CLOUDS,
    MAX_COLUMNS,
    MAX_GEAR,
    MAX_MARKED,
    MAX_MEN,
    MAX_ROWS,
    Gear,
    Role,
    Scenario,
    State,
    Terrain,
    Weapon,
)
from .generator import generate_map
from .schema import GameOptions, GeneratorFile, ManFile, ScenarioFile

SEATS = ("attacker_0", "defender_0")
SYMBOLS = {".": Terrain.OPEN, "#": Terrain.WIRE, "B": Terrain.BLUE, "o": Terrain.TRENCH, "G": Terrain.GREEN}
STEPS = ((1, 0), (-1, 0), (0, -1), (0, 1))
"""Columns east and rows south, by direction."""


def _read_map(text: str) -> list[list[Terrain]]:
    rows = ["".join(line.split()) for line in text.splitlines() if line.strip()]
    if not 2 <= len(rows) <= MAX_ROWS or not 2 <= len(rows[0]) <= MAX_COLUMNS:
        size = f"{len(rows[0]) if rows else 0} by {len(rows)}"
        raise InputError(f"map: it has 2 to {MAX_COLUMNS} columns and 2 to {MAX_ROWS} rows, not {size}")
    for number, row in enumerate(rows, 1):
        if strange := [symbol for symbol in row if symbol not in SYMBOLS]:
            raise InputError(f"map: row {number} holds {strange[0]!r}; the symbols are {' '.join(SYMBOLS)}")
        if len(row) != len(rows[0]):
            raise InputError(f"map: row {number} has {len(row)} cells, but row 1 has {len(rows[0])}")
    return [[SYMBOLS[symbol] for symbol in row] for row in rows]


def _lay_out_map(text: str, scenario: Scenario, start: State) -> None:
    rows = _read_map(text)
    scenario.columns, scenario.rows = len(rows[0]), len(rows)
    for row, cells in enumerate(rows):
        for column, terrain in enumerate(cells):
            start.terrain[cell_at(scenario, column, row)] = terrain
    found = Counter(terrain for cells in rows for terrain in cells)
    for terrain in (Terrain.BLUE, Terrain.GREEN):
        if not 1 <= found[terrain] <= MAX_MARKED:
            raise InputError(
                f"map: it needs 1 to {MAX_MARKED} {terrain.name.lower()} cells, not {found[terrain]}"
            )
    trenches = found[Terrain.TRENCH] + found[Terrain.GREEN]
    if max(trenches, found[Terrain.OPEN] + found[Terrain.WIRE]) > MAX_CHOICES:
        raise InputError(f"map: the limit is {MAX_CHOICES} trench cells, and {MAX_CHOICES} of open and wire")
    _check_room(scenario, trenches, found[Terrain.OPEN])


def _build_bunkers(names: list[str], scenario: Scenario, start: State) -> None:
    for name in names:
        cell = CELL_NAMES.index(name)
        if cell_at(scenario, column_of(cell), row_of(cell)) == NONE:
            raise InputError(f"bunkers: {name} is off the map of {scenario.columns} by {scenario.rows}")
        if not is_trench(start, cell):
            raise InputError(f"bunkers: {name} is {word(Terrain, start.terrain[cell])}, not trench or green")
        scenario.bunkers[cell] = True


def _check_room(scenario: Scenario, trenches: int, open_cells: int) -> None:
    defenders = scenario.men - scenario.attackers
    if defenders > trenches:
        raise InputError(f"defenders: there are {defenders}, but room in the trenches for only {trenches}")
    if scenario.tokens_drawn > open_cells:
        raise InputError(f"tokens.drawn: it is {scenario.tokens_drawn}, but there is room for {open_cells}")


def _plan_generator(generator: GeneratorFile, options: GameOptions, scenario: Scenario) -> None:
    scenario.columns, scenario.rows = generator.columns, generator.rows
    scenario.objectives = generator.objectives
    scenario.maps, scenario.first_map = options.maps, options.first_map
    # The least that any generated map offers: two trench lines, and the ground before the wire.
    _check_room(scenario, 2 * generator.rows, (generator.columns - 7) * generator.rows)
    if (generator.columns - 3) * generator.rows > MAX_CHOICES:
        raise InputError(f"generator: the limit is {MAX_CHOICES} for (columns - 3) * rows")


def _names(men: list[ManFile], prefix: str) -> list[str]:
    titles = [man.name or prefix + man.role for man in men]
    return [
        f"{title} {titles[: index + 1].count(title)}" if titles.count(title) > 1 else title
        for index, title in enumerate(titles)
    ]


def _write_rosters(file: ScenarioFile, scenario: Scenario, start: State) -> list[str]:
    """Write both rosters into the records, and return the men's names."""
    sides = [[man for man in side for _ in range(man.count)] for side in (file.attackers, file.defenders)]
    men = sides[0] + sides[1]
    if len(men) > MAX_MEN:
        raise InputError(f"attackers, defenders: there are {len(men)} men; the limit is {MAX_MEN}")
    if any(man.role == "medic" for man in file.defenders):
        raise InputError("defenders: only the attacker has medics")
    scenario.attackers, scenario.men = len(sides[0]), len(men)
    for index, man in enumerate(men):
        scenario.roles[index] = Role[man.role.upper()]
        if man.weapon not in (None, "flamethrower"):
            scenario.firearms[index] = Weapon[str(man.weapon).upper()]
        for gear, count in man.all_gear.items():
            start.men[index].gear[gear] = BURSTS if gear == Gear.FLAMETHROWER else count
            scenario.gear[gear] += count
        if man.role == "officer":
            side = int(index >= scenario.attackers)
            if scenario.officers[side] != NONE:
                raise InputError(f"{('attackers', 'defenders')[side]}: a side has at most one officer")
            scenario.officers[side] = index
    if sum(scenario.gear) + file.tokens.grenade > MAX_GEAR or scenario.gear[Gear.GAS_GRENADE] > MAX_CLOUDS:
        raise InputError(
            f"gear: the limit is {MAX_GEAR} pieces, grenade tokens included, and {MAX_CLOUDS} gas grenades"
        )
    names = _names(sides[0], "") + _names(sides[1], "defending ")
    for name, count in Counter(name.casefold() for name in names).items():
        if count > 1:
            raise InputError(f"attackers, defenders: two men are called {name!r}")
    return names


def prepare(file: ScenarioFile, options: GameOptions) -> Setup:
    scenario, start = blank(Scenario), blank(State)
    scenario.turns = options.turns or file.turns
    scenario.threshold = file.threshold if options.threshold is None else options.threshold
    scenario.loss_limit, scenario.first_wave = file.loss_limit, file.first_wave
    scenario.most_standing = file.most_standing
    scenario.gas_drives_back = (
        file.gas_drives_back if options.gas_drives_back is None else options.gas_drives_back
    )
    scenario.tokens, scenario.tokens_drawn = sum(file.tokens.mix), file.tokens.drawn
    for kind, count in enumerate(file.tokens.mix):
        scenario.token_mix[kind] = count
    men = _write_rosters(file, scenario, start)
    if file.generator is not None:
        _plan_generator(file.generator, options, scenario)
    elif options.maps or options.first_map:
        raise InputError("the options maps and first_map need a generated scenario, and this one has a map")
    else:
        _lay_out_map(file.map or "", scenario, start)
        _build_bunkers(file.bunkers, scenario, start)
    cells = [""] * CELLS
    for cell in range(CELLS):
        column, row = column_of(cell), row_of(cell)
        scenario.off_map[cell] = cell_at(scenario, column, row) == NONE
        if not scenario.off_map[cell]:
            cells[cell] = CELL_NAMES[cell]
            for direction, (east, south) in enumerate(STEPS):
                scenario.neighbours[cell * 4 + direction] = cell_at(scenario, column + east, row + south)
    names, generate = {"cell": cells, "man": men}, generate_map if file.generator else None
    return Setup(scenario, start, SEATS, (scenario.rows, scenario.columns), names, generate=generate)
