"""`ardennes`: the Battle of the Bulge, card-driven, on hexes."""

from importlib.resources import files

from ..core import GameSpec
from .heuristics import evaluation
from .heuristics.forecast import features
from .observation import board, choices, summary
from .render import drawing, messages
from .render import text as briefing
from .rules import actions, days, decks, invariants, stacks, state, terms, turn
from .scenarios import schema, setup

SPEC = GameSpec(
    name="ardennes",
    title="Ardennes",
    endings=terms.Ending,
    actions=actions.NAMES,
    max_choices=actions.MAX_CHOICES,
    rule_prefix="A",
    rulebook=files(__name__) / "rulebook.md",
    state=state.State,
    scenario=state.Scenario,
    scenario_file=schema.ScenarioFile,
    scenarios=("st-vith", "bastogne", "breakthrough", "campaign"),
    folder=files(__name__) / "scenarios",
    prepare=setup.prepare,
    reset=days.reset,
    legal=turn.legal,
    apply=turn.apply,
    sample=decks.sample,
    check=invariants.check,
    evaluate=evaluation.evaluate,
    restore=stacks.restore,
    summary_features=summary.SUMMARY,
    choice_features=features.CHOICES,
    board_features=board.BOARD,
    summary=summary.summary,
    choices=choices.choices,
    board=board.board,
    describe=messages.describe,
    narrate=messages.narrate,
    text=briefing.text,
    draw=drawing.draw,
    scripted="wargym.envs.ardennes.heuristics.script:choose",
)
