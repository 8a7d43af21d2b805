"""`trench`: a First World War trench raid. The rules are in rulebook.md."""

import dataclasses
from importlib.resources import files

from ..core import GameSpec, Presentation
from .heuristics import evaluation
from .observation import board, choices, entities, summary
from .render import catalogue, preview, situation, text
from .render.messages import MESSAGES
from .render.messages.actions import describe
from .render.messages.events import narrate
from .rules import actions, events, invariants, sampling, state, turn
from .scenarios import schema, setup

V0 = GameSpec(
    name="trench",
    title="Trench raid",
    endings=state.Ending,
    actions=actions.NAMES,
    max_choices=actions.MAX_CHOICES,
    rule_prefix="T",
    rulebook=files(__name__) / "rulebook.md",
    state=state.State,
    scenario=state.Scenario,
    scenario_file=schema.ScenarioFile,
    options=schema.GameOptions,
    scenarios=("raid", "assault", "generated"),
    folder=files(__name__) / "scenarios",
    variants=(("raid", {"turns": 6, "threshold": 1}), ("generated", {"maps": 3, "first_map": 100})),
    prepare=setup.prepare,
    reset=turn.reset,
    legal=turn.legal,
    apply=turn.apply,
    sample=sampling.sample,
    check=invariants.check,
    restore=invariants.restore,
    evaluate=evaluation.evaluate,
    summary_features=summary.SUMMARY,
    choice_features=choices.CHOICES,
    board_features=board.BOARD,
    summary=summary.summary,
    choices=choices.choices,
    board=board.board,
    entity_features=entities.ENTITIES,
    max_entities=entities.MAX_ENTITIES,
    entities=entities.entities,
    events=events.EVENTS,
    presentation=Presentation(
        messages=MESSAGES,
        catalogue=catalogue.catalogue,
        describe=describe,
        narrate=narrate,
        situation=situation.situation,
        preview=preview.preview,
        diagram=text.diagram,
    ),
    text=text.text,
    scripted="wargym.envs.trench.heuristics.script:choose",
)

V1 = dataclasses.replace(
    V0,
    version=1,
    scenarios=(*V0.scenarios, "strongpoint"),
    variants=(*V0.variants, ("raid", {"gas_drives_back": True})),
    text=None,
)
