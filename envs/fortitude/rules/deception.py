"""The true site, the double agents, and the missions that are about them."""

from __future__ import annotations

from ...core import NONE, Log, Moves, confide, offer, roll, rule, tell
from .actions import FIRST_SLOT, NO, YES, Happened
from .geography import ALLIED, GERMAN, MISSION_SITE
from .inference import era_of, infer, verdict_on
from .pieces import mission_target
from .state import MOST_TALLY, SLOTS, Decision, Loyalty, Scenario, State
from .victory import score


@rule
def choose_site(state: State, site: int, log: Log) -> None:
    """F13."""
    state.site = site
    state.site_chosen = True
    tell(log, Happened.DECIDED_IN_SECRET, 13, value=Decision.SITE)
    confide(log, ALLIED, Happened.SITE_CHOSEN, 13, value=site)


@rule
def offer_turnings(state: State, moves: Moves) -> None:
    for slot in range(SLOTS):
        if state.loyalty[slot] == Loyalty.LOYAL:
            offer(moves, FIRST_SLOT + slot)


@rule
def turn_spy(state: State, scenario: Scenario, slot: int, log: Log) -> None:
    """F13 at set-up, and F19 once more."""
    later = state.turned_count == scenario.turned_at_set_up
    state.loyalty[slot] = Loyalty.TURNED_LATER if later else Loyalty.TURNED_AT_SET_UP
    state.turned_count += 1
    tell(log, Happened.DECIDED_IN_SECRET, 19 if later else 13, value=Decision.TURN)
    confide(log, ALLIED, Happened.TURNED, 19 if later else 13, piece=SLOTS + slot)
    if later:
        state.courier_home = NONE
        infer(state, scenario)


@rule
def vet_spy(state: State, scenario: Scenario, slot: int, log: Log) -> None:
    """F19: the German learns whether one of his spies is turned."""
    era = era_of(state, scenario)
    verdict = verdict_on(state.loyalty[slot], era)
    state.vetted[slot].verdicts[era] = verdict
    state.vettings[era] = min(state.vettings[era] + 1, MOST_TALLY)
    state.courier_home = NONE
    tell(log, Happened.DECIDED_IN_SECRET, 19, value=Decision.VET)
    confide(log, GERMAN, Happened.VETTED, 19, piece=SLOTS + slot, value=verdict)
    infer(state, scenario, in_public=False)


@rule
def has_mission(state: State, side: int, cell: int) -> bool:
    """F16: a port can be observed again and again, but a site is surveyed once."""
    site = MISSION_SITE[side, cell]
    return site != NONE and (side == GERMAN or not state.sides[ALLIED].missions[site])


@rule
def try_mission(state: State, scenario: Scenario, spy: int, log: Log) -> None:
    """F16."""
    side, cell, target = spy // SLOTS, state.spies[spy].cell, mission_target(state, spy)
    success = roll(state, log, 1, 6) >= target
    tell(log, Happened.MISSION, 16, piece=spy, cell=cell, value=int(success), detail=target)
    if not success:
        return
    if side == GERMAN:
        state.spies[spy].awaits = Decision.ANSWER
    site = MISSION_SITE[side, cell]
    if not state.sides[side].missions[site]:
        state.sides[side].missions[site] = True
        score(state, scenario, side, 1, 16, log)


@rule
def site_in_question(state: State) -> int:
    return MISSION_SITE[GERMAN, state.spies[state.subject].cell]


@rule
def offer_answers(state: State, moves: Moves) -> None:
    """F16: only a turned observer may be lied to. Not to ask would show that this one is loyal."""
    moves.must_ask = True
    truth = site_in_question(state) == state.site
    turned = state.loyalty[state.subject % SLOTS] != Loyalty.LOYAL
    if turned or not truth:
        offer(moves, NO)
    if turned or truth:
        offer(moves, YES)


@rule
def answer(state: State, scenario: Scenario, yes: bool, log: Log) -> None:
    """F16."""
    spy, site, era = state.subject, site_in_question(state), era_of(state, scenario)
    answers = state.reports[spy % SLOTS].about[site]
    if yes:
        answers.yes[era] = min(answers.yes[era] + 1, MOST_TALLY)
    else:
        answers.no[era] = min(answers.no[era] + 1, MOST_TALLY)
    tell(log, Happened.ANSWERED, 16, piece=spy, cell=state.spies[spy].cell, value=site, detail=int(yes))
    infer(state, scenario)
