"""The `choices` part: for each legal action, what it does and where it leaves the commando."""

from __future__ import annotations

from ...core import NONE, FloatRows, Moves, local, rule
from ..heuristics.analysis import DICE_AN_ENEMY, Forecast, hit_chance, look_ahead
from ..heuristics.forecast import features as column
from ..heuristics.forecast.parts import (
    Row,
    best_loot,
    note_blast,
    note_comrade,
    note_door,
    note_gas,
    note_item,
    note_stance,
    note_step,
    note_tile,
    note_victim,
    note_volley,
    share,
)
from ..heuristics.goals import is_carrier, makes_for_exit
from ..rules.actions import AIMS, Verb, parts_of
from ..rules.bags import total
from ..rules.budget import actions_left, cost_of
from ..rules.deeds import comrade, objective_to_work_on
from ..rules.enemy_fire import enemy_hit_number
from ..rules.legal import can_be_picked
from ..rules.pieces import (
    CELLS,
    ITEM_SLOTS,
    SITE_CELLS,
    STEP,
    WEAPON_DICE,
    WEAPON_ITEM,
    Enemy,
    Event,
    Item,
    Size,
    Weapon,
)
from ..rules.shooting import is_silenced, weapon_dice
from ..rules.state import Decision, Scenario, State
from ..rules.stealth import anyone_visible, failing_faces, visible_on
from ..rules.terrain import aimed_at, cover, down_the_line, site_of, trapdoor_cell

ITEM_USED_BY = tuple(
    {
        Verb.PANZERFAUST: Item.PANZERFAUST.value,
        Verb.SMOKE: Item.SMOKE.value,
        Verb.PRY_DOOR: Item.CROWBAR.value,
        Verb.BARRICADE: Item.CROWBAR.value,
        Verb.LAY_TNT: Item.TNT.value,
        Verb.DISGUISE: Item.UNIFORM.value,
        Verb.AIR_STRIKE: Item.AIR_STRIKE.value,
        Verb.AIRDROP: Item.AIRDROP.value,
        Verb.HEAL: Item.FIRST_AID.value,
    }.get(verb, NONE)
    for verb in Verb
)


@rule
def spotted_chance(state: State) -> float:
    return state.item_bag[Item.SPOTTED] / max(total(state.item_bag), 1)


@rule
def most_crowded(state: State, seat: int, decision: int) -> int:
    """Of the tiles that he could pick next, the one with most enemies."""
    best = NONE
    for cell in range(CELLS):
        eligible = state.tiles[cell].size != NONE and can_be_picked(state, seat, decision, cell)
        if eligible and (best == NONE or state.tiles[cell].soldiers > state.tiles[best].soldiers):
            best = cell
    return best


@rule
def note_bombardment(state: State, cell: int, dice: int, row: Row) -> None:
    note_volley(state, cell, dice, row)
    row[column.FRIENDLY_HARM] = share(visible_on(state, cell), 2.0)


@rule
def foresee_shot(state: State, forecast: Forecast, verb: int, argument: int, row: Row) -> bool:
    """Returns whether it gives him away."""
    commando = state.commandos[forecast.seat]
    weapon = Weapon.OWN if verb == Verb.SNIPE else argument // AIMS
    if verb == Verb.SNIPE:
        cell = down_the_line(state, commando.cell, argument)
    else:
        cell = aimed_at(state, commando.cell, argument % AIMS)
    if cell == NONE:
        note_door(state, forecast, argument % AIMS, row)
    elif weapon == Weapon.GRENADE:
        note_tile(state, forecast, cell, row)
        note_item(state, WEAPON_ITEM[weapon], False, row)
        note_bombardment(state, cell, WEAPON_DICE[weapon], row)
        if cell == commando.cell:
            row[column.FRIENDLY_HARM] = max(row[column.FRIENDLY_HARM], 0.5)
    else:
        note_tile(state, forecast, cell, row)
        kills = note_volley(state, cell, weapon_dice(commando, weapon), row)
        if is_silenced(commando, weapon) and not site_of(state, cell).alarm:
            row[column.ALARM] = min(kills * spotted_chance(state), 1.0) * (1 - row[column.CLEARS])
    return not is_silenced(commando, weapon) and site_of(state, commando.cell).event != Event.AIR_RAID


