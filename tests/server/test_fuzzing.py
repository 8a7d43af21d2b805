"""No request gets a 500: neither Schemathesis's, nor a valid view with some values changed."""

import copy
import functools

import pytest
import schemathesis
from hosting import FIRST, KUHN, kuhn_view, ok, short, start
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance
from support import GAMES, positions

from wargym import envs

ODD = st.sampled_from([None, True, False, -1, 0, 1, 2, 7, 255, 2**31, 0.5, "", "?", [], {}, [None], {"": {}}])


def places(node):
    """Every (container, key) in a JSON value."""
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(value, dict | list):
            yield from places(value)


@functools.cache
def documents(name):
    states = [state for state in positions(short(name), 8) if not state.done]
    return [
        (state.view(state.seat).to_dict(), state.to_dict(), state.legal_actions()[-1]) for state in states
    ]


def mutate(document, luck, odd):
    """Drop a field, make it odd, nudge it, or give it another field's value."""
    found = list(places(document))
    container, key = luck.choice(found)
    value = container[key]
    alike = [other[at] for other, at in found if type(other[at]) is type(value)]
    how = luck.choice(["drop", "odd", "nudge", "nudge", "borrow", "borrow"])
    if how == "drop":
        del container[key]
    elif how == "nudge" and isinstance(value, int):
        container[key] = not value if isinstance(value, bool) else value + luck.choice([-1, 1, 3])
    else:
        container[key] = copy.deepcopy(odd if how == "odd" else luck.choice(alike))


@pytest.mark.parametrize("name", GAMES)
def test_a_changed_view_or_position_is_played_or_named(client, name, request):
    statuses = set()
    [listed] = [game["agents"] for game in ok(client.get("/v1/games"))["games"] if game["name"] == name]
    agents = ["scripted", "search:8", "random", *(["pretrained"] if "pretrained" in listed else [])]

    @settings(max_examples=request.config.getoption("--fuzz") // 4, suppress_health_check=list(HealthCheck))
    @given(st.randoms(use_true_random=True), st.lists(ODD, min_size=1, max_size=2))
    def check(luck, changes):
        view, position, action = copy.deepcopy(luck.choice(documents(name)))
        for odd in changes:
            mutate(view, luck, odd)
            mutate(position, luck, odd)
        agent = luck.choice(agents)
        for path, body in [
            ("move", {"view": view, "agent": agent}),
            ("look", {"view": view, "picture": True}),
            ("step", {"position": position, "action": action}),
        ]:
            response = client.post(f"/v1/{path}", json={"game": name, **body})
            statuses.add(response.status_code)
            if response.status_code != 200:
                assert response.status_code == 422, response.text
                assert response.json()["detail"].startswith(("view: ", "position: ", "action: "))

    check()
    assert statuses == {200, 422}


def test_schemathesis_finds_no_server_error_and_no_undocumented_answer(live, request):
    schema = schemathesis.openapi.from_dict(ok(live.client.get("/openapi.json")))
    checks = [not_a_server_error, response_schema_conformance, status_code_conformance]
    real = {
        "game": KUHN,
        "view": kuhn_view(),
        "position": envs.load(KUHN).new(0).to_dict(),
        "seats": {"*": "human"},
        "action": 0,
        "move": 1,
    }
    # Hypothesis draws on the constants of whichever modules are loaded, so a valid case is not left to it.
    valid = {
        "POST /v1/move": ["game", "view"],
        "POST /v1/step": ["game", "position", "action"],
        "POST /v1/matches": ["game", "seats"],
        "GET /v1/matches/{match}": [],
    }
    served = set()
    for operation in (result.ok() for result in schema.get_all_operations()):
        modes = (
            list(schemathesis.GenerationMode) if operation.body else [schemathesis.GenerationMode.POSITIVE]
        )

        @settings(
            max_examples=request.config.getoption("--fuzz") // 8, suppress_health_check=list(HealthCheck)
        )
        @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in modes]), st.booleans())
        def check(case, realistic):
            # Random names never find a game or a match, so half of the cases are given real ones.
            headers = {}
            if realistic and isinstance(case.body, dict):
                case.body.update({key: real[key] for key in real.keys() & case.body.keys()})
            if realistic and "game" in (case.path_parameters or {}):
                case.path_parameters["game"] = KUHN
            if realistic and "match" in (case.path_parameters or {}):
                player = start(live.client, real["seats"])[FIRST]
                case.path_parameters["match"], headers = player.path.rpartition("/")[2], player.headers
            if "wait" in (case.query or {}):
                case.query["wait"] = 0.01
            if case.call_and_validate(live.url, headers=headers, checks=checks).status_code < 300:
                served.add(case.operation.label)

        if fields := valid.get(operation.label):
            check = example(operation.Case(body=dict.fromkeys(fields)), True)(check)
        elif operation.label in valid:
            check = example(operation.Case(path_parameters={"match": "any"}), True)(check)
        check()
    assert valid.keys() <= served
