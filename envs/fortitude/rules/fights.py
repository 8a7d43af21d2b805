"""F17: fights."""

from __future__ import annotations

from ...core import NONE, Log, Moves, cite, confide, offer, roll, rule, tell
from .actions import PASS, Happened, split_order
from .captives import capture, take_off
from .movement import offer_steps, step
from .pieces import closed_squares, foe_of, rating_of
from .state import MOST_TALLY, SLOTS, STANCES, Decision, Scenario, Stance, State, Status
from .victory import score, score_removal

STANCE_BONUS = 2
DECISIVE_MARGIN = 3
KILL_POINTS = 1
ESCAPE_POINTS = 1


@rule
def attack(state: State, spy: int, stance: int, log: Log) -> None:
    """The first stance stays secret until the second is chosen."""
    foe = foe_of(state, spy)
    state.secrets[spy // SLOTS].stance = stance
    state.spies[foe].awaits = Decision.DEFEND
    cite(log, 15)
    tell(log, Happened.FIGHT, 17, piece=spy, cell=state.spies[spy].cell, other=foe)
    confide(log, spy // SLOTS, Happened.STANCE, 17, piece=spy, value=stance)


@rule
def roll_total(state: State, spy: int, stance: int, against: int, log: Log) -> int:
    shown = state.sides[spy // SLOTS].stances
    shown[stance] = min(shown[stance] + 1, MOST_TALLY)
    bonus = STANCE_BONUS if (stance + 1) % STANCES == against else 0
    total = roll(state, log, 1, 6) + rating_of(state, spy) + bonus
    tell(log, Happened.FOUGHT, 17, piece=spy, cell=state.spies[spy].cell, value=stance, detail=total)
    return total


@rule
def note_engagement(state: State, spy: int, log: Log) -> None:
    """F5: two spies left in one square close it to all others."""
    tell(log, Happened.ENGAGED, 5, piece=spy, cell=state.spies[spy].cell, other=foe_of(state, spy))


@rule
def carry_out(state: State, scenario: Scenario, winner: int, stance: int, margin: int, log: Log) -> None:
    loser = foe_of(state, winner)
    cell = state.spies[loser].cell
    decisive = state.spies[loser].wounded or margin >= DECISIVE_MARGIN
    if stance == Stance.FLEE:
        state.spies[winner].awaits = Decision.FLEE
    elif decisive and stance == Stance.SEIZE:
        capture(state, scenario, loser, 17, log)
    elif decisive:
        take_off(state, loser, Status.DEAD)
        tell(log, Happened.KILLED, 17, piece=loser, cell=cell)
        score_removal(state, scenario, winner // SLOTS, KILL_POINTS, 17, log)
    else:
        if stance == Stance.SHOOT:
            state.spies[loser].wounded = True
            tell(log, Happened.WOUNDED, 17, piece=loser, cell=cell)
        note_engagement(state, winner, log)


@rule
def defend(state: State, scenario: Scenario, defender: int, stance: int, log: Log) -> None:
    """Both stances are shown. The attacker rolls first."""
    attacker = foe_of(state, defender)
    first = state.secrets[attacker // SLOTS].stance
    state.secrets[attacker // SLOTS].stance = NONE
    margin = roll_total(state, attacker, first, stance, log)
    margin -= roll_total(state, defender, stance, first, log)
    if margin == 0:
        note_engagement(state, attacker, log)
        return
    winner, winning, losing = (attacker, first, stance) if margin > 0 else (defender, stance, first)
    if winning == Stance.FLEE and losing == Stance.SHOOT:
        tell(log, Happened.DODGED, 17, piece=winner, other=foe_of(state, winner))
        score(state, scenario, winner // SLOTS, ESCAPE_POINTS, 17, log)
    carry_out(state, scenario, winner, winning, abs(margin), log)


@rule
def offer_flights(state: State, moves: Moves) -> None:
    """Staying is always allowed, so that it cannot show that hidden friends bar the way."""
    offer(moves, PASS)
    offer_steps(state.subject, state.spies[state.subject].cell, closed_squares(state, state.seat), moves)


@rule
def flee(state: State, spy: int, action: int, log: Log) -> None:
    if action == PASS:
        note_engagement(state, spy, log)
    else:
        step(state, spy, split_order(state.seat, action)[1], Happened.FLED, 17, log)
