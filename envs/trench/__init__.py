"""`trench`: a First World War trench raid. The rules are in rules.md."""

from __future__ import annotations

from importlib.resources import files

from ..core import GameSpec
from . import choices, decisions, drawing, invariants, planes, prospects, summary, text, tokens, words
from .actions import ACTION_NAMES
from .scenario_file import Options, ScenarioFile, prepare
from .state import MAX_CHOICES, Ending, Scenario, State

SPEC = GameSpec(
    name="trench",
    title="Trench raid",
    endings=Ending,
    actions=ACTION_NAMES,
    max_choices=MAX_CHOICES,
    rule_prefix="T",
    rulebook=files(__name__) / "rules.md",
    state=State,
    scenario=Scenario,
    scenario_file=ScenarioFile,
    options=Options,
    scenarios=("raid", "assault", "generated"),
    folder=files(__name__) / "scenarios",
    variants=(("raid", {"turns": 6, "threshold": 1}), ("generated", {"maps": 3, "first_map": 100})),
    prepare=prepare,
    reset=decisions.reset,
    legal=decisions.legal,
    apply=decisions.apply,
    sample=tokens.sample,
    check=invariants.check,
    restore=invariants.restore,
    evaluate=prospects.evaluate,
    summary_features=summary.SUMMARY,
    choice_features=choices.CHOICES,
    board_features=planes.BOARD,
    summary=summary.summary,
    choices=choices.choices,
    board=planes.board,
    describe=words.describe,
    narrate=words.narrate,
    text=text.text,
    draw=drawing.draw,
    scripted="wargym.agents.scripted.trench:choose",
)
