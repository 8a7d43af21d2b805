"""A position or a view with one value changed is refused with a clear error, or plays on."""

import json
import random

import numpy as np
import pytest
from support import GAMES, cases_of, game_of, positions

from wargym import agents, envs

ODD_VALUES = [None, True, False, -1, 0, 1, 2, 3, 9, 2**40, 0.5, "", "nonsense", [], {}]


def slots(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(value, dict | list):
            yield from slots(value)


def mutate(document, donors, luck):
    """Change one value: to an odd one, or to one that the same field holds elsewhere in the game."""
    top = [(document["position"], key) for key in document["position"]] + [(document, "to_act")]
    node, key = luck.choice(top if luck.random() < 0.5 else list(slots(document)))
    if luck.random() < 0.15:
        del node[key]
    else:
        node[key] = json.loads(
            luck.choice(donors[key])
            if key in donors and luck.random() < 0.8
            else json.dumps(luck.choice(ODD_VALUES))
        )


def play_on(state, luck):
    game = state.game
    for seat in game.seats[:2]:
        view = state.view(seat)
        assert str(view) and view.svg() and view.to_json()
        assert all(np.isfinite(part).all() for part in view.observe(list(view.game.spec.features)).values())
        assert all(view.describe(action) for action in view.legal_actions())
    script = agents.load("scripted", game)
    for decision in range(200_000):
        if state.done:
            return
        if decision < 10:
            state.apply(script.act(state.view(state.seat), decision))
        else:
            state.step(luck.choice(state.legal_actions()))
    raise AssertionError("the game does not end")


def fuzz(case, rounds, seed):
    game, luck = game_of(case), random.Random(seed)
    states = [state for agent in ("random", "scripted") for state in positions(case, 30, seed, agent)]
    donors, refused = {}, 0
    for state in states:
        for node, key in slots(state.to_dict()):
            donors.setdefault(key, set()).add(json.dumps(node[key]))
    donors = {key: sorted(values) for key, values in donors.items()}
    for _ in range(rounds):
        state, as_view = luck.choice(states), luck.random() < 0.5
        document = (state.view(state.seat or 0) if as_view else state).to_dict()
        mutate(document, donors, luck)
        try:
            loaded = game.view_from_json(document).sample(1) if as_view else game.state_from_json(document)
        except envs.InputError:
            refused += 1
            continue
        try:
            play_on(loaded, luck)
        except Exception as error:
            was = dict(state.to_dict()["position"])
            changed = {key: value for key, value in document["position"].items() if was.get(key) != value}
            error.add_note(f"to_act {document['to_act']}, changed: {json.dumps(changed)[:1500]}")
            raise
    return refused


@pytest.mark.parametrize("name", GAMES)
def test_a_changed_position_is_refused_or_plays_to_the_end(name, request):
    rounds = request.config.getoption("--fuzz")
    assert 0 < fuzz(cases_of(name)[0], rounds, seed=0) < rounds
