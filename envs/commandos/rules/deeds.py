"""What a commando does with his feet and bare hands."""

from __future__ import annotations

from ...core import NONE, Log, cite, rule, tell
from .bags import kill_for_loot
from .budget import save_actions
from .enemy_fire import react_to
from .events import Happened
from .harm import lies_on, lift_commando
from .pieces import SITE_CELLS, Enemy, Side, Size, Task, Trapdoor
from .state import Commando, State, Tile
from .stealth import anyone_visible, call_for_test, hide, reveal, sound_alarm
from .terrain import cover, measure_routes, set_side, site_of


@rule
def gives_cover(commando: Commando, tile: Tile, sneaking: bool) -> bool:
    """C10, C11, C55: whether he can come onto this tile unseen."""
    return commando.disguised or sneaking or cover(tile) == Size.SMALL


@rule
def move(state: State, seat: int, onto: int, sneaking: bool, log: Log) -> None:
    """C10 to C13, from a tile or from off the terrain."""
    commando, tile = state.commandos[seat], state.tiles[onto]
    origin, exposed = commando.cell, commando.visible
    if exposed:
        react_to(state, seat, log)
        if commando.eliminated:
            return
    if origin == NONE:
        cite(log, 5)
    else:
        state.tiles[origin].figures -= 1
    commando.cell = onto
    tile.figures += 1
    kind, rule_number = (Happened.SNEAKED, 11) if sneaking else (Happened.MOVED, 10)
    tell(log, kind, rule_number, piece=seat, origin=origin, cell=onto)
    if exposed:
        react_to(state, seat, log)
        if commando.eliminated:
            return
    if not gives_cover(commando, tile, sneaking):
        reveal(state, seat, 10, log)
    elif tile.enemies[Enemy.DOG] > 0:
        reveal(state, seat, 38, log)
    elif tile.soldiers == 0:
        hide(state, seat, rule_number, log)
    else:
        call_for_test(commando, tile.soldiers)


@rule
def leave(state: State, seat: int, log: Log) -> None:
    """C14, C59: his turn ends, and what he brings out is safe."""
    cell = state.commandos[seat].cell
    save_actions(state, seat, log)
    tell(log, Happened.LEFT, 14, piece=seat, origin=cell)
    lift_commando(state, seat)
    for index in range(state.objective_count):
        objective = state.objectives[index]
        if objective.carrier == seat:
            objective.carrier, objective.done = NONE, True
            tell(log, Happened.OBJECTIVE_DONE, 59, cell=cell, value=objective.task)


@rule
def unlock_trapdoor(state: State, seat: int, log: Log) -> None:
    """C15."""
    cell = state.commandos[seat].cell
    state.tiles[cell].trapdoor = Trapdoor.OPEN
    measure_routes(state)
    tell(log, Happened.TRAPDOOR_UNLOCKED, 15, piece=seat, cell=cell)


@rule
def open_door(state: State, cell: int, direction: int, rule_number: int, log: Log) -> None:
    set_side(state, cell, direction, Side.DOOR)
    measure_routes(state)
    tell(log, Happened.DOOR_OPENED, rule_number, cell=cell, value=direction)


@rule
def stab(state: State, seat: int, kind: int, log: Log) -> None:
    """C16, C53: close combat always succeeds, but another enemy may notice."""
    cell = state.commandos[seat].cell
    tell(log, Happened.STABBED, 16, piece=seat, cell=cell, value=kind)
    if kill_for_loot(state, cell, kind, 16, log) and state.tiles[cell].soldiers > 0:
        tell(log, Happened.SPOTTED, 53, cell=cell)
        reveal(state, seat, 53, log)


@rule
def silence_alarm(state: State, seat: int, log: Log) -> None:
    """C19: the token goes, so this is done once a terrain."""
    cell = state.commandos[seat].cell
    state.tiles[cell].post = state.tiles[cell].guard = NONE
    site_of(state, cell).alarm = False
    measure_routes(state)
    tell(log, Happened.ALARM_OFF, 19, piece=seat, cell=cell)
    if anyone_visible(state, cell // SITE_CELLS):
        sound_alarm(state, cell, log)


@rule
def objective_to_work_on(state: State, cell: int) -> int:
    """C20: the objective on a tile that takes actions, or NONE."""
    for index in range(state.objective_count):
        if lies_on(state, index, cell) and state.objectives[index].task != Task.DESTROY:
            return index
    return NONE


@rule
def interact(state: State, seat: int, log: Log) -> None:
    """C20, C59: one action's work. The last one completes it, or puts it in his care."""
    cell = state.commandos[seat].cell
    objective = state.objectives[objective_to_work_on(state, cell)]
    objective.work -= 1
    tell(log, Happened.WORKED, 20, piece=seat, cell=cell, value=objective.task, detail=objective.work)
    if objective.work == 0 and objective.task == Task.OPERATE:
        objective.done = True
        tell(log, Happened.OBJECTIVE_DONE, 59, cell=cell, value=objective.task)
    elif objective.work == 0:
        objective.carrier = seat
        tell(log, Happened.TAKEN, 59, piece=seat, cell=cell, value=objective.task)


@rule
def objectives_done(state: State) -> bool:
    for index in range(state.objective_count):
        if not state.objectives[index].done:
            return False
    return True


@rule
def comrade(state: State, seat: int, offset: int) -> int:
    """The seat so many places further round the table."""
    other = seat + offset
    return other - state.team_size if other >= state.team_size else other
