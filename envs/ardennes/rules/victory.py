"""The score, and the end of the game."""

from __future__ import annotations

from ...core import Log, local, rule, tell, win
from .state import Scenario, State
from .supply import Lines, trace_communication
from .terms import EXIT_POINTS, FIRST_DAY, Ending, News, Side


@rule
def banked_points(state: State) -> int:
    """The part of the German score that does not depend on the map."""
    return EXIT_POINTS * state.exited + state.steps_lost[Side.ALLIED] - state.steps_lost[Side.GERMAN]


@rule
def score(state: State, scenario: Scenario) -> int:
    """A44: the German's objectives in communication, his exits, and Allied losses beyond his own."""
    lines, points = local(Lines), banked_points(state)
    trace_communication(state, scenario, Side.GERMAN, lines)
    for index in range(scenario.objective_count):
        cell = scenario.objectives[index].cell
        if state.german_held[cell] and lines.linked[cell]:
            points += scenario.terrain[cell].points
    return points


@rule
def judge_evening(state: State, scenario: Scenario, log: Log) -> None:
    """A44: a score beyond the day's limits ends the game. On the last day the threshold decides."""
    points = score(state, scenario)
    tell(log, News.EVENING, 44, value=points, detail=state.day)
    if state.day == scenario.last_day:
        if points >= scenario.threshold:
            win(state, Side.GERMAN, Ending.GERMAN_ON_POINTS)
        else:
            win(state, Side.ALLIED, Ending.ALLIED_ON_POINTS)
    elif points > scenario.upper[state.day - FIRST_DAY]:
        win(state, Side.GERMAN, Ending.BREAKTHROUGH)
    elif points < scenario.lower[state.day - FIRST_DAY]:
        win(state, Side.ALLIED, Ending.OFFENSIVE_STALLED)
