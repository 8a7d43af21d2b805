"""Scenarios, configs and JSON, as people really write and save them."""

import copy
import json
import random
import tomllib

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st
from support import GAMES, script_of

from wargym import envs, training
from wargym.base import files
from wargym.envs.core import svg
from wargym.envs.core.runtime.playouts import play_out
from wargym.envs.core.runtime.registry import spec_of

SAVED = {
    "BOM and CRLF": lambda text: b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "blank lines": lambda text: f"\n\n{text}\n\n".encode(),
}


def shipped_text(name):
    spec = spec_of(name)
    return (spec.folder / f"{spec.scenarios[0]}.toml").read_text("utf-8")


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("how", SAVED)
def test_a_copy_of_a_scenario_plays_the_same_however_it_was_saved(name, how, tmp_path):
    path = tmp_path / "mes scénarios" / "Été 1.TOML"
    path.parent.mkdir()
    path.write_bytes(SAVED[how](shipped_text(name)))
    own = envs.load(name.upper(), path).new(3).to_dict()
    assert own["position"] == envs.load(name).new(3).to_dict()["position"]
    path.unlink()
    assert envs.load_identity(own).state_from_json(json.dumps(own)).to_dict() == own


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"ante = ", "not valid TOML"),
        (b"# caf\xe9\nante = 1", "line 1 is not UTF-8"),
        (b"#" * (files.MAX_TEXT_BYTES + 1), "larger than the limit"),
        (b"ante = " + b"[" * 100_000, "not valid TOML"),
        (b"antee = 1\nbet = 1", "did you mean 'ante'"),
        (b"ante = 1", "bet: this is required"),
        (b"format = 2", "upgrade"),
        (b"game = 'trench'", "scenario of 'trench'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_scenario_file_names_the_cause(content, cause, tmp_path):
    (tmp_path / "own.toml").write_bytes(content)
    with pytest.raises(envs.InputError, match=cause):
        envs.load("kuhn_poker", tmp_path / "own.toml")


def test_a_document_cannot_make_us_open_a_file(tmp_path):
    (tmp_path / "own.toml").write_text(shipped_text("kuhn_poker"))
    with pytest.raises(envs.InputError, match="unknown kuhn_poker scenario"):
        envs.load_identity({"game": "kuhn_poker", "scenario": str(tmp_path / "own.toml")})


def test_a_view_that_holds_another_seats_secret_is_refused():
    position = {"cards": {"first_0": "king", "second_0": "jack"}}
    with pytest.raises(envs.InputError, match=r"position\.cards\.second_0: this is secret"):
        envs.load("kuhn_poker").view_from_json({"to_act": "first_0", "position": position})


ODD = [
    -1,
    0,
    1,
    2,
    7,
    10**6,
    2**70,
    0.5,
    float("inf"),
    True,
    "",
    "a1",
    "z99",
    "<b>é\x00",
    [],
    {},
    [[]],
    ["a1"],
]


def mutated(data, luck):
    """The table with one value replaced, repeated or removed, or one character of a text changed."""
    node = data = copy.deepcopy(data)
    while True:
        key = luck.choice(list(node) if isinstance(node, dict) else range(len(node)))
        value = node[key]
        if not (isinstance(value, dict | list) and value and luck.random() < 0.85):
            break
        node = value
    dice = luck.random()
    if isinstance(value, str) and value and dice < 0.5:
        at = luck.randrange(len(value))
        node[key] = value[:at] + luck.choice(value) + value[at + 1 :]
    elif isinstance(value, list) and dice < 0.5:
        node[key] = value * luck.choice([2, 50])
    elif type(value) is int and dice < 0.5:
        node[key] = value + luck.choice([-1, 1, 3, 100])
    elif dice < 0.65:
        del node[key]
    else:
        node[key] = luck.choice(ODD)
    return data


@pytest.mark.parametrize("name", GAMES)
def test_a_changed_scenario_is_refused_or_plays_to_the_end(name, request):
    original, luck, refused = tomllib.loads(shipped_text(name)), random.Random(0), 0
    for _ in range(rounds := request.config.getoption("--fuzz")):
        data = mutated(original, luck)
        try:
            game = envs.load(name, data)
        except envs.InputError:
            refused += 1
            continue
        for script in (None, script_of(game)):
            play_out(game, [script] * len(game.seats), [0], check=True)
        view = game.new(0).view(0)
        assert game.view_from_json(view.to_json()).svg() == view.svg() and str(view)
    assert 0 < refused < rounds


def test_a_changed_config_is_refused_or_can_be_stored_and_read_again(request):
    original, luck, refused = (
        training.load_config("trench").model_dump(mode="json", exclude_none=True),
        random.Random(0),
        0,
    )
    for _ in range(rounds := request.config.getoption("--fuzz")):
        try:
            config = training.load_config(mutated(original, luck))
            config.games()
        except envs.InputError:
            refused += 1
            continue
        assert (
            training.load_config(tomllib.loads(tomli_w.dumps(config.model_dump(exclude_none=True)))) == config
        )
    assert 0 < refused < rounds


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["first_0", "king", "fold", ""]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["cards", "first_0", "history"]), inner)
    ),
)
KEYS = [
    "format",
    "version",
    "game",
    "game_version",
    "scenario",
    "options",
    "viewer",
    "to_act",
    "ending",
    "returns",
    "position",
]


@given(st.dictionaries(st.sampled_from(KEYS), JSON, min_size=1, max_size=3))
def test_any_header_is_refused_or_read(changes):
    document = {**envs.load("kuhn_poker").new(0).view(0).to_dict(), **changes}
    try:
        view = envs.load_identity(document).view_from_json(json.dumps(document))
    except envs.InputError:
        return
    assert view.game.view_from_json(view.to_json()).to_json() == view.to_json()


def test_text_stays_text_in_a_drawing():
    drawing = svg.picture(9, 9, svg.label(0, 0, "<script>\x00", data_piece='"><a'), title="&")
    assert "<script" not in drawing and '"><a' not in drawing
    assert svg.to_pixels(drawing).shape == (9, 9, 3)
