import numpy as np
import pytest
import torch

from wargym.training.ppo.advantages import Estimates, chances, estimate
from wargym.training.ppo.kernel import FIXED, Fact


def step(seat, value=0.0, returns=None, potential=0.0, luck=0.0):
    """One step of one game: who acts, and then what came of it. With no seat, the opponent acts."""
    return seat, value, returns, potential, luck


def estimated(*games, discount=1, decay=1, shaping=0, cooperative=False, cost=0):
    facts, values = (
        torch.zeros(len(games[0]) + 1, len(games), Fact.RETURNS + 2),
        torch.zeros(len(games[0]), len(games)),
    )
    for game, steps in enumerate(games):
        for at, (seat, value, returns, potential, luck) in enumerate(steps):
            facts[at, game, Fact.MOVER], facts[at, game, Fact.SEAT] = (
                (FIXED, 0) if seat is None else (0, seat)
            )
            values[at, game], facts[at, game, Fact.POTENTIAL], facts[at + 1, game, Fact.LUCK] = (
                value,
                potential,
                luck,
            )
            if returns:
                facts[at + 1, game, Fact.ENDED], facts[at + 1, game, Fact.RETURNS :] = (
                    1,
                    torch.tensor(returns),
                )
    return estimate(facts, values, cooperative, discount, (decay, decay), shaping, cost)


def test_each_seat_is_credited_with_its_own_result_however_the_turns_fall():
    found = estimated([step(0), step(0), step(1), step(0), step(1), step(None, returns=[1, -1]), step(0)])
    assert found.value_targets.tolist() == [1, 1, -1, 1, -1, 0, 0]
    assert found.known.tolist() == [True] * 5 + [False] * 2


def test_a_team_shares_one_chain():
    found = estimated([step(0, 0.1), step(1, 0.7), step(0, 0.2)], decay=0, cooperative=True)
    assert found.value_targets[:2].tolist() == pytest.approx([0.7, 0.2])


def test_discount_counts_a_seats_own_decisions_and_an_unfinished_game_uses_the_value():
    found = estimated([step(0, 0.1), step(1, 0.9), step(1, 0.9), step(0, 0.8)], discount=0.5)
    assert found.value_targets[0] == pytest.approx(0.4) and found.known.tolist() == [True, True, False, False]


def test_each_decision_costs_its_own_team_once():
    found = estimated([step(0), step(1), step(0), step(0, returns=[1, -1])], cost=0.1)
    assert found.value_targets.tolist() == pytest.approx([0.7, -1.1, 0.8, 0.9])


def test_shaping_adds_up_to_minus_the_first_potential():
    steps = [step(0, potential=0.25), step(0, potential=0.75), step(0, returns=[1, -1], potential=-0.5)]
    assert estimated(steps, shaping=1).value_targets[0] == pytest.approx(0.75)


def test_the_luck_of_a_roll_is_taken_from_both_seats_results_and_not_from_the_next_game():
    """A coin decides each game, so nobody's decision was better than another's."""
    games = [
        [step(0), step(1, returns=[coin, -coin], luck=coin / 2), step(0, returns=[0, 0])] for coin in (1, -1)
    ]
    found = estimated(*games)
    assert found.value_targets.abs().max() < 1e-6 and found.metrics["luck_removed"] == pytest.approx(1)


def test_drawing_decisions_by_advantage_keeps_about_the_share_and_all_that_are_favoured():
    advantages = torch.tensor(np.random.default_rng(0).standard_t(2, 500), dtype=torch.float32)
    known, favoured = torch.arange(500) > 0, torch.arange(500) < 3
    found = chances(Estimates(advantages, advantages, known, {}), 0.4, favoured)
    assert found[:3].tolist() == [0, 1, 1] and found[1:].min() > 0 and 0.3 < found.mean() < 0.41
    assert found[advantages.abs().argmax()] == 1
