"""The `board` part. The map and the chequerboard share their coordinates, and so their planes."""

from __future__ import annotations

from ...core import NONE, Features, FloatPlanes, rule
from ..heuristics.odds import site_belief
from ..rules.boards import ALLIED, GERMAN, GROUND, MISSION_SQUARE, NEUTRAL, SITES, SQUARES, WIDTH
from ..rules.pieces import map_square, may_conceal, strength_of
from ..rules.state import COURIERS, ERAS, SLOTS, SPIES, Era, Scenario, State, Status
from .summary import SIDE_LABELS, SPY_LABELS

_REPORTS = [f"{slot + 1}_{era.name.lower()}" for slot in range(SLOTS) for era in Era]

BOARD = Features()
GROUNDS = BOARD.add("ground", "Whose ground it is", (*SIDE_LABELS, "neutral"))
MISSIONS = BOARD.add("mission", "A mission square: 1 while it has a point to give, then 0.5", SIDE_LABELS)
TRUE_SITE = BOARD.add("true_site", "The true site and its port; Allies only")
BELIEF = BOARD.add("belief", "On each site and its port: the German's belief, as in the summary")
ON_MAP = BOARD.add("spy", "The spy on the map: 1 in view, 0.5 hidden", SPY_LABELS)
CROSSED = BOARD.add("crossed", "The spy on the chequerboard", SPY_LABELS)
POWER = BOARD.add("power", "2 + strength - wound of the spy on the map, over 4", SIDE_LABELS)
COURIER = BOARD.add("courier", "A courier: 1, or 0.5 if it has acted in this phase", SIDE_LABELS)
POSSIBLE = BOARD.add(
    "possible", "Where the spy may be hidden or jailed, for all that its seeker knows", SPY_LABELS
)
PRISON = BOARD.add("prison", "The seat's own prisons: the prisoner's slot, over 5")
BETRAYED = BOARD.add("betrayed", "The square is known to hold a hidden spy", SIDE_LABELS)
TOLD_YES = BOARD.add("told_yes", "On a port: times that a German spy was told yes, over 4", _REPORTS)
TOLD_NO = BOARD.add("told_no", "The same for no", _REPORTS)


@rule
def put(out: FloatPlanes, plane: int, cell: int, value: float) -> None:
    out[plane, cell // WIDTH, cell % WIDTH] = value


@rule
def add_sites(view: State, out: FloatPlanes) -> None:
    for site in range(SITES):
        for side in range(2):
            cell = MISSION_SQUARE[side, site]
            put(out, MISSIONS + (side ^ view.viewer), cell, 0.5 if view.sides[side].missions[site] else 1.0)
            put(out, TRUE_SITE, cell, 1.0 if site == view.site else 0.0)
            put(out, BELIEF, cell, site_belief(view, site))
        for slot in range(SLOTS):
            answers, port = view.reports[slot].about[site], MISSION_SQUARE[GERMAN, site]
            for era in range(ERAS):
                put(out, TOLD_YES + slot * ERAS + era, port, min(answers.yes[era] / 4, 1.0))
                put(out, TOLD_NO + slot * ERAS + era, port, min(answers.no[era] / 4, 1.0))


@rule
def add_spy(view: State, index: int, out: FloatPlanes) -> None:
    spy, slot, relation = view.spies[index], index % SLOTS, index // SLOTS ^ view.viewer
    label, cell = relation * SLOTS + slot, map_square(view, index)
    if cell != NONE:
        put(out, ON_MAP + label, cell, 0.5 if spy.status == Status.HIDDEN else 1.0)
        put(out, POWER + relation, cell, (2 + strength_of(view, index) - int(spy.wounded)) / 4)
    if spy.status == Status.CHEQUERBOARD:
        put(out, CROSSED + label, spy.cell, 1.0)
    if spy.status == Status.HIDDEN or spy.status == Status.PRISONER:
        for square in range(SQUARES):
            put(out, POSSIBLE + label, square, 1.0 if may_conceal(view, index, square) else 0.0)
    if relation == 1 and spy.status == Status.PRISONER:
        put(out, PRISON, view.secrets[view.viewer].prisons[slot], (slot + 1) / SLOTS)


@rule
def board(view: State, scenario: Scenario, out: FloatPlanes) -> None:
    for cell in range(SQUARES):
        put(out, GROUNDS + (NEUTRAL if GROUND[cell] == NEUTRAL else GROUND[cell] ^ view.viewer), cell, 1.0)
        for side in (ALLIED, GERMAN):
            put(out, BETRAYED + (side ^ view.viewer), cell, 1.0 if view.sides[side].betrayed[cell] else 0.0)
    add_sites(view, out)
    for spy in range(SPIES):
        add_spy(view, spy, out)
    for index in range(2 * COURIERS):
        courier = view.couriers[index]
        if courier.cell != NONE:
            put(out, COURIER + (index // COURIERS ^ view.viewer), courier.cell, 0.5 if courier.acted else 1.0)
