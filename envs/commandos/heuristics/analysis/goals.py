"""What each commando should be making for, and how much is left to do. Advice, not rules."""

from __future__ import annotations

from ....core import NONE, rule, scratch, wide
from ...rules.components import Item, Task
from ...rules.equipment import charge_on
from ...rules.missions import is_carrier
from ...rules.state import FAR, MAX_OBJECTIVES, Commando, State, is_critical
from ...rules.terrain import same_site, site_of

EXIT = NONE
"""The goal of a commando who has no objective to make for."""
CLAIMED = 50
"""Added to an objective's distance for each comrade who is making for it, and nearer."""
OTHER_TASK = 10
"""Added to the distance of an objective that needs no explosives, so that those who carry them use them."""


@rule
def needs_a_visit(state: State, index: int) -> bool:
    """Whether an objective is neither done, nor carried, nor already mined."""
    objective = state.objectives[index]
    if objective.done or objective.carrier != NONE:
        return False
    return objective.task != Task.DESTROY or charge_on(state, objective.cell) == NONE


@rule
def has_explosives(commando: Commando) -> bool:
    return commando.items[Item.TNT] > 0 or commando.items[Item.PANZERFAUST] > 0


@rule
def is_fit_for(state: State, commando: Commando, index: int) -> bool:
    if commando.eliminated or is_critical(commando):
        return False
    return state.objectives[index].task != Task.DESTROY or has_explosives(commando)


@rule
def anyone_fit_for(state: State, index: int) -> bool:
    for seat in range(state.team_size):
        if is_fit_for(state, state.commandos[seat], index):
            return True
    return False


@rule
def way_out(state: State, commando: Commando) -> int:
    """The quiet cost of getting off the terrain."""
    return 0 if commando.cell == NONE else state.tiles[commando.cell].to_exit + 1


@rule
def way_to(state: State, commando: Commando, index: int) -> int:
    """The quiet cost of reaching an objective, through the trapdoors if he is not on its terrain."""
    cell = state.objectives[index].cell
    if same_site(commando.cell, cell):
        return wide(state.tiles[commando.cell].to_objective[index])
    site, nearest = site_of(state, cell), FAR
    for trapdoor in range(site.trapdoor_count):
        tile = state.tiles[site.trapdoors[trapdoor]]
        if tile.to_exit == 0:
            nearest = min(nearest, tile.to_objective[index])
    return way_out(state, commando) + 1 + nearest


@rule
def goal_distance(state: State, commando: Commando, index: int) -> int:
    return way_to(state, commando, index) + (state.objectives[index].task != Task.DESTROY) * OTHER_TASK


@rule
def nearest_objective(state: State, commando: Commando) -> tuple[int, int]:
    """The nearest objective that he could work on, or NONE, and how far it is."""
    nearest, least = NONE, FAR
    for index in range(state.objective_count):
        if needs_a_visit(state, index) and is_fit_for(state, commando, index):
            way = goal_distance(state, commando, index)
            if way < least:
                nearest, least = index, way
    return nearest, least


@rule
def goal_of(state: State, seat: int) -> int:
    """The objective that he should make for, or EXIT. One comrade may back another up, but not two."""
    commando, claims = state.commandos[seat], scratch(MAX_OBJECTIVES)
    for other in range(state.team_size):
        if other != seat:
            index, way = nearest_objective(state, state.commandos[other])
            if index != NONE and (way, other) < (goal_distance(state, commando, index), seat):
                claims[index] += 1
    goal, least = EXIT, CLAIMED if is_carrier(state, seat) else 2 * CLAIMED
    for index in range(state.objective_count):
        if not needs_a_visit(state, index):
            continue
        if is_fit_for(state, commando, index) or not anyone_fit_for(state, index):
            way = min(goal_distance(state, commando, index), CLAIMED - 1) + CLAIMED * claims[index]
            if way < least:
                goal, least = index, way
    return goal


@rule
def makes_for_exit(state: State, seat: int, goal: int) -> bool:
    """Whether his way leads off the terrain: for good, or to an objective on the other one."""
    cell = state.commandos[seat].cell
    return goal == EXIT or (cell != NONE and not same_site(cell, state.objectives[goal].cell))


@rule
def visits_left(state: State, cell: int) -> int:
    """How many objectives on this tile's terrain still need a visit."""
    count = 0
    for index in range(state.objective_count):
        if same_site(state.objectives[index].cell, cell) and needs_a_visit(state, index):
            count += 1
    return count


@rule
def someone_is_out(state: State) -> bool:
    """Whether a commando is off the terrain, and will stay so until the turn ends."""
    for seat in range(state.team_size):
        commando = state.commandos[seat]
        if commando.cell == NONE and commando.finished and not commando.eliminated:
            return True
    return False


@rule
def turns_left(state: State) -> int:
    """This one included."""
    return state.last_turn - state.turn + 1


@rule
def actions_needed(state: State, commando: Commando, goal: int) -> int:
    """About how many actions he needs to reach his goal, deal with it and get out."""
    if goal == EXIT:
        return way_out(state, commando)
    objective = state.objectives[goal]
    return way_to(state, commando, goal) + objective.work + 3 + state.tiles[objective.cell].to_exit


@rule
def urgency(state: State, commando: Commando, goal: int) -> float:
    """The share of his remaining actions that his goal needs, up to 1."""
    actions = turns_left(state) * max(3 - commando.wounds, 1)
    return min(actions_needed(state, commando, goal) / actions, 1.0)
