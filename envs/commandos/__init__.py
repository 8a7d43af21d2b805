"""Commandos: co-operative stealth for one to six seats, against an enemy that the rules play."""

from __future__ import annotations

from importlib.resources import files

from ..core import GameSpec
from . import (
    actions,
    choice_features,
    choices,
    drawing,
    evaluation,
    invariants,
    legal,
    missions,
    narration,
    phrases,
    planes,
    play,
    summary,
    text,
)
from .pieces import Ending
from .state import Scenario, State

SPEC = GameSpec(
    name="commandos",
    title="Commandos",
    cooperative=True,
    endings=Ending,
    actions=actions.NAMES,
    max_choices=actions.MAX_CHOICES,
    rule_prefix="C",
    rulebook=files(__name__) / "rules.md",
    state=State,
    scenario=Scenario,
    scenario_file=missions.ScenarioFile,
    options=missions.CommandosOptions,
    scenarios=(*missions.TERRAINS, *missions.OPERATIONS, "generated"),
    folder=missions.FOLDER,
    variants=(
        ("depot", {"commandos": 1, "difficulty": "easy"}),
        ("refinery", {"commandos": 4, "veteran": True}),
        ("nightfall", {"commandos": 6}),
        ("generated", {"commandos": 2, "difficulty": "elite", "maps": 10}),
    ),
    prepare=missions.prepare,
    inline=missions.inline,
    reset=play.reset,
    legal=legal.legal,
    apply=play.apply,
    sample=play.sample,
    check=invariants.check,
    restore=invariants.restore,
    evaluate=evaluation.evaluate,
    summary_features=summary.SUMMARY,
    choice_features=choice_features.CHOICES,
    board_features=planes.BOARD,
    summary=summary.summary,
    choices=choices.choices,
    board=planes.board,
    describe=phrases.describe,
    narrate=narration.narrate,
    text=text.text,
    draw=drawing.draw,
    scripted="wargym.agents.scripted.commandos:choose",
)
