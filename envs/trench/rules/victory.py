"""T36: who has won."""

from __future__ import annotations

from ...core import Log, rule, win
from . import events
from .events import Rule
from .state import ATTACKER, DEFENDER, Ending, Scenario, State


@rule
def count_held(state: State) -> int:
    count = 0
    for index in range(state.green_count):
        count += state.held[state.greens[index]]
    return count


@rule
def score(state: State, scenario: Scenario) -> int:
    """Green cells held, plus defenders down, less half the attacker's losses."""
    losses = state.forces[ATTACKER].down
    return count_held(state) + state.forces[DEFENDER].down - losses // 2


@rule
def check_for_end(state: State, scenario: Scenario, log: Log) -> None:
    """Phase 6."""
    if state.forces[ATTACKER].down >= scenario.loss_limit:
        win(state, DEFENDER, Ending.RAID_BROKEN)
    elif state.forces[DEFENDER].down == scenario.men - scenario.attackers:
        win(state, ATTACKER, Ending.TRENCH_CLEARED)
    elif state.turn < scenario.turns:
        return
    elif score(state, scenario) >= scenario.threshold:
        win(state, ATTACKER, Ending.GROUND_TAKEN)
    else:
        win(state, DEFENDER, Ending.LINE_HELD)
    events.ended(log, Rule.T36, ending=state.ending, score=score(state, scenario))
