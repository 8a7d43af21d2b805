"""The `summary` part: the mission, the viewer's commando, the tiles around him, and his comrades."""

from __future__ import annotations

from ...core import NONE, Features, Floats, rule
from ..heuristics.forecast.parts import share
from ..heuristics.goals import (
    EXIT,
    goal_of,
    has_explosives,
    is_carrier,
    makes_for_exit,
    someone_is_out,
    turns_left,
    urgency,
    visits_left,
    way_out,
    way_to,
)
from ..rules.bags import total
from ..rules.budget import turn_actions
from ..rules.deeds import comrade
from ..rules.enemy_moves import tokens_due
from ..rules.equipment import charge_on
from ..rules.pieces import (
    FAR,
    GEAR_KINDS,
    MAX_COMMANDOS,
    STEP,
    Direction,
    Enemy,
    Event,
    Item,
    Post,
    Role,
    Side,
    Task,
    Token,
    Trapdoor,
)
from ..rules.state import Decision, Scenario, Site, State, Step, Tile
from ..rules.stealth import is_escort
from ..rules.terrain import commandos_on, cover, entrance_at, mobile_soldiers, site_of

SUMMARY = Features()
_add = SUMMARY.add

DECISION = _add("decision", "What he is asked; all 0 while he waits", Decision)
STEP_OF_TURN = _add("step", "The part of the turn that is under way or comes next", Step)
TURNS_LEFT = _add("turns_left", "Turns left in this stage, of 16")
LAST_TURN = _add("last_turn", "This is the last turn")
STAGES_LEFT = _add("stages_left", "Stages of the operation after this one, of 3")
ENEMY_BAG = _add("enemy_bag", "Tokens in the enemy bag, of 48")
SPECIALS = _add("specials", "Special units among them, of 10")
HITS_DUE = _add("hits_due", "Hits that wait to be placed or shared, of 6")
BINOCULARS_USED = _add("binoculars_used", "The binoculars have been used this turn")

EVENT = _add("event", "The event on his terrain, or on his goal's while he is outside", Event)
HEADING = _add("heading", "Its patrol direction; all 0 while hidden", Direction)
ALARM = _add("alarm", "Its alarm is sounding")
TOKENS_DUE = _add("tokens_due", "Tokens that its entrances will draw this turn, of 9")
GARRISON = _add("garrison", "Enemies on it, of 30")

ROLE = _add("role", "His role", Role)
OUTSIDE = _add("outside", "He is off the terrain")
ELIMINATED = _add("eliminated", "He is eliminated")
VISIBLE = _add("visible", "He is visible")
DISGUISED = _add("disguised", "He is in disguise")
WOUNDS = _add("wounds", "His wounds, of 3")
TOKENS = _add("tokens", "His +1 tokens, of 3")
ACTIONS = _add("actions", "The actions that he has left this turn, of 4")
ABILITY_USED = _add("ability_used", "He has used his role's ability this turn")
CARRIER = _add("carrier", "He carries an objective, or escorts a prisoner")
ESCORT = _add("escort", "He escorts a prisoner")
ITEMS = _add("items", "What he carries, of 2", [item.name.lower() for item in Item][:GEAR_KINDS])
LOAD = _add("load", "His full equipment slots, of 4")

GOAL = _add("goal", "The task of the objective that he should make for; all 0 for none", Task)
FOR_EXIT = _add("for_exit", "His way leads to a trapdoor")
TO_GOAL = _add("to_goal", "The quiet cost to that objective, of 24")
WORK = _add("work", "The actions that it still takes, of 6")
TO_EXIT = _add("to_exit", "The quiet cost of getting out, of 24")
ALARM_NEAR = _add("alarm_near", "1 on the alarm's tile, falling to 0 at a quiet cost of 12")
URGENCY = _add("urgency", "The share of his remaining actions that his errand needs")
UNDONE = _add("undone", "Objectives that are not done, of 4")
VISITS_LEFT = _add("visits_left", "Those on his terrain that are neither carried nor mined, of 4")
ALL_DONE = _add("all_done", "Every objective of the stage is done")
SOMEONE_OUT = _add("someone_out", "A commando will be off the terrain when this turn ends")

