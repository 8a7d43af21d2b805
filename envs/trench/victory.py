"""T36: who has won."""

from __future__ import annotations

from ..core import Log, rule, tell, win
from .grid import roster
from .reports import Happened
from .state import ATTACKER, DEFENDER, Ending, Scenario, State, Status


@rule
def count_down(state: State, scenario: Scenario, side: int) -> int:
    """A side's dead, and its casualties who have not been evacuated."""
    first, stop = roster(scenario, side)
    count = 0
    for man in range(first, stop):
        count += Status.CASUALTY <= state.men[man].status <= Status.DEAD
    return count


@rule
def count_held(state: State) -> int:
    count = 0
    for index in range(state.green_count):
        count += state.held[state.greens[index]]
    return count


@rule
def score(state: State, scenario: Scenario) -> int:
    """Green cells held, plus defenders down, less half the attacker's losses."""
    losses = count_down(state, scenario, ATTACKER)
    return count_held(state) + count_down(state, scenario, DEFENDER) - losses // 2


@rule
def check_for_end(state: State, scenario: Scenario, log: Log) -> None:
    """Phase 6."""
    if count_down(state, scenario, ATTACKER) >= scenario.loss_limit:
        win(state, DEFENDER, Ending.RAID_BROKEN)
    elif count_down(state, scenario, DEFENDER) == scenario.men - scenario.attackers:
        win(state, ATTACKER, Ending.TRENCH_CLEARED)
    elif state.turn < scenario.turns:
        return
    elif score(state, scenario) >= scenario.threshold:
        win(state, ATTACKER, Ending.GROUND_TAKEN)
    else:
        win(state, DEFENDER, Ending.LINE_HELD)
    tell(log, Happened.ENDED, 36, value=state.ending, detail=score(state, scenario))
