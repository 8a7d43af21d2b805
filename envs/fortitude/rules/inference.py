"""What the answers and the vettings imply about the site and the turned spies.

A *plot* is a site with a loyalty for each German spy. Plots are equally likely at first. An answer to a
loyal spy rules out those in which it is false, and an answer to a turned one counts as the toss of a coin.
"""

from __future__ import annotations

import itertools

import numpy as np

from ...core import NONE, Array, fill, rule, scratch_floats
from .geography import GERMAN, SITES
from .pieces import knows
from .state import ERAS, SLOTS, Belief, Era, Loyalty, Scenario, State, Verdict

LOYALTIES = len(Loyalty)
EVIDENCE_SIZE = SLOTS * LOYALTIES * SITES
COIN_TOSS = 0.5


def _kind(ring: tuple[Loyalty, ...]) -> int:
    return ring.count(Loyalty.TURNED_AT_SET_UP) * ERAS + ring.count(Loyalty.TURNED_LATER)


_RINGS = sorted(
    (ring for ring in itertools.product(Loyalty, repeat=SLOTS) if ring.count(Loyalty.TURNED_LATER) <= 1),
    key=_kind,
)
RINGS = np.array(_RINGS)
"""By ring and slot: a loyalty. A *ring* is one way to have turned some of the five spies."""
_FIRST_RING = np.searchsorted([_kind(ring) for ring in _RINGS], np.arange((SLOTS + 1) * ERAS + 1))


@rule
def era_of(state: State, scenario: Scenario) -> int:
    return Era.LATE if state.turned_count > scenario.turned_at_set_up else Era.EARLY


@rule
def was_turned(loyalty: int, era: int) -> bool:
    return loyalty == Loyalty.TURNED_AT_SET_UP or (loyalty == Loyalty.TURNED_LATER and era == Era.LATE)


@rule
def verdict_on(loyalty: int, era: int) -> int:
    return Verdict.TURNED if was_turned(loyalty, era) else Verdict.LOYAL


@rule
def entry(slot: int, loyalty: int, site: int) -> int:
    """Where the evidence holds the likelihood of one spy's reports, given its loyalty and the site."""
    return (slot * LOYALTIES + loyalty) * SITES + site


@rule
def times_told(state: State, slot: int, site: int, yes: bool) -> int:
    answers = state.reports[slot].about[site]
    if yes:
        return answers.yes[Era.EARLY] + answers.yes[Era.LATE]
    return answers.no[Era.EARLY] + answers.no[Era.LATE]


@rule
def weigh_answer(
    evidence: Array[float], slot: int, asked: int, yes: bool, era: int, honesty: float = COIN_TOSS
) -> None:
    """`honesty` is the chance that a turned spy is told the truth."""
    for loyalty in range(LOYALTIES):
        for site in range(SITES):
            truth = honesty if was_turned(loyalty, era) else 1.0
            evidence[entry(slot, loyalty, site)] *= truth if (site == asked) == yes else 1 - truth


@rule
def weigh_answers(state: State, evidence: Array[float], honesty: float = COIN_TOSS) -> None:
    """Start the evidence from the answers. One that a spy has heard before adds nothing."""
    fill(evidence, 1.0)
    for slot in range(SLOTS):
        for site in range(SITES):
            answers = state.reports[slot].about[site]
            if times_told(state, slot, site, True) > 0:
                era = Era.EARLY if answers.yes[Era.EARLY] else Era.LATE
                weigh_answer(evidence, slot, site, True, era, honesty)
            if times_told(state, slot, site, False) > 0:
                era = Era.EARLY if answers.no[Era.EARLY] else Era.LATE
                weigh_answer(evidence, slot, site, False, era, honesty)


@rule
def weigh_vettings(state: State, evidence: Array[float]) -> None:
    for slot in range(SLOTS):
        for era in range(ERAS):
            verdict = state.vetted[slot].verdicts[era]
            for loyalty in range(LOYALTIES):
                if verdict != NONE and verdict != verdict_on(loyalty, era):
                    for site in range(SITES):
                        evidence[entry(slot, loyalty, site)] = 0.0


@rule
def rings_with(turned_at_set_up: int, era: int) -> tuple[int, int]:
    """The range of the rings that have so many spies turned at set-up, and one more if the era is late."""
    return _FIRST_RING[turned_at_set_up * ERAS + era], _FIRST_RING[turned_at_set_up * ERAS + era + 1]


@rule
def likelihood(evidence: Array[float], ring: int, site: int) -> float:
    weight = 1.0
    for slot in range(SLOTS):
        weight *= evidence[entry(slot, RINGS[ring, slot], site)]
    return weight


@rule
def conclude(evidence: Array[float], turned_at_set_up: int, era: int, belief: Belief) -> None:
    """Sum the evidence over all plots."""
    fill(belief.site, 0.0)
    fill(belief.turned, 0.0)
    total, (first, stop) = 0.0, rings_with(turned_at_set_up, era)
    for ring in range(first, stop):
        weight = 0.0
        for site in range(SITES):
            share = likelihood(evidence, ring, site)
            belief.site[site] += share
            weight += share
        for slot in range(SLOTS):
            belief.turned[slot] += weight * int(RINGS[ring, slot] != Loyalty.LOYAL)
        total += weight
    if total == 0.0:
        raise ValueError("reports: no site and no choice of turned spies explains them")
    for site in range(SITES):
        belief.site[site] = min(belief.site[site] / total, 1.0)
    for slot in range(SLOTS):
        belief.turned[slot] = min(belief.turned[slot] / total, 1.0)


@rule
def infer(state: State, scenario: Scenario, in_public: bool = True) -> None:
    """Bring the beliefs up to date. They are kept in the state because they seldom change."""
    evidence, era = scratch_floats(EVIDENCE_SIZE), era_of(state, scenario)
    weigh_answers(state, evidence)
    if in_public:
        conclude(evidence, scenario.turned_at_set_up, era, state.public_belief)
    if knows(state, GERMAN):
        weigh_vettings(state, evidence)
        conclude(evidence, scenario.turned_at_set_up, era, state.german_belief)


@rule
def site_belief(state: State, site: int) -> float:
    """The German's belief in a site, as far as the viewer can tell it."""
    return state.german_belief.site[site] if knows(state, GERMAN) else state.public_belief.site[site]


@rule
def chance_turned(view: State, slot: int) -> float:
    """The chance that a German spy is turned. The Allies know."""
    suspected, known = view.german_belief.turned[slot], 1.0 * (view.loyalty[slot] != Loyalty.LOYAL)
    return suspected if view.viewer == GERMAN else known