POST = _add("post", "The triangular token on his tile", Post)
HERE_HAS = _add("here_has", "What else is on it", ("open_trapdoor", "goliath", "barrel", "charge"))

_AROUND = ["open", "locked", "small", "medium", "large", "soldiers", "dog", "guard", "upwind", "entrance"]
_AROUND += ["loot", "comrade"]
OPEN, LOCKED, SIZE, _, _, SOLDIERS, DOG, GUARD, UPWIND, ENTRANCE, LOOT, COMRADE = range(len(_AROUND))
TILE_WIDTH = len(_AROUND)
AROUND = _add(
    "here", "His tile. Soldiers are of 6; upwind, of 4, are those whom a patrol brings onto it", _AROUND
)
for _way in Direction:
    _add(_way.name.lower(), f"The same for the tile to the {_way.name.lower()}; all 0 behind a wall", _AROUND)
NEARER = _add("nearer", "How much nearer to his goal each neighbour is, of 4", Direction, signed=True)

_MATE = ["alive", "outside", "finished", "visible", "wounds", "tokens", "with_him", "to_exit", "carrier"]
_MATE += ["first_aid", "explosives"]
ALIVE, IS_OUT, FINISHED, IS_SEEN, HURT, SAVED, WITH_HIM, FROM_EXIT, CARRIES, HAS_AID, ARMED = range(
    len(_MATE)
)
MATE_WIDTH = len(_MATE)
MATES = _add("comrade_1", "The next seat's commando, on the scales of his own", _MATE)
for _offset in range(2, MAX_COMMANDOS):
    _add(f"comrade_{_offset}", f"The same for the commando {_offset} seats on", _MATE)


@rule
def write_mission(view: State, scenario: Scenario, site: Site, out: Floats) -> None:
    if view.seat == view.viewer:
        out[DECISION + view.decision] = 1
    out[STEP_OF_TURN + view.step] = 1
    out[TURNS_LEFT], out[LAST_TURN] = share(turns_left(view), 16.0), view.turn == view.last_turn
    out[STAGES_LEFT] = (scenario.stage_count - 1 - view.stage) / 3
    bag, ordinary = total(view.enemy_bag), view.enemy_bag[Token.SUMMONS] + 0
    for token in range(Token.PARATROOPER):
        ordinary += view.enemy_bag[token]
    out[ENEMY_BAG], out[SPECIALS] = share(bag, 48.0), share(bag - ordinary, 10.0)
    out[HITS_DUE] = share(view.volley.hits + view.wounds_due, 6.0)
    out[BINOCULARS_USED] = view.binoculars_used
    out[EVENT + site.event] = 1
    if site.heading != NONE:
        out[HEADING + site.heading] = 1
    out[ALARM], out[TOKENS_DUE] = site.alarm, tokens_due(site) * site.entrance_count / 9
    garrison = 0
    for index in range(site.tile_count):
        garrison += view.tiles[site.cells[index]].soldiers
    out[GARRISON] = share(garrison, 30.0)


@rule
def write_commando(view: State, out: Floats) -> None:
    commando = view.commandos[view.viewer]
    out[ROLE + commando.role] = 1
    out[OUTSIDE], out[ELIMINATED] = commando.cell == NONE, commando.eliminated
    out[VISIBLE], out[DISGUISED] = commando.visible, commando.disguised
    out[WOUNDS], out[TOKENS] = commando.wounds / 3, commando.tokens / 3
    out[ACTIONS] = 0.0 if commando.finished else turn_actions(commando) / 4
    out[ABILITY_USED], out[LOAD] = commando.ability_used, commando.load / 4
    out[CARRIER], out[ESCORT] = is_carrier(view, view.viewer), is_escort(view, view.viewer)
    for item in range(GEAR_KINDS):
        out[ITEMS + item] = min(commando.items[item], 2) * 0.5


