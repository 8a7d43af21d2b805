"""Scenario files as users write them, right and wrong."""

import copy
import re
import tomllib

import pytest
from ardennes.positions import GREEN, PANZERS
from support import script_of

from wargym import envs
from wargym.envs.ardennes import V0
from wargym.envs.core.runtime.playouts import play_out

TEXT = (V0.folder / "st-vith.toml").read_text("utf-8")
ST_VITH = tomllib.loads(TEXT)


def changed(changes):
    data = copy.deepcopy(ST_VITH)
    for path, value in changes.items():
        *tables, key = path.split("/")
        table = data
        for name in tables:
            table = table[name]
        table[key] = value
    return data


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"setup": {PANZERS: {"hex": "Bastogne"}}}, f"{PANZERS}: 2119 is off the map"),
        ({"setup": {PANZERS: {"hex": "4199"}}}, f"{PANZERS}: hex 4199 is off the map"),
        ({"setup": {PANZERS: {"hex": "3408"}}}, f"{PANZERS}: hex 3408 is overstacked"),
        ({"setup": {GREEN: {"hex": "3408"}}}, f"{GREEN}: hex 3408 holds an enemy unit"),
        ({"setup": {GREEN: {"hex": "St Vith", "day": 17}}}, "a hex or a day, not both"),
        ({"setup": {GREEN: {"steps": 3}}}, "it has only 2 steps"),
        ({"setup": {GREEN: {"hex": "29x1"}}}, "'29x1' is not a hex"),
        ({"setup": {GREEN: {"hex": "St Vit"}}}, "St Vith"),
        ({"setup": {"110th Infantry Regiment": {"day": 17}}}, "110th Infantry Regiment"),
        ({"german/forces": ["99th Panzer Division"]}, "99th Panzer Division"),
        ({"allied/forces": ["LXVI Corps"]}, "allied.forces"),
        ({"allied/forces": ["VIII Corps"]}, "CCA of 9th Armored: 3223 is off the map"),
        (
            {"german/forces": ["II SS Panzer Corps"], "allied/forces": ["III Corps"]},
            "no unit of these forces starts",
        ),
        ({"german/zones": {"LXVI Corps": ["2304-3809"]}}, "german.zones"),
        ({"allied/zones": {"V Corps": ["0101-0505"]}}, "the zone of V Corps is off the map"),
        ({"german/edges": ["2911"]}, "german.edges: none of these hexes is on the border"),
        ({"german/edges": ["2304-3814"]}, "on the edge of both sides"),
        ({"window": "2304-2405"}, "window: it needs at least 3"),
        ({"window": "2304-3814-3915"}, "is not an area"),
        ({"front": [33]}, "front: it needs a column for each of the window's 11 rows"),
        ({"exits": ["2911"]}, "exits: no road leaves the map in '2911'"),
        ({"first_day": 18, "last_day": 17}, "last_day: it comes before first_day"),
        ({"last_day": 30}, "last_day"),
        ({"activations": 0}, "activations"),
        ({"roadblock": 1}, "roadblock"),
        ({"objectives": {"Amel": 1}}, "Amel is not a town or a city"),
        ({"objectives": {"St Vith": 1, "2911": 2}}, "is listed twice"),
        ({"objectives": {"Dinant": 1}}, "Dinant: 0411 is off the map"),
        ({"victory/lower": [0]}, "victory.lower: it needs 2 limits"),
        ({"victory/lower": [99, 99]}, "on day 16 the lower limit is above the upper"),
    ],
)
def test_a_wrong_scenario_gets_a_message_that_names_the_fault(changes, message):
    with pytest.raises(envs.InputError, match=re.escape(message)):
        envs.load("ardennes", changed(changes))


def test_an_unknown_option_is_refused():
    with pytest.raises(envs.InputError, match="weather"):
        envs.load("ardennes", weather="clear")


def test_a_copied_file_plays_the_same_game(tmp_path):
    (tmp_path / "mine.toml").write_text(TEXT, "utf-8")
    mine, shipped = (envs.load("ardennes", each).new(4) for each in (tmp_path / "mine.toml", "st-vith"))
    assert mine.to_dict()["position"] == shipped.to_dict()["position"]


@pytest.mark.parametrize(
    "changes",
    [
        {"setup": {PANZERS: {"hex": "prum", "steps": 1}, GREEN: {"day": 17}}},
        {"objectives": {}, "exits": [], "victory": {"threshold": 0}},
        {"first_day": 28, "last_day": 29, "activations": 3, "roadblocks": 20, "german/supplemental": [20]},
        {"last_day": 16, "allied/forces": ["III Corps"], "allied/zones": {}},
    ],
)
def test_unusual_scenarios_play_to_the_end_and_can_be_seen(changes):
    game = envs.load("ardennes", changed(changes))
    for script in (None, script_of(game)):
        assert abs(play_out(game, [script] * 2, range(5), check=True).returns).min() == 1
    view = game.new(0).view(0)
    assert str(view) and view.svg() and abs(view.observe()).max() <= 1


def test_a_setup_changes_a_units_place_steps_and_day():
    setup = {PANZERS: {"hex": "prum", "steps": 1}, GREEN: {"day": 17}}
    units = envs.load("ardennes", changed({"setup": setup})).new(0).to_dict()["position"]["units"]
    assert (units[PANZERS]["cell"], units[PANZERS]["steps"], units[GREEN]["status"]) == ("3513", 1, "awaited")
