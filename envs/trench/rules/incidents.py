"""T8 to T14: the event of each turn."""

from __future__ import annotations

from ...core import Log, draw, roll, rule, tell
from .damage import explode
from .events import Cause, Happened
from .state import Incident, Scenario, State
from .tokens import count_empty_cells, count_face_down, draw_mine, draw_token

EVENT_RULES = (8, 9, 10, 11, 12, 9, 13, 14, 14, 9)


@rule
def clear_defenders_jams(state: State, scenario: Scenario) -> bool:
    """T13. Says whether there were any."""
    found = False
    for man in range(scenario.attackers, scenario.men):
        found = found or state.men[man].jammed
        state.men[man].jammed = False
    return found


@rule
def roll_event(state: State, scenario: Scenario, log: Log) -> None:
    """An event that cannot apply is skipped. Dash and rum take effect later, through `state.event`."""
    event = state.event = roll(state, log, 0, 9)
    applies = True
    match event:
        case Incident.RECONNAISSANCE:
            applies = state.scouting = count_face_down(state) > 0
        case Incident.AMMUNITION:
            applies = clear_defenders_jams(state, scenario)
        case Incident.NEW_MINE:
            applies = count_empty_cells(state, scenario) > 0 and draw_mine(state, scenario)
        case Incident.NEW_TOKEN:
            applies = count_empty_cells(state, scenario) > 0 and state.drawn < scenario.tokens
    tell(log, Happened.EVENT, EVENT_RULES[event], value=event, detail=int(applies))
    if event == Incident.NEW_TOKEN and applies:
        draw_token(state, scenario, 14, log)
    if event == Incident.DEFENDING_MORTAR or event == Incident.CROSSFIRE:
        explode(state, scenario, state.blues[draw(state, state.blue_count)], Cause.SHELL, log)
    if event == Incident.ATTACKING_MORTAR or event == Incident.CROSSFIRE:
        explode(state, scenario, state.greens[draw(state, state.green_count)], Cause.SHELL, log)
