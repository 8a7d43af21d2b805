"""Fortitude: the spy war before D-Day, a game of secrets and bluff."""

from __future__ import annotations

from importlib.resources import files

from ..core import GameSpec
from .heuristics import evaluation
from .observation import board, choices, summary
from .render import drawing, text
from .render.messages import actions as words
from .render.messages import events
from .rules import actions, invariants, sampling, turn
from .rules.state import Ending, Scenario, State
from .scenarios.schema import FortitudeOptions, ScenarioFile, prepare

SPEC = GameSpec(
    name="fortitude",
    title="Fortitude",
    endings=Ending,
    actions=actions.NAMES,
    max_choices=actions.MAX_CHOICES,
    rule_prefix="F",
    rulebook=files(__name__) / "rulebook.md",
    state=State,
    scenario=Scenario,
    scenario_file=ScenarioFile,
    options=FortitudeOptions,
    scenarios=("overlord", "double-cross", "short"),
    folder=files(__name__) / "scenarios",
    variants=(("overlord", {"prisons": True}), ("overlord", {"exchange": True})),
    prepare=prepare,
    reset=turn.reset,
    legal=turn.legal,
    apply=turn.apply,
    restore=turn.restore,
    sample=sampling.sample,
    check=invariants.check,
    evaluate=evaluation.evaluate,
    summary_features=summary.SUMMARY,
    choice_features=choices.CHOICES,
    board_features=board.BOARD,
    summary=summary.summary,
    choices=choices.choices,
    board=board.board,
    describe=words.describe,
    narrate=events.narrate,
    text=text.text,
    draw=drawing.draw,
    scripted="wargym.envs.fortitude.heuristics.script:choose",
)
