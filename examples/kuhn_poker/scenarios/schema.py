"""The scenario file, and the records that it gives."""

from __future__ import annotations

from typing import Literal

from wargym.envs.core import Model, Options, Setup, blank

from ..rules.state import Scenario, State


class ScenarioFile(Model):
    ante: Literal[1]
    bet: Literal[0, 1]


def prepare(file: ScenarioFile, options: Options) -> Setup:
    scenario = blank(Scenario)
    scenario.ante, scenario.bet = file.ante, file.bet
    return Setup(scenario, start=blank(State), seats=("first_0", "second_0"), board_shape=(1, 3))
