"""Each rule on a game's page has a test, and occurs in play."""

import re

import numpy as np
import pytest
from support import GAMES, ROOT, cases_of, game_of, script_of

from wargym.envs.core.runtime.playouts import play_out
from wargym.envs.core.runtime.registry import spec_of

each_game = pytest.mark.parametrize("name", GAMES)


def rule_numbers(spec):
    found = re.findall(rf"^- \*\*{spec.rule_prefix}(\d+)\*\*", spec.rulebook.read_text("utf-8"), re.MULTILINE)
    assert found and len(set(found)) == len(found)
    return set(map(int, found))


@each_game
def test_every_rule_has_a_test(name):
    spec = spec_of(name)
    tests = "".join(path.read_text("utf-8") for path in ROOT.glob(f"tests/**/{name}/**/test_*.py"))
    marked = re.findall(rf'mark\.rule\("{spec.rule_prefix}(\d+)"\)', tests)
    assert set(map(int, marked)) == rule_numbers(spec)


@each_game
def test_every_rule_occurs_in_play(name):
    wanted, occurred = rule_numbers(spec_of(name)), set()
    for round_ in range(40):
        for game in map(game_of, cases_of(name)):
            for script in (script_of(game), None):
                seeds = np.arange(8) + 8 * round_
                occurred |= play_out(game, [script] * len(game.seats), seeds, check=True).rules
        if occurred >= wanted:
            break
    assert occurred == wanted
