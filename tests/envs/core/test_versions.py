"""What a later version adds stays out of the older ones, and a new game is never over."""

import dataclasses
from typing import Annotated

import kuhn_poker
import pytest
from kuhn_poker.rules.state import Card, Ending, State
from kuhn_poker.rules.turn import reset
from kuhn_poker.scenarios import schema

from wargym import envs
from wargym.envs.adapters.full_state import full_state_space
from wargym.envs.core import AddedIn, added_in, blank, number, offer, rule, win


class LaterState(State):
    raises: int = added_in(1, number(0, 3))


class LaterFile(schema.ScenarioFile):
    raising: Annotated[bool, AddedIn(1)] = False


def prepare(file, options):
    return dataclasses.replace(schema.prepare(file, options), start=blank(LaterState))


def later(version, scenario=None):
    changes = {"state": LaterState, "scenario_file": LaterFile, "prepare": prepare, "version": version}
    return envs.Game(dataclasses.replace(kuhn_poker.V0, **changes), scenario)


def test_an_added_field_is_only_in_the_versions_that_use_it():
    released = envs.load("kuhn_poker-v0")
    assert later(0).json_schema() == released.json_schema()
    assert "raises" in later(1).json_schema()["properties"]["position"]["properties"]
    widths = [full_state_space(game).shape[0] for game in (released, later(0), later(1))]
    assert widths[0] == widths[1] == widths[2] - 1


def test_an_added_key_is_refused_by_the_older_version():
    scenario = {"ante": 1, "bet": 1, "raising": True}
    assert later(1, scenario).scenario == "custom"
    with pytest.raises(envs.InputError, match="raising: this needs kuhn_poker-v1, not kuhn_poker-v0"):
        later(0, scenario)


@rule
def only_pass(state, scenario, moves):
    offer(moves, 0)


@rule
def king_wins_at_once(state, scenario, log):
    reset(state, scenario, log)
    if state.cards[0] == Card.KING or scenario.bet == 0:
        win(state, 0, Ending.SHOWDOWN)


def test_a_game_of_forced_decisions_alone_asks_the_first():
    game = envs.Game(dataclasses.replace(kuhn_poker.V0, legal=only_pass))
    state, events = envs.State.deal_aloud(game, 5)
    assert state.legal_actions() == [0] and [each.kind for each in events] == ["dealt"] * 2
    assert list(state.record.cards) == list(envs.load("kuhn_poker").new(5).record.cards)
    state.step(0)
    assert state.done


def test_a_game_that_its_set_up_ends_is_dealt_again():
    spec = dataclasses.replace(kuhn_poker.V0, reset=king_wins_at_once)
    assert {envs.Game(spec).new(seed).record.cards[0] for seed in range(60)} == {Card.JACK, Card.QUEEN}
    with pytest.raises(envs.InputError, match="every game of this scenario is over"):
        envs.Game(spec, {"ante": 1, "bet": 0}).new(0)
