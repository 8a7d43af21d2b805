"""A readable game of each, so that a change of rules shows as a diff."""

import zlib

import numpy as np
import pytest
from support import ROOT, VERSIONS, walk

from wargym import envs

SEED = 1


def playthrough(game):
    lines = [f"{game.name}, scenario {game.scenario}, seed {SEED}, scripted in every seat", ""]
    lines += [f"      {event}" for event in envs.State.deal_aloud(game, SEED)[1]]
    for number, (state, action) in enumerate(walk(game, SEED, "scripted")):
        if number % 50 == 0 or state.done:
            lines += ["", *str(state.view(state.seat or 0)).splitlines(), ""]
        if state.done:
            break
        legal = zlib.crc32(np.array(state.legal_actions(), "<i4").tobytes()) & 0xFFFF
        choice = f"action {action} of {len(state.legal_actions())} [{legal:04x}]"
        lines.append(f"{number:4d}  {game.seats[state.seat]}: {state.describe(action)}  ({choice})")
        for event in state.copy().apply(action):
            private = "" if event.audience is None else f" (only {game.seats[event.audience]})"
            lines.append(f"      {event.rule} {event}{private} {list(event.dice) or ''}")
    lines.append(f"ending: {state.ending}, returns: {state.returns}")
    return "".join(line.rstrip() + "\n" for line in lines)


@pytest.mark.parametrize("name", VERSIONS)
def test_the_golden_playthrough_is_unchanged(name, request):
    path = ROOT / "tests" / "golden" / f"{name.removesuffix('-v0')}.txt"
    played = playthrough(envs.load(name))
    if request.config.getoption("--update-golden"):
        path.write_text(played, encoding="utf-8")
    assert played.splitlines() == path.read_text(encoding="utf-8").splitlines()
