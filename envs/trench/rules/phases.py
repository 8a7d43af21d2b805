"""T1: the order of phases, and who is asked next."""

from __future__ import annotations

from ...core import NONE, Log, cite, draw, roll, rule, tell
from .damage import hurt
from .events import Cause, Happened
from .gas import drift_gas
from .grid import distance, is_free, opponent_of, side_of
from .incidents import roll_event
from .state import ATTACKER, DEFENDER, Decision, Incident, Phase, Scenario, State, Status
from .tokens import count_empty_cells, draw_token
from .victory import check_for_end


@rule
def count_free_blue_cells(state: State) -> int:
    count = 0
    for index in range(state.blue_count):
        count += is_free(state, state.blues[index])
    return count


@rule
def draw_tokens(state: State, scenario: Scenario, log: Log) -> None:
    """T35: after his men are placed."""
    count = min(scenario.tokens_drawn, count_empty_cells(state, scenario))
    tell(log, Happened.TOKENS_DRAWN, 35, value=count)
    for _ in range(count):
        draw_token(state, scenario, 35, log)


@rule
def reinforce(state: State, scenario: Scenario, log: Log) -> None:
    """T2: 1D10 men at random from the pool, as far as there is room."""
    pool = state.forces[ATTACKER].pool
    room = scenario.most_standing - state.forces[ATTACKER].standing
    room = min(room, pool, count_free_blue_cells(state))
    if room <= 0:
        return
    wave = min(room, scenario.first_wave if state.turn == 1 else roll(state, log, 0, 9))
    tell(log, Happened.REINFORCED, 2, value=wave)
    for man in range(scenario.attackers):
        if state.men[man].status == Status.POOL:
            if draw(state, pool) < wave:
                state.men[man].status = Status.ARRIVING
                wave -= 1
            pool -= 1


@rule
def begin_turn(state: State, scenario: Scenario, log: Log) -> None:
    state.turn += 1
    state.phase = Phase.REINFORCEMENTS
    state.event = NONE
    for man in range(scenario.men):
        state.men[man].moved = False
    tell(log, Happened.TURN, 1, value=state.turn)
    reinforce(state, scenario, log)


@rule
def ready_men(state: State, scenario: Scenario) -> None:
    """T5: every standing man gets a go. T6: in phase 3, note who is next to his officer."""
    for side in range(2):
        force, officer = state.forces[side], scenario.officers[side]
        leads = state.phase == Phase.FIRE and officer != NONE and state.men[officer].status == Status.STANDING
        for place in range(force.standing):
            man = state.men[force.men[place]]
            man.ready = True
            man.led = leads and distance(man.cell, state.men[officer].cell) == 1


@rule
def melee_bonus(state: State, scenario: Scenario, man: int) -> int:
    """T12, T34: 1 more for an attacker with rum in him, and 1 less if wounded."""
    rum = state.event == Incident.RUM and side_of(scenario, man) == ATTACKER
    return int(rum) - int(state.men[man].wounded)


@rule
def fight_melees(state: State, scenario: Scenario, log: Log) -> None:
    """T34: in each shared cell, the lower D10 takes power 2. The attacker rolls first."""
    for attacker in range(scenario.attackers):
        if state.men[attacker].status != Status.STANDING:
            continue
        defender = opponent_of(state, scenario, attacker)
        if defender == NONE:
            continue
        attack = roll(state, log, 0, 9) + melee_bonus(state, scenario, attacker)
        defence = roll(state, log, 0, 9) + melee_bonus(state, scenario, defender)
        if state.event == Incident.RUM:
            cite(log, 12)
        cell = state.men[attacker].cell
        tell(log, Happened.MELEE, 34, attacker, cell, other=defender, value=attack, detail=defence)
        if attack != defence:
            hurt(state, scenario, attacker if attack < defence else defender, 2, Cause.MELEE, log)


@rule
def begin_next_phase(state: State, scenario: Scenario, log: Log) -> None:
    state.phase += 1
    match state.phase:
        case Phase.TOKENS:
            draw_tokens(state, scenario, log)
        case Phase.REINFORCEMENTS:
            begin_turn(state, scenario, log)
        case Phase.GAS:
            drift_gas(state, scenario, log)
        case Phase.EVENT:
            roll_event(state, scenario, log)
        case Phase.END:
            fight_melees(state, scenario, log)
            check_for_end(state, scenario, log)
            if state.seat != NONE:
                begin_turn(state, scenario, log)
        case _:
            ready_men(state, scenario)


@rule
def first_with(state: State, first: int, stop: int, status: int) -> int:
    for man in range(first, stop):
        if state.men[man].status == status:
            return man
    return NONE


@rule
def next_ready(state: State) -> int:
    """T5: roster order. The defender goes first in phase 3, and the attacker otherwise."""
    for order in range(2):
        force = state.forces[1 - order if state.phase == Phase.FIRE else order]
        for place in range(force.standing):
            if state.men[force.men[place]].ready:
                return force.men[place]
    return NONE


@rule
def pending(state: State, scenario: Scenario) -> tuple[int, int]:
    """The next decision of this phase and the man it is about. The decision is NONE if none is left."""
    if state.finder != NONE:
        return Decision.TAKE, state.finder
    if state.cloud_count > 0:
        for man in range(scenario.men):
            if state.men[man].choking:
                return Decision.SHIFT, man
    if state.laid < state.drawn:
        return Decision.LAY, NONE
    if state.scouting:
        return Decision.SCOUT, NONE
    decision, actor = NONE, NONE
    if state.phase == Phase.DEPLOYMENT:
        decision, actor = Decision.DEPLOY, first_with(state, scenario.attackers, scenario.men, Status.POOL)
    elif state.phase == Phase.REINFORCEMENTS:
        decision, actor = Decision.ENTER, first_with(state, 0, scenario.attackers, Status.ARRIVING)
    elif Phase.MOVE <= state.phase <= Phase.JOBS:
        decision, actor = Decision.MOVE + state.phase - Phase.MOVE, next_ready(state)
    return (NONE if actor == NONE else decision), actor


@rule
def decider(scenario: Scenario, decision: int, actor: int) -> int:
    if actor != NONE:
        return side_of(scenario, actor)
    return DEFENDER if decision == Decision.LAY else ATTACKER


@rule
def proceed(state: State, scenario: Scenario, log: Log) -> None:
    """Run the phases until someone must decide, or the game ends."""
    while state.seat != NONE:
        state.decision, state.actor = pending(state, scenario)
        if state.decision != NONE:
            state.seat = decider(scenario, state.decision, state.actor)
            return
        begin_next_phase(state, scenario, log)