@rule
def write_goal(view: State, goal: int, out: Floats) -> None:
    commando = view.commandos[view.viewer]
    if goal != EXIT:
        out[GOAL + view.objectives[goal].task] = 1
        out[TO_GOAL] = share(way_to(view, commando, goal), 24.0)
        out[WORK] = share(view.objectives[goal].work, 6.0)
    out[FOR_EXIT] = makes_for_exit(view, view.viewer, goal)
    out[TO_EXIT], out[URGENCY] = share(way_out(view, commando), 24.0), urgency(view, commando, goal)
    undone = 0
    for index in range(view.objective_count):
        undone += 0 if view.objectives[index].done else 1
    out[UNDONE], out[ALL_DONE] = undone / 4, undone == 0
    out[VISITS_LEFT], out[SOMEONE_OUT] = visits_left(view, commando.cell) / 4, someone_is_out(view)


@rule
def write_tile(view: State, site: Site, cell: int, own: int, at: int, out: Floats) -> None:
    tile = view.tiles[cell]
    out[at + SIZE + cover(tile)] = 1
    if tile.figures > own:
        out[at + SOLDIERS] = share(tile.soldiers, 6.0)
        out[at + DOG], out[at + GUARD] = tile.enemies[Enemy.DOG] > 0, tile.guard != NONE
        out[at + COMRADE] = commandos_on(tile) > own
    if site.heading != NONE and tile.sides[site.heading ^ 2] != Side.WALL:
        out[at + UPWIND] = share(mobile_soldiers(view.tiles[cell - STEP[site.heading]]), 4.0)
    out[at + ENTRANCE], out[at + LOOT] = entrance_at(view, cell) != NONE, tile.loot > 0


@rule
def distance_from(tile: Tile, goal: int) -> int:
    return tile.to_exit + 0 if goal == EXIT else tile.to_objective[goal] + 0


@rule
def write_surroundings(view: State, site: Site, goal: int, out: Floats) -> None:
    cell = view.commandos[view.viewer].cell
    tile = view.tiles[cell]
    if tile.post != NONE:
        out[POST + tile.post] = 1
    out[HERE_HAS], out[HERE_HAS + 1] = tile.trapdoor == Trapdoor.OPEN, tile.enemies[Enemy.GOLIATH] > 0
    out[HERE_HAS + 2], out[HERE_HAS + 3] = tile.barrel, charge_on(view, cell) != NONE
    if tile.to_alarm < FAR:
        out[ALARM_NEAR] = 1 - share(tile.to_alarm, 12.0)
    out[AROUND + OPEN] = 1
    write_tile(view, site, cell, 1, AROUND, out)
    for direction in range(4):
        side = tile.sides[direction]
        if side != Side.WALL:
            at, beside = AROUND + (direction + 1) * TILE_WIDTH, cell + STEP[direction]
            out[at + (LOCKED if side == Side.LOCKED_DOOR else OPEN)] = 1
            write_tile(view, site, beside, 0, at, out)
            gain = distance_from(tile, goal) - distance_from(view.tiles[beside], goal)
            out[NEARER + direction] = share(gain, 4.0)


@rule
def write_comrade(view: State, seat: int, at: int, out: Floats) -> None:
    mate = view.commandos[seat]
    out[at + ALIVE], out[at + IS_OUT], out[at + FINISHED] = 1, mate.cell == NONE, mate.finished
    out[at + IS_SEEN], out[at + HURT], out[at + SAVED] = mate.visible, mate.wounds / 3, mate.tokens / 3
    out[at + WITH_HIM] = mate.cell != NONE and mate.cell == view.commandos[view.viewer].cell
    out[at + FROM_EXIT], out[at + CARRIES] = share(way_out(view, mate), 24.0), is_carrier(view, seat)
    out[at + HAS_AID], out[at + ARMED] = mate.items[Item.FIRST_AID] > 0, has_explosives(mate)


@rule
def summary(view: State, scenario: Scenario, out: Floats) -> None:
    seat = view.viewer
    cell, goal = view.commandos[seat].cell, goal_of(view, seat)
    site = site_of(view, cell if cell != NONE else view.objectives[max(goal, 0)].cell)
    write_mission(view, scenario, site, out)
    write_commando(view, out)
    write_goal(view, goal, out)
    if cell != NONE:
        write_surroundings(view, site, EXIT if makes_for_exit(view, seat, goal) else goal, out)
    for offset in range(1, view.team_size):
        other = comrade(view, seat, offset)
        if not view.commandos[other].eliminated:
            write_comrade(view, other, MATES + (offset - 1) * MATE_WIDTH, out)
