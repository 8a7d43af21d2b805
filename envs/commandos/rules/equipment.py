"""Using equipment, and handling Goliaths."""

from __future__ import annotations

from ...core import NONE, Log, cite, rule, scratch, tell
from .bags import (
    add_enemy,
    draw_from,
    give,
    lay_item,
    lift_enemy,
    put_back,
    take,
    take_out,
    use_up,
)
from .events import Happened
from .pieces import (
    COLUMNS,
    ITEM_SLOTS,
    MAX_CHARGES,
    ROWS,
    SITE_CELLS,
    STEP,
    Direction,
    Enemy,
    Item,
    Size,
    Token,
)
from .state import Commando, State
from .stealth import hide
from .terrain import cover, entrance_at, site_of

AIRDROP_TOKENS = 3


@rule
def can_pick_up(state: State, commando: Commando, item: int) -> bool:
    """C9, C56: into a free slot, and nothing of a kind that he has dropped this turn."""
    lying = state.tiles[commando.cell].items[item] > 0
    return lying and commando.load < ITEM_SLOTS and not commando.dropped[item]


@rule
def pick_up(state: State, seat: int, item: int, log: Log) -> None:
    """C9."""
    commando = state.commandos[seat]
    state.tiles[commando.cell].items[item] -= 1
    state.tiles[commando.cell].loot -= 1
    give(commando, item)
    tell(log, Happened.PICKED_UP, 9, piece=seat, cell=commando.cell, value=item)


@rule
def drop(state: State, seat: int, item: int, log: Log) -> None:
    """C9."""
    commando = state.commandos[seat]
    take(commando, item)
    commando.dropped[item] = True
    lay_item(state, commando.cell, item)
    tell(log, Happened.DROPPED, 9, piece=seat, cell=commando.cell, value=item)


@rule
def needs_first_aid(state: State, patient: Commando) -> bool:
    """C54: whether first aid would change anything."""
    return patient.wounds > 0 or (patient.visible and cover(state.tiles[patient.cell]) != Size.LARGE)


@rule
def heal(state: State, seat: int, patient_seat: int, log: Log) -> None:
    """C54."""
    patient = state.commandos[patient_seat]
    use_up(state, state.commandos[seat], Item.FIRST_AID, log)
    patient.wounds, patient.fading = 0, False
    tell(log, Happened.HEALED, 54, piece=seat, cell=patient.cell, other=patient_seat)
    if cover(state.tiles[patient.cell]) != Size.LARGE:
        hide(state, patient_seat, 54, log)


@rule
def put_on_uniform(state: State, seat: int, log: Log) -> None:
    """C55."""
    commando = state.commandos[seat]
    use_up(state, commando, Item.UNIFORM, log)
    tell(log, Happened.DISGUISED, 55, piece=seat, cell=commando.cell)
    hide(state, seat, 55, log)
    commando.disguised = not commando.visible


@rule
def throw_smoke(state: State, seat: int, cell: int, log: Log) -> None:
    """C49."""
    use_up(state, state.commandos[seat], Item.SMOKE, log)
    state.tiles[cell].smoke = True
    tell(log, Happened.SMOKE, 49, piece=seat, origin=state.commandos[seat].cell, cell=cell)
    for other in range(state.team_size):
        if state.commandos[other].cell == cell:
            hide(state, other, 49, log)


@rule
def charge_on(state: State, cell: int) -> int:
    """The number of the charge on a tile, or NONE. With NONE for a tile, that of an unused one."""
    for charge in range(MAX_CHARGES):
        if state.charges[charge] == cell:
            return charge
    return NONE


@rule
def lay_tnt(state: State, seat: int, log: Log) -> None:
    """C47."""
    commando = state.commandos[seat]
    cite(log, 18)
    take(commando, Item.TNT)
    state.charges[charge_on(state, NONE)] = commando.cell
    tell(log, Happened.TNT_LAID, 47, piece=seat, cell=commando.cell)


@rule
def barricade(state: State, seat: int, log: Log) -> None:
    """C52: the crowbar stays in the entrance until it is broken down."""
    cell = state.commandos[seat].cell
    take(state.commandos[seat], Item.CROWBAR)
    site_of(state, cell).entrances[entrance_at(state, cell)].barricaded = True
    tell(log, Happened.BARRICADED, 52, piece=seat, cell=cell)


@rule
def on_the_grid(cell: int, direction: int) -> bool:
    """Whether a step from a cell stays on its site."""
    row, column = cell % SITE_CELLS // COLUMNS, cell % COLUMNS
    if direction == Direction.NORTH or direction == Direction.SOUTH:
        return row > 0 if direction == Direction.NORTH else row < ROWS - 1
    return column > 0 if direction == Direction.WEST else column < COLUMNS - 1


@rule
def drift(state: State, cell: int) -> int:
    """C51: where one Spotted token shifts an airdrop, or NONE if that loses it."""
    heading = site_of(state, cell).heading
    if heading == NONE or not on_the_grid(cell, heading):
        return NONE
    tile = state.tiles[cell + STEP[heading]]
    return NONE if tile.size == NONE or tile.indoor else cell + STEP[heading]


@rule
def call_airdrop(state: State, seat: int, cell: int, log: Log) -> None:
    """C51."""
    drawn, spotted, landing = scratch(AIRDROP_TOKENS), 0, cell
    for index in range(AIRDROP_TOKENS):
        drawn[index] = draw_from(state, state.item_bag)
        if drawn[index] == Item.SPOTTED:
            spotted += 1
            landing = NONE if landing == NONE or spotted == AIRDROP_TOKENS else drift(state, landing)
    use_up(state, state.commandos[seat], Item.AIRDROP, log)
    kind = Happened.AIRDROP_LOST if landing == NONE else Happened.AIRDROP
    tell(log, kind, 51, piece=seat, origin=cell, cell=landing, value=spotted)
    for index in range(AIRDROP_TOKENS):
        item = drawn[index]
        if item != NONE and (item == Item.SPOTTED or landing == NONE):
            put_back(state, item)
        elif item != NONE:
            lay_item(state, landing, item)
            tell(log, Happened.LOOT, 51, cell=landing, value=item)


@rule
def disarm_goliath(state: State, seat: int, log: Log) -> None:
    """C40: it becomes a TNT charge."""
    cell = state.commandos[seat].cell
    lift_enemy(state.tiles[cell], Enemy.GOLIATH)
    state.enemy_bag[Token.GOLIATH] += 1
    take_out(state, Item.TNT)
    lay_item(state, cell, Item.TNT)
    tell(log, Happened.GOLIATH_DISARMED, 40, piece=seat, cell=cell)


@rule
def steer_goliath(state: State, cell: int, direction: int, log: Log) -> None:
    """C40."""
    lift_enemy(state.tiles[cell], Enemy.GOLIATH)
    add_enemy(state.tiles[cell + STEP[direction]], Enemy.GOLIATH)
    tell(log, Happened.ENEMY_MOVED, 40, origin=cell, cell=cell + STEP[direction], value=Enemy.GOLIATH)
