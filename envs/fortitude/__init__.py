"""Fortitude: the spy war before D-Day, a game of secrets and bluff."""

from __future__ import annotations

from importlib.resources import files

from ..core import GameSpec
from . import (
    actions,
    checks,
    choices,
    drawing,
    evaluation,
    narration,
    planes,
    sampling,
    sequence,
    summary,
    text,
    words,
)
from .scenario import FortitudeOptions, ScenarioFile, prepare
from .state import Ending, Scenario, State

SPEC = GameSpec(
    name="fortitude",
    title="Fortitude",
    endings=Ending,
    actions=actions.NAMES,
    max_choices=actions.MAX_CHOICES,
    rule_prefix="F",
    rulebook=files(__name__) / "rules.md",
    state=State,
    scenario=Scenario,
    scenario_file=ScenarioFile,
    options=FortitudeOptions,
    scenarios=("overlord", "double-cross", "short"),
    folder=files(__name__) / "scenarios",
    variants=(("overlord", {"prisons": True}), ("overlord", {"exchange": True})),
    prepare=prepare,
    reset=sequence.reset,
    legal=sequence.legal,
    apply=sequence.apply,
    restore=sequence.restore,
    sample=sampling.sample,
    check=checks.check,
    evaluate=evaluation.evaluate,
    summary_features=summary.SUMMARY,
    choice_features=choices.CHOICES,
    board_features=planes.BOARD,
    summary=summary.summary,
    choices=choices.choices,
    board=planes.board,
    describe=words.describe,
    narrate=narration.narrate,
    text=text.text,
    draw=drawing.draw,
    scripted="wargym.agents.scripted.fortitude:choose",
)
