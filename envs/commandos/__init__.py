"""Commandos: co-operative stealth for one to six seats, against an enemy that the rules play."""

from __future__ import annotations

from importlib.resources import files

from ..core import GameSpec
from .heuristics import evaluation
from .heuristics.forecast import features
from .observation import board, choices, summary
from .render import drawing, text
from .render.messages import actions as phrases
from .render.messages import events
from .rules import actions, invariants, legal, turn
from .rules.pieces import Ending
from .rules.state import Scenario, State
from .scenarios import schema

SPEC = GameSpec(
    name="commandos",
    title="Commandos",
    cooperative=True,
    endings=Ending,
    actions=actions.NAMES,
    max_choices=actions.MAX_CHOICES,
    rule_prefix="C",
    rulebook=files(__name__) / "rulebook.md",
    state=State,
    scenario=Scenario,
    scenario_file=schema.ScenarioFile,
    options=schema.CommandosOptions,
    scenarios=(*schema.TERRAINS, *schema.OPERATIONS, "generated"),
    folder=schema.FOLDER,
    variants=(
        ("depot", {"commandos": 1, "difficulty": "easy"}),
        ("refinery", {"commandos": 4, "veteran": True}),
        ("nightfall", {"commandos": 6}),
        ("generated", {"commandos": 2, "difficulty": "elite", "maps": 10}),
    ),
    prepare=schema.prepare,
    inline=schema.inline,
    reset=turn.reset,
    legal=legal.legal,
    apply=turn.apply,
    sample=turn.sample,
    check=invariants.check,
    restore=invariants.restore,
    evaluate=evaluation.evaluate,
    summary_features=summary.SUMMARY,
    choice_features=features.CHOICES,
    board_features=board.BOARD,
    summary=summary.summary,
    choices=choices.choices,
    board=board.board,
    describe=phrases.describe,
    narrate=events.narrate,
    text=text.text,
    draw=drawing.draw,
    scripted="wargym.envs.commandos.heuristics.script:choose",
)
