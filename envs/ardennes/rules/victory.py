"""The score, and the end of the game."""

from __future__ import annotations

from ...core import Log, local, rule, win
from . import events
from .events import Rule
from .state import Ending, State
from .state.scenario import FIRST_DAY, Scenario, Side
from .supply import SupplyLines, trace_communication

EXIT_POINTS = 3


@rule
def banked_points(state: State) -> int:
    """The part of the German score that does not depend on the map."""
    return EXIT_POINTS * state.exited + state.steps_lost[Side.ALLIED] - state.steps_lost[Side.GERMAN]


@rule
def score(state: State, scenario: Scenario) -> int:
    """A44: the German's objectives in communication, his exits, and Allied losses beyond his own."""
    lines, points = local(SupplyLines), banked_points(state)
    trace_communication(state, scenario, Side.GERMAN, lines)
    for index in range(scenario.objective_count):
        cell = scenario.objectives[index].cell
        if state.german_held[cell] and lines.linked[cell]:
            points += scenario.terrain[cell].points
    return points


@rule
def check_victory(state: State, scenario: Scenario, log: Log) -> None:
    """A44: a score beyond the day's limits ends the game. On the last day the threshold decides."""
    points = score(state, scenario)
    events.evening(log, Rule.A44, state.day, score=points)
    if state.day == scenario.last_day:
        if points >= scenario.threshold:
            win(state, Side.GERMAN, Ending.GERMAN_ON_POINTS)
        else:
            win(state, Side.ALLIED, Ending.ALLIED_ON_POINTS)
    elif points > scenario.upper[state.day - FIRST_DAY]:
        win(state, Side.GERMAN, Ending.BREAKTHROUGH)
    elif points < scenario.lower[state.day - FIRST_DAY]:
        win(state, Side.ALLIED, Ending.OFFENSIVE_STALLED)
