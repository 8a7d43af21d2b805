"""`trench`: a First World War trench raid. The rules are in rulebook.md."""

from __future__ import annotations

from importlib.resources import files

from ..core import GameSpec
from .heuristics import evaluation
from .observation import board, choices, summary
from .render import drawing, messages, text
from .rules import invariants, tokens, turn
from .rules.actions import ACTION_NAMES
from .rules.state import MAX_CHOICES, Ending, Scenario, State
from .scenarios.schema import Options, ScenarioFile, prepare

SPEC = GameSpec(
    name="trench",
    title="Trench raid",
    endings=Ending,
    actions=ACTION_NAMES,
    max_choices=MAX_CHOICES,
    rule_prefix="T",
    rulebook=files(__name__) / "rulebook.md",
    state=State,
    scenario=Scenario,
    scenario_file=ScenarioFile,
    options=Options,
    scenarios=("raid", "assault", "generated"),
    folder=files(__name__) / "scenarios",
    variants=(("raid", {"turns": 6, "threshold": 1}), ("generated", {"maps": 3, "first_map": 100})),
    prepare=prepare,
    reset=turn.reset,
    legal=turn.legal,
    apply=turn.apply,
    sample=tokens.sample,
    check=invariants.check,
    restore=invariants.restore,
    evaluate=evaluation.evaluate,
    summary_features=summary.SUMMARY,
    choice_features=choices.CHOICES,
    board_features=board.BOARD,
    summary=summary.summary,
    choices=choices.choices,
    board=board.board,
    describe=messages.describe,
    narrate=messages.narrate,
    text=text.text,
    draw=drawing.draw,
    scripted="wargym.envs.trench.heuristics.script:choose",
)
