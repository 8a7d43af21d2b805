"""What the answers and the vettings imply about the site and the turned spies.

A *plot* is a site with a loyalty for each German spy. Plots are equally likely at first. An answer to a
loyal spy rules out those in which it is false, and an answer to a turned one counts as the toss of a coin.
"""

from __future__ import annotations

import numpy as np

from ..core import NONE, Array, fill, rule, scratch_floats
from .geography import GERMAN, SITES, holds
from .pieces import knows
from .state import ERAS, SLOTS, Belief, Era, Loyalty, Scenario, State, Verdict

LOYALTIES = len(Loyalty)
EVIDENCE_SIZE = SLOTS * LOYALTIES * SITES
GROUPS = 2**SLOTS
GROUP_SIZE = np.array([group.bit_count() for group in range(GROUPS)])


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
def weigh_answer(evidence: Array[float], slot: int, asked: int, yes: bool, era: int) -> None:
    for loyalty in range(LOYALTIES):
        for site in range(SITES):
            if was_turned(loyalty, era):
                evidence[entry(slot, loyalty, site)] *= 0.5
            elif (site == asked) != yes:
                evidence[entry(slot, loyalty, site)] = 0.0


@rule
def weigh_answers(state: State, evidence: Array[float]) -> None:
    """Start the evidence from the answers. One that a spy has heard before adds nothing."""
    fill(evidence, 1.0)
    for slot in range(SLOTS):
        for site in range(SITES):
            answers = state.reports[slot].about[site]
            if times_told(state, slot, site, True) > 0:
                weigh_answer(evidence, slot, site, True, Era.EARLY if answers.yes[Era.EARLY] else Era.LATE)
            if times_told(state, slot, site, False) > 0:
                weigh_answer(evidence, slot, site, False, Era.EARLY if answers.no[Era.EARLY] else Era.LATE)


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
def loyalty_in(group: int, later: int, slot: int) -> int:
    """A slot's loyalty, if the slots in the mask `group` were turned at set-up, and slot `later` since."""
    if holds(group, slot):
        return Loyalty.TURNED_AT_SET_UP
    return Loyalty.TURNED_LATER if slot == later else Loyalty.LOYAL


@rule
def fits_era(group: int, later: int, era: int) -> bool:
    return era == Era.EARLY if later == NONE else era == Era.LATE and not holds(group, later)


@rule
def likelihood(evidence: Array[float], group: int, later: int, site: int) -> float:
    weight = 1.0
    for slot in range(SLOTS):
        weight *= evidence[entry(slot, loyalty_in(group, later, slot), site)]
    return weight


@rule
def conclude(evidence: Array[float], turned_at_set_up: int, era: int, belief: Belief) -> None:
    """Sum the evidence over all plots."""
    fill(belief.site, 0.0)
    fill(belief.turned, 0.0)
    total = 0.0
    for group in range(GROUPS):
        if GROUP_SIZE[group] != turned_at_set_up:
            continue
        for later in range(NONE, SLOTS):
            if not fits_era(group, later, era):
                continue
            weight = 0.0
            for site in range(SITES):
                share = likelihood(evidence, group, later, site)
                belief.site[site] += share
                weight += share
            for slot in range(SLOTS):
                if loyalty_in(group, later, slot) != Loyalty.LOYAL:
                    belief.turned[slot] += weight
            total += weight
    if total == 0.0:
        raise ValueError("reports: no site and no choice of turned spies explains them")
    for site in range(SITES):
        belief.site[site] = min(belief.site[site] / total, 1.0)
    for slot in range(SLOTS):
        belief.turned[slot] = min(belief.turned[slot] / total, 1.0)


@rule
def infer(state: State, scenario: Scenario) -> None:
    """Bring both beliefs up to date. They are kept in the state because they seldom change."""
    evidence, era = scratch_floats(EVIDENCE_SIZE), era_of(state, scenario)
    weigh_answers(state, evidence)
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
    if view.viewer == GERMAN:
        return view.german_belief.turned[slot]
    return 0.0 if view.loyalty[slot] == Loyalty.LOYAL else 1.0
