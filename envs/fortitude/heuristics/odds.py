"""The chances of fights, missions and secrets. *Edge* is a spy's strength less its wound, minus its foe's."""

from __future__ import annotations

import itertools

import numpy as np
from numpy.typing import NDArray

from ...core import rule
from ..rules.boards import GERMAN
from ..rules.captives import CAPTURE_POINTS
from ..rules.fights import DECISIVE_MARGIN, ESCAPE_POINTS, KILL_POINTS, STANCE_BONUS
from ..rules.pieces import fight_modifier, foe_of, knows, mission_target
from ..rules.state import STANCES, Loyalty, Stance, State

MAX_EDGE = 3
_EDGES = range(-MAX_EDGE, MAX_EDGE + 1)
_ROLLS = np.subtract.outer(range(6), range(6)).ravel()
# Rough worth, in points, of a spy and of a wound.
_SPY, _WOUND = 1.8, 0.8

REMOVAL_ODDS = np.array(
    [
        [
            np.mean([_ROLLS + edge + bonus >= margin for bonus in (-STANCE_BONUS, 0, STANCE_BONUS)])
            for margin in (DECISIVE_MARGIN, 1)
        ]
        for edge in _EDGES
    ]
)
"""By edge and the victim's wound: the chance to kill or capture in one round, against a random stance."""


def _gain(edge: int, foe_wounded: int, stance: int, against: int) -> float:
    """What a spy can expect from the rounds that it wins."""
    margins = _ROLLS + edge + STANCE_BONUS * (0, 1, -1)[(against - stance) % STANCES]
    won, decisive = np.mean(margins > 0), np.mean(margins >= (1 if foe_wounded else DECISIVE_MARGIN))
    spy = _SPY - _WOUND * foe_wounded
    if stance == Stance.SHOOT:
        return float(decisive * (KILL_POINTS + spy) + (won - decisive) * _WOUND)
    if stance == Stance.SEIZE:
        return float(decisive * (CAPTURE_POINTS + spy))
    return float(won * ESCAPE_POINTS * (against == Stance.SHOOT))


def _equilibrium(payoffs: NDArray[np.float64]) -> NDArray[np.float64]:
    """The mix with the best worst case: one of the points where two of the bounds on it meet."""
    bounds = [*np.eye(STANCES), *(payoffs.T - np.roll(payoffs.T, 1, axis=0))]
    crossings = np.cross(*np.array(list(itertools.combinations(bounds, 2))).swapaxes(0, 1))
    mixes = [each / each.sum() for each in crossings if abs(each.sum()) > 1e-9]
    best = max((mix for mix in mixes if mix.min() > -1e-9), key=lambda mix: round((mix @ payoffs).min(), 9))
    return np.abs(best).round(3)


def _stance_mix(edge: int, wounded: int, foe_wounded: int) -> NDArray[np.float64]:
    payoffs = [
        [_gain(edge, foe_wounded, own, other) - _gain(-edge, wounded, other, own) for other in Stance]
        for own in Stance
    ]
    return _equilibrium(np.array(payoffs))


STANCE_MIX = np.array(
    [[[_stance_mix(edge, wounded, foe) for foe in range(2)] for wounded in range(2)] for edge in _EDGES]
)
"""By edge, own wound, foe's wound and stance: how often to choose it, if the fight lasted one round."""


@rule
def edge_over(view: State, spy: int, enemy: int) -> int:
    return fight_modifier(view, spy) - fight_modifier(view, enemy)


@rule
def removal_odds(view: State, spy: int, victim: int) -> float:
    return REMOVAL_ODDS[MAX_EDGE + edge_over(view, spy, victim), int(view.spies[victim].wounded)]


@rule
def stance_share(view: State, spy: int, stance: int) -> float:
    foe = foe_of(view, spy)
    edge = MAX_EDGE + edge_over(view, spy, foe)
    return STANCE_MIX[edge, int(view.spies[spy].wounded), int(view.spies[foe].wounded), stance]


@rule
def mission_odds(view: State, spy: int) -> float:
    return (7 - mission_target(view, spy)) / 6


@rule
def site_belief(state: State, site: int) -> float:
    """The German's belief in a site, as far as the viewer can tell it."""
    return state.german_belief.site[site] if knows(state, GERMAN) else state.public_belief.site[site]


@rule
def chance_turned(view: State, slot: int) -> float:
    """The chance that a German spy is turned. The Allies know."""
    suspected, known = view.german_belief.turned[slot], 1.0 * (view.loyalty[slot] != Loyalty.LOYAL)
    return suspected if view.viewer == GERMAN else known
