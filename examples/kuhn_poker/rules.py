"""Kuhn poker: three cards, two seats, and at most one bet."""

from __future__ import annotations

from enum import IntEnum

from wargym.envs.core import (
    EACH,
    NONE,
    Array,
    Log,
    Moves,
    Position,
    Record,
    confide,
    draw,
    many,
    number,
    offer,
    one_of,
    rule,
    tell,
    win,
)


class Card(IntEnum):
    JACK = 0
    QUEEN = 1
    KING = 2


class Action(IntEnum):
    PASS = 0
    BET = 1


class Ending(IntEnum):
    FOLD = 0
    SHOWDOWN = 1


class Happened(IntEnum):
    DEALT = 0
    PLAYED = 1
    SHOWN = 2


class Scenario(Record):
    ante: int
    bet: int


class State(Position):
    cards: Array[int] = many(2, one_of(Card, optional=True), seen_by=EACH, doc="Each seat's card")
    shown: Array[int] = many(2, one_of(Card, optional=True), by="seat", doc="Cards turned up at a showdown")
    played: int = number(0, 3)
    history: Array[int] = many(3, one_of(Action), count="played", doc="The actions so far")


@rule
def other_card(state: State, card: int) -> int:
    """One of the two cards that are not this one."""
    return (card + 1 + draw(state, 2)) % 3


@rule
def reset(state: State, scenario: Scenario, log: Log) -> None:
    """K1: each seat is dealt one of three cards."""
    state.cards[0] = draw(state, 3)
    state.cards[1] = other_card(state, state.cards[0])
    state.seat = 0
    for seat in range(2):
        confide(log, seat, Happened.DEALT, 1, piece=seat, value=state.cards[seat])


@rule
def legal(state: State, scenario: Scenario, moves: Moves) -> None:
    offer(moves, Action.PASS)
    offer(moves, Action.BET)


@rule
def facing_bet(state: State) -> bool:
    return state.played > 0 and state.history[state.played - 1] == Action.BET


@rule
def show_down(state: State, stake: int, log: Log) -> None:
    """K3: the higher card takes the pot."""
    for seat in range(2):
        state.shown[seat] = state.cards[seat]
        tell(log, Happened.SHOWN, 3, piece=seat, value=state.cards[seat])
    win(state, 0 if state.cards[0] > state.cards[1] else 1, Ending.SHOWDOWN, float(stake))


@rule
def apply(state: State, scenario: Scenario, action: int, log: Log) -> None:
    """K2: a pass after a bet folds. Two passes, or a bet that is called, lead to a showdown."""
    answering = facing_bet(state)
    tell(log, Happened.PLAYED, 2, piece=state.seat, value=action, detail=int(answering))
    state.history[state.played] = action
    state.played += 1
    if answering and action == Action.PASS:
        win(state, 1 - state.seat, Ending.FOLD, float(scenario.ante))
    elif answering:
        show_down(state, scenario.ante + scenario.bet, log)
    elif action == Action.PASS and state.played == 2:
        show_down(state, scenario.ante, log)
    else:
        state.seat = 1 - state.seat


@rule
def sample(view: State, scenario: Scenario) -> None:
    other = 1 - view.viewer
    view.cards[other] = view.shown[other]
    if view.shown[other] == NONE:
        view.cards[other] = other_card(view, view.cards[view.viewer])


@rule
def check(state: State, scenario: Scenario) -> None:
    for seat in range(2):
        if state.cards[seat] == NONE and (state.viewer == NONE or state.viewer == seat):
            raise ValueError("cards: a seat has no card")
    if state.cards[0] == state.cards[1]:
        raise ValueError("cards: both seats hold the same card")
    if state.seat != NONE and state.seat != state.played % 2:
        raise ValueError("history: it is the other seat's turn")
    if (
        state.seat != NONE
        and state.played >= 2
        and (state.played == 3 or state.history[0] >= state.history[1])
    ):
        raise ValueError("history: this game is over")


@rule
def evaluate(state: State, scenario: Scenario, seat: int) -> float:
    return 0.0 if state.cards[seat] == NONE else (state.cards[seat] - Card.QUEEN) / 2


@rule
def choose(view: State, scenario: Scenario, moves: Moves) -> int:
    """The scripted agent: it bets with the king, calls with the queen, and never bluffs."""
    card = view.cards[view.viewer]
    return Action.BET if card == Card.KING or (card == Card.QUEEN and facing_bet(view)) else Action.PASS
