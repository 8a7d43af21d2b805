"""Kuhn poker, the worked example of adding a game. Importing it registers `kuhn_poker`."""

from __future__ import annotations

from importlib.resources import files
from typing import Literal

from wargym import envs
from wargym.envs.core import GameSpec, Model, Options, Setup, blank

from . import encoding, rules, text


class ScenarioFile(Model):
    ante: Literal[1]
    bet: Literal[0, 1]


def prepare(file: ScenarioFile, options: Options) -> Setup:
    scenario = blank(rules.Scenario)
    scenario.ante, scenario.bet = file.ante, file.bet
    return Setup(scenario, start=blank(rules.State), seats=("first_0", "second_0"), board_shape=(1, 3))


SPEC = GameSpec(
    name="kuhn_poker",
    title="Kuhn poker",
    returns=(-2.0, 2.0),
    endings=rules.Ending,
    actions=("pass", "bet"),
    max_choices=2,
    rule_prefix="K",
    rulebook=files(__name__) / "rules.md",
    state=rules.State,
    scenario=rules.Scenario,
    scenario_file=ScenarioFile,
    scenarios=("classic",),
    folder=files(__name__),
    prepare=prepare,
    reset=rules.reset,
    legal=rules.legal,
    apply=rules.apply,
    sample=rules.sample,
    check=rules.check,
    evaluate=rules.evaluate,
    summary_features=encoding.SUMMARY,
    choice_features=encoding.CHOICES,
    board_features=encoding.BOARD,
    summary=encoding.summary,
    choices=encoding.choices,
    board=encoding.board,
    describe=text.describe,
    narrate=text.narrate,
    text=text.text,
    draw=text.draw,
    scripted="kuhn_poker.rules:choose",
)

envs.register(SPEC)
