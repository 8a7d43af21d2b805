"""Starting a game, and carrying out an action."""

from __future__ import annotations

from ...core import NONE, Log, cite, rule, tell
from ..scenarios.generator import generate_terrain
from .actions import AIMS, Verb, parts_of
from .bags import use_up
from .budget import pay, save_actions
from .deeds import comrade, interact, leave, move, open_door, silence_alarm, stab, unlock_trapdoor
from .deployment import equip_team, open_stage
from .equipment import (
    barricade,
    call_airdrop,
    disarm_goliath,
    drop,
    heal,
    lay_tnt,
    pick_up,
    put_on_uniform,
    steer_goliath,
    throw_smoke,
)
from .events import Happened
from .harm import explode, wound
from .phases import ask, begin_turn, proceed
from .pieces import STEP, Item, Weapon
from .shooting import end_volley, hit_barrel, hit_enemy, reroll_miss, shoot_door, shoot_tile
from .state import Decision, Scenario, State
from .stealth import reroll_stealth_die, reveal
from .terrain import aimed_at, down_the_line, trapdoor_cell


@rule
def reset(state: State, scenario: Scenario, log: Log) -> None:
    """C1 to C4. The start already holds the bags, the team and any fixed first stage."""
    if scenario.generated:
        generate_terrain(state, scenario)
    equip_team(state, log)
    open_stage(state, scenario, log)
    begin_turn(state, log)
    ask(state, 0, Decision.NAME_NEXT)


@rule
def sample(view: State, scenario: Scenario) -> None:
    """A view lacks only the dice, which also decide every draw from the bags and the deck."""


@rule
def fire(state: State, seat: int, weapon: int, cell: int, log: Log) -> bool:
    return shoot_tile(state, seat, weapon, cell, log) and ask(state, seat, Decision.REROLL_SHOT)


@rule
def use_equipment(state: State, seat: int, verb: int, argument: int, log: Log) -> None:
    commando = state.commandos[seat]
    match verb:
        case Verb.PANZERFAUST:
            use_up(state, commando, Item.PANZERFAUST, log)
            explode(state, aimed_at(state, commando.cell, argument), 48, log)
        case Verb.SMOKE:
            throw_smoke(state, seat, aimed_at(state, commando.cell, argument), log)
        case Verb.PRY_DOOR:
            use_up(state, commando, Item.CROWBAR, log)
            open_door(state, commando.cell, argument, 52, log)
        case Verb.BARRICADE:
            barricade(state, seat, log)
        case Verb.LAY_TNT:
            lay_tnt(state, seat, log)
        case Verb.DISGUISE:
            put_on_uniform(state, seat, log)
        case Verb.DISARM_GOLIATH:
            disarm_goliath(state, seat, log)
        case Verb.HEAL:
            heal(state, seat, comrade(state, seat, argument), log)
        case Verb.ORDER:
            other = comrade(state, seat, argument + 1)
            commando.ability_used = True
            state.commandos[other].tokens += 1
            tell(log, Happened.ORDERED, 57, piece=seat, other=other)
        case Verb.DETONATE:
            explode(state, state.charges[argument], 47, log)
        case Verb.PICK_UP:
            pick_up(state, seat, argument, log)
        case Verb.DROP:
            drop(state, seat, argument, log)


@rule
def do_deed(state: State, seat: int, verb: int, argument: int, log: Log) -> bool:
    """One action in his turn or in a window. Says whether it needs a further decision at once."""
    commando = state.commandos[seat]
    pay(state, seat, verb, log)
    match verb:
        case Verb.PASS:
            save_actions(state, seat, log)
            commando.prompted = False
            commando.finished = commando.finished or state.active == seat
        case Verb.MOVE | Verb.SNEAK:
            move(state, seat, commando.cell + STEP[argument], verb == Verb.SNEAK, log)
        case Verb.ENTER | Verb.SNEAK_IN:
            move(state, seat, trapdoor_cell(state, argument), verb == Verb.SNEAK_IN, log)
        case Verb.LEAVE:
            leave(state, seat, log)
        case Verb.UNLOCK_TRAPDOOR:
            unlock_trapdoor(state, seat, log)
        case Verb.INTERACT:
            interact(state, seat, log)
        case Verb.SILENCE_ALARM:
            silence_alarm(state, seat, log)
        case Verb.ATTACK:
            stab(state, seat, argument, log)
        case Verb.SHOOT:
            cell = aimed_at(state, commando.cell, argument % AIMS)
            if cell != NONE:
                return fire(state, seat, argument // AIMS, cell, log)
            shoot_door(state, seat, argument // AIMS, argument % AIMS, log)
        case Verb.SNIPE:
            cite(log, 57)
            return fire(state, seat, Weapon.OWN, down_the_line(state, commando.cell, argument), log)
        case Verb.AIR_STRIKE:
            return ask(state, seat, Decision.AIM_AIR_STRIKE)
        case Verb.AIRDROP:
            return ask(state, seat, Decision.AIM_AIRDROP)
        case Verb.COMMAND_GOLIATH:
            return ask(state, seat, Decision.PICK_GOLIATH)
        case _:
            use_equipment(state, seat, verb, argument, log)
    return False


@rule
def answer(state: State, seat: int, verb: int, argument: int, log: Log) -> bool:
    """Any other decision. Says whether it needs a further one at once."""
    match state.decision:
        case Decision.NAME_NEXT:
            state.active = comrade(state, seat, argument)
            tell(log, Happened.NAMED, 8, piece=state.active)
        case Decision.REROLL_TEST:
            if verb == Verb.REROLL:
                reroll_stealth_die(state, seat, log)
            else:
                reveal(state, seat, 12, log)
        case Decision.REROLL_SHOT:
            if verb == Verb.REROLL:
                reroll_miss(state, log)
        case Decision.PLACE_HIT:
            if verb == Verb.ATTACK:
                hit_enemy(state, argument, log)
            elif verb == Verb.HIT_BARREL:
                hit_barrel(state, log)
            else:
                end_volley(state, log)
        case Decision.SHARE_WOUND:
            state.wounds_due -= 1
            wound(state, comrade(state, seat, argument), log)
        case Decision.AIM_AIR_STRIKE:
            return fire(state, seat, Weapon.AIR_STRIKE, argument, log)
        case Decision.AIM_AIRDROP:
            call_airdrop(state, seat, argument, log)
        case Decision.PICK_GOLIATH:
            state.goliath = argument
            return ask(state, seat, Decision.STEER_GOLIATH)
        case Decision.STEER_GOLIATH:
            if verb == Verb.STEER_GOLIATH:
                steer_goliath(state, state.goliath, argument, log)
            else:
                explode(state, state.goliath, 40, log)
            state.goliath = NONE
    return False


@rule
def apply(state: State, scenario: Scenario, action: int, log: Log) -> None:
    verb, argument = parts_of(action)
    if state.decision == Decision.ACT or state.decision == Decision.REACT:
        waiting = do_deed(state, state.seat, verb, argument, log)
    else:
        waiting = answer(state, state.seat, verb, argument, log)
    if not waiting:
        proceed(state, scenario, log)