@rule
def foresee_work(state: State, forecast: Forecast, verb: int, argument: int, row: Row) -> int:
    """Deeds that leave him as visible as he was. Returns the tile that they concern, or NONE."""
    seat = forecast.seat
    commando = state.commandos[seat]
    cell = commando.cell + 0
    match verb:
        case Verb.INTERACT:
            row[column.ADVANCES] = 1 / state.objectives[objective_to_work_on(state, cell)].work
        case Verb.SILENCE_ALARM:
            row[column.ALARM] = anyone_visible(state, cell // SITE_CELLS)
        case Verb.UNLOCK_TRAPDOOR:
            row[column.PROGRESS] = 1 / 6 if makes_for_exit(state, seat, forecast.goal) else 0.0
        case Verb.LAY_TNT:
            note_blast(state, cell, row)
            row[column.ALARM] = 0
            row[column.ADVANCES] /= 2
        case Verb.PANZERFAUST | Verb.DETONATE:
            cell = state.charges[argument] + 0 if verb == Verb.DETONATE else aimed_at(state, cell, argument)
            note_blast(state, cell, row)
        case Verb.AIR_STRIKE:
            cell = most_crowded(state, seat, Decision.AIM_AIR_STRIKE)
            note_bombardment(state, cell, WEAPON_DICE[Weapon.AIR_STRIKE], row)
        case Verb.COMMAND_GOLIATH:
            cell = most_crowded(state, seat, Decision.PICK_GOLIATH)
            note_blast(state, cell, row)
        case Verb.DISARM_GOLIATH:
            note_item(state, Item.TNT, True, row)
        case Verb.PRY_DOOR:
            note_door(state, forecast, argument, row)
            cell = NONE
        case Verb.ORDER:
            note_comrade(state, seat, comrade(state, seat, argument + 1), row)
        case Verb.PICK_UP:
            note_item(state, argument, True, row)
        case Verb.DROP:
            note_item(state, argument, False, row)
            better = best_loot(state, state.tiles[cell]) + row[column.WORTH] > 0.01
            row[column.SWAP] = commando.load == ITEM_SLOTS and better
    return cell


@rule
def foresee_deed(state: State, forecast: Forecast, verb: int, argument: int, left: int, row: Row) -> None:
    """Any deed on the terrain but a move."""
    seat = forecast.seat
    commando = state.commandos[seat]
    here, target = commando.cell, NONE
    tile, visible = state.tiles[here], 1.0 if commando.visible else 0.0
    hidden = 1.0 if tile.enemies[Enemy.DOG] > 0 else 0.0
    if verb == Verb.SHOOT or verb == Verb.SNIPE:
        visible = 1.0 if foresee_shot(state, forecast, verb, argument, row) else visible
    elif verb == Verb.ATTACK:
        note_victim(tile, argument, row)
        target, visible = here, spotted_chance(state) if tile.soldiers > 1 else 0.0
    elif verb == Verb.HEAL:
        note_comrade(state, seat, comrade(state, seat, argument), row)
        target, visible = here, hidden if argument == 0 and cover(tile) != Size.LARGE else visible
    elif verb == Verb.SMOKE:
        target = aimed_at(state, here, argument)
        visible = hidden if target == here else visible
        row[column.HIS_VISIBLE] = visible_on(state, target) > 0
    elif verb == Verb.DISGUISE:
        target, visible = here, 0.0
    else:
        target = foresee_work(state, forecast, verb, argument, row)
    if target != NONE:
        note_tile(state, forecast, target, row)
    in_range = verb != Verb.LAY_TNT and verb != Verb.AIR_STRIKE and verb != Verb.COMMAND_GOLIATH
    relief = 3 * row[column.KILLS] * DICE_AN_ENEMY * hit_chance(enemy_hit_number(state, here))
    note_stance(state, forecast, here, visible, left, relief if in_range else 0.0, row)


@rule
def foresee_action(state: State, forecast: Forecast, verb: int, argument: int, row: Row) -> None:
    """An action in his turn or in a window."""
    seat = forecast.seat
    commando = state.commandos[seat]
    cost, actions = cost_of(commando, verb), actions_left(state, seat)
    left = 0 if verb == Verb.PASS else actions + commando.tokens - cost
    row[column.COST], row[column.USES_TOKEN] = cost / 2, cost > actions
    if ITEM_USED_BY[verb] != NONE:
        note_item(state, ITEM_USED_BY[verb], False, row)
    if verb == Verb.MOVE or verb == Verb.SNEAK:
        note_step(state, forecast, commando.cell + STEP[argument], verb == Verb.SNEAK, left, row)
    elif verb == Verb.ENTER or verb == Verb.SNEAK_IN:
        note_step(state, forecast, trapdoor_cell(state, argument), verb == Verb.SNEAK_IN, left, row)
    elif verb == Verb.LEAVE:
        note_tile(state, forecast, commando.cell, row)
        row[column.ADVANCES] = is_carrier(state, seat)
        row[column.AT_GOAL] = makes_for_exit(state, seat, forecast.goal)
    elif commando.cell != NONE:
        foresee_deed(state, forecast, verb, argument, left, row)


@rule
def foresee_answer(state: State, forecast: Forecast, verb: int, argument: int, row: Row) -> None:
    """An answer to any other question."""
    seat, decision, cell = forecast.seat, state.decision, NONE
    if verb == Verb.CHOOSE_COMMANDO:
        other = comrade(state, seat, argument)
        note_comrade(state, seat, other, row)
        cell = state.commandos[other].cell
        if cell != NONE:
            row[column.WALKERS] = share(forecast.walkers[cell], 4.0)
            row[column.WOUNDS_LATER] = share(forecast.fire[cell] * state.commandos[other].visible, 3.0)
    elif decision == Decision.REROLL_TEST:
        cell = state.commandos[seat].cell
        visible = failing_faces(state, cell) / 6 if verb == Verb.REROLL else 1.0
        note_stance(state, forecast, cell, visible, actions_left(state, seat), 0.0, row)
    elif decision == Decision.REROLL_SHOT or decision == Decision.PLACE_HIT:
        cell = state.volley.cell
        if verb == Verb.REROLL:
            note_volley(state, cell, 1, row)
        elif verb == Verb.ATTACK:
            note_victim(state.tiles[cell], argument, row)
        elif verb == Verb.HIT_BARREL:
            note_gas(state, cell, row)
    elif decision == Decision.STEER_GOLIATH:
        cell = state.goliath + (STEP[argument] if verb == Verb.STEER_GOLIATH else 0)
        note_blast(state, cell, row)
    else:
        cell = argument
        if decision == Decision.AIM_AIR_STRIKE:
            note_bombardment(state, cell, WEAPON_DICE[Weapon.AIR_STRIKE], row)
        elif decision == Decision.PICK_GOLIATH:
            note_blast(state, cell, row)
        row[column.IS_SELF] = cell == state.commandos[seat].cell
        row[column.ROUTE] = share(forecast.route[cell], 30.0)
    if cell != NONE:
        note_tile(state, forecast, cell, row)


@rule
def foresee(state: State, forecast: Forecast, action: int, row: Row) -> None:
    """Fill in one action's zeroed row."""
    verb, argument = parts_of(action)
    row[column.DEED + column.DEED_OF[verb]] = 1
    if state.decision == Decision.ACT or state.decision == Decision.REACT:
        foresee_action(state, forecast, verb, argument, row)
    else:
        foresee_answer(state, forecast, verb, argument, row)


@rule
def choices(view: State, scenario: Scenario, moves: Moves, out: FloatRows) -> None:
    forecast = local(Forecast)
    look_ahead(view, view.seat, forecast)
    for index in range(moves.count):
        foresee(view, forecast, moves.actions[index], out[index])
