"""Scenario files and options."""

import re
import xml.etree.ElementTree as ElementTree
from importlib.resources import files

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import walk
from trench.positions import NO_TOKENS, SMALL, load_small

from wargym import envs
from wargym.envs.core.runtime.playouts import play_out
from wargym.envs.trench.heuristics.script import choose
from wargym.envs.trench.rules.state import Gear, Role, Weapon


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"treshold": 3}, "unknown key 'treshold'; did you mean 'threshold'?"),
        ({"map": None}, "give either `map` or `generator`"),
        ({"generator": {}}, "give either `map` or `generator`"),
        ({"map": ""}, "not 0 by 0"),
        ({"map": ("B" + "." * 15 + "G\n") * 2}, "2 to 16 columns and 2 to 10 rows, not 17 by 2"),
        ({"map": "B..G\n" * 11}, "not 4 by 11"),
        ({"map": "B" * 10**6}, "at most 4096 characters"),
        ({"map": "B....G\nB.x..o"}, "row 2 holds 'x'"),
        ({"map": "B....G\nB...o"}, "row 2 has 5 cells, but row 1 has 6"),
        ({"map": ".....G\n.....o"}, "1 to 16 blue cells, not 0"),
        ({"map": "B....o\nB....o"}, "1 to 16 green cells, not 0"),
        ({"map": "B....GG\n" * 9}, "1 to 16 green cells, not 18"),
        ({"map": ("B" + "." * 14 + "G\n") * 10}, "128 of open and wire"),
        ({"map": "B.G\nB.o"}, "tokens.drawn: it is 8, but there is room for 2"),
        ({"tokens": {"mine": 17}}, "there are 25 tokens; the limit is 24"),
        ({"tokens": {"drawn": 13}}, "drawn is 13, but there are only 12 tokens"),
        ({"turns": 0}, "turns: Input should be greater than or equal to 1"),
        ({"turns": 51}, "turns: Input should be less than or equal to 50"),
        ({"turns": True}, "turns: expected a whole number, not true"),
        ({"turns": 2.5}, "turns: Input should be a valid integer"),
        ({"attackers": []}, "attackers: List should have at least 1 item"),
        ({"attackers": None}, "attackers: this is required"),
        ({"attackers": [{"count": 32}]}, "there are 33 men; the limit is 32"),
        ({"attackers": [{"count": 10**9}]}, "attackers[0].count"),
        (
            {"attackers": [{"role": "saper"}]},
            "attackers[0].role: unknown role 'saper'; did you mean 'sapper'?",
        ),
        ({"attackers": [{"weapon": "rifel"}]}, "did you mean 'rifle'?"),
        ({"attackers": [{"gear": ["cuters"]}]}, "did you mean 'cutters'?"),
        ({"attackers": [{"gear": ["cutters"] * 2}]}, "at most one pair of cutters"),
        ({"attackers": [{"gear": ["grenade"] * 9, "count": 6}]}, "the limit is 48 pieces"),
        ({"attackers": [{"gear": ["gas_grenade"], "count": 13}]}, "12 gas grenades"),
        ({"attackers": [{"role": "medic", "weapon": "pistol"}]}, "a medic has no weapon"),
        ({"attackers": [{"role": "officer", "count": 2}]}, "attackers: a side has at most one officer"),
        ({"attackers": [{"name": "Roux"}, {"name": "roux"}]}, "two men are called 'roux'"),
        ({"attackers": [{"name": " "}]}, "expected printable text"),
        ({"attackers": [{"name": "B2"}]}, "'B2' is the name of a cell"),
        ({"defenders": [{"role": "medic"}]}, "only the attacker has medics"),
        ({"defenders": [{"count": 4}]}, "there are 4, but room in the trenches for only 3"),
        (
            {"map": None, "generator": {"rows": 4, "objectives": 8}},
            "4 rows have room for 7 objectives, not 8",
        ),
        ({"map": None, "generator": {"columns": 16, "rows": 10}}, "generator: the limit is 128"),
        ({"bunkers": "e1"}, "bunkers: Input should be a valid list"),
        ({"bunkers": [5]}, "bunkers[0]: Input should be a valid string"),
        ({"bunkers": ["1e"]}, "bunkers: expected a cell such as 'f2', not '1e'"),
        ({"bunkers": ["e1", "E1"]}, "bunkers: e1 is listed twice"),
        ({"bunkers": ["e1"] * 17}, "bunkers: List should have at most 16 items"),
        ({"bunkers": ["f1"]}, "bunkers: f1 is off the map of 5 by 3"),
        ({"bunkers": ["c2"]}, "bunkers: c2 is wire, not trench or green"),
        ({"bunkers": ["e1"], "map": None, "generator": {}}, "bunkers: they need a `map`"),
        ({"gas_drives_back": "west"}, "gas_drives_back: Input should be a valid boolean"),
    ],
)
def test_a_bad_scenario_is_refused_with_its_cause(changes, message):
    with pytest.raises(envs.InputError, match=re.escape(message)):
        load_small(**changes)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"turn": 3}, "did you mean 'turns'?"),
        ({"turns": 0}, "turns"),
        ({"threshold": 51}, "threshold"),
        ({"maps": 5}, "need a generated scenario"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(options, message):
    with pytest.raises(envs.InputError, match=re.escape(message)):
        envs.load("trench", **options)


def test_v0_has_no_bunkers():
    with pytest.raises(envs.InputError, match="bunkers: this needs trench-v1"):
        envs.load("trench-v0", {**SMALL, "bunkers": ["e1"]})


def test_gas_drives_nobody_back_in_v0():
    with pytest.raises(envs.InputError, match="gas_drives_back: this needs trench-v1"):
        envs.load("trench-v0", {**SMALL, "gas_drives_back": True})
    with pytest.raises(envs.InputError, match="gas_drives_back: this needs trench-v1"):
        envs.load("trench-v0", gas_drives_back=True)


@pytest.mark.parametrize(
    ("key", "option", "in_force"),
    [(False, None, False), (True, None, True), (False, True, True), (True, False, False)],
)
def test_the_option_replaces_whether_gas_drives_men_back_and_the_briefing_says_so(key, option, in_force):
    game = envs.load("trench", {**SMALL, "gas_drives_back": key}, gas_drives_back=option)
    assert game.setup.scenario.gas_drives_back == in_force
    assert ("Gas never shifts a man" in game.catalogue()["briefing"]["attacker_0"]) == in_force


def test_options_replace_the_last_turn_and_the_threshold():
    for threshold, ending in ((-50, "ground_taken"), (50, "line_held")):
        *_, (state, _) = walk(envs.load("trench", turns=2, threshold=threshold), 0)
        assert (state.record.turn, state.ending) == (2, ending)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_a_windows_editor_is_the_same_scenario(tmp_path, encoding):
    text = (files("wargym.envs.trench") / "scenarios" / "raid.toml").read_text("utf-8")
    (tmp_path / "raid.toml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    own, shipped = envs.load("trench", tmp_path / "raid.toml").setup, envs.load("trench").setup
    assert (bytes(own.scenario), bytes(own.start)) == (bytes(shipped.scenario), bytes(shipped.start))


def test_words_may_be_spelt_as_people_type_them():
    setup = load_small(
        attackers=[{"role": "Gunner ", "weapon": "Machine gun", "gear": ["gas-grenade"]}]
    ).setup
    assert (setup.scenario.roles[0], setup.scenario.firearms[0]) == (Role.GUNNER, Weapon.MACHINE_GUN)
    assert setup.start.men[0].gear[Gear.GAS_GRENADE] == 1


def test_the_smallest_scenario_always_has_a_first_decision():
    game = load_small(map="B#\n#G", tokens=NO_TOKENS)
    assert play_out(game, [None, None], np.arange(5000)).lengths.min() == 1


def names_of(members):
    return st.sampled_from([member.name.lower() for member in members])


@st.composite
def scenarios(draw):
    columns, rows = draw(st.integers(2, 12)), draw(st.integers(2, 10))
    cells = draw(st.lists(st.sampled_from("....#oo"), min_size=columns * rows, max_size=columns * rows))
    places = draw(st.lists(st.integers(0, len(cells) - 1), min_size=2, max_size=12, unique=True))
    for order, place in enumerate(places):
        cells[place] = "BG"[order % 2]
    fighter = st.fixed_dictionaries(
        {
            "role": names_of(sorted(set(Role) - {Role.MEDIC, Role.OFFICER})),
            "weapon": st.none() | names_of(Weapon),
            "gear": st.lists(names_of(list(Gear)[:4]), max_size=2, unique=True),
        }
    )
    trenches = [
        f"{chr(97 + at % columns)}{at // columns + 1}" for at, cell in enumerate(cells) if cell in "oG"
    ]
    return {
        "map": "\n".join("".join(cells[row * columns : (row + 1) * columns]) for row in range(rows)),
        "bunkers": draw(st.lists(st.sampled_from(trenches), max_size=4, unique=True)),
        "gas_drives_back": draw(st.booleans()),
        "turns": draw(st.integers(1, 50)),
        "most_standing": draw(st.integers(1, 16)),
        "tokens": {"drawn": draw(st.integers(0, min(12, cells.count("."))))},
        "attackers": [
            {"role": "medic", "count": 2},
            {"role": "officer"},
            *draw(st.lists(fighter, max_size=7)),
        ],
        "defenders": draw(st.lists(fighter, min_size=1, max_size=min(len(trenches), 5))),
    }


@settings(max_examples=40)
@given(scenarios())
def test_any_valid_scenario_plays_to_the_end_and_can_be_seen(scenario):
    game = envs.load("trench", scenario)
    for scripts in ([None, None], [choose, choose]):
        assert (np.abs(play_out(game, scripts, np.arange(4), check=True).returns) == 1).all()
    for number, (state, _) in zip(range(80), walk(game, 0), strict=False):
        if number % 25 == 0:
            view = state.view(state.seat or 0)
            observed = view.observe(tuple(game.spec.features))
            assert all(np.abs(observed[part]).max() <= 1 for part in game.spec.features)
            ElementTree.fromstring(view.svg())
