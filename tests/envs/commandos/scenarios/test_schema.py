import re

import pytest
from commandos.positions import terrain

from wargym import envs
from wargym.envs.commandos.rules.components import Task
from wargym.envs.commandos.scenarios.schema import FOLDER

FOUR = {"objectives": [{"task": "steal", "at": cell} for cell in ("e1", "e2", "e3", "d2")]}


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ({}, "give exactly one of"),
        ({"generated": True, "stages": [["depot"]]}, "give exactly one of"),
        ({"stages": [["depot"], ["dept"]]}, "stages[1]"),
        ({"stages": [["depot"]] * 5}, "stages"),
        ({"stages": [["depot", "prison", "bridge"]]}, "stages[0]"),
        ({"stages": [["depot", "big"]], "terrains": {"big": terrain(**FOUR)}}, "terrains.big.objectives"),
        ({"stages": [["depot"]], "terrains": {"spare": terrain()}}, "terrains: no stage names 'spare'"),
        ({"generated": True, "team": ["scout", "Scout"]}, "team: a role is listed twice"),
        ({"generated": True, "commandos": 7}, "commandos"),
    ],
)
def test_a_wrong_mission_is_refused(file, message):
    with pytest.raises(envs.InputError, match=re.escape(message)):
        envs.load("commandos", file)


@pytest.mark.parametrize(
    "options",
    [{"commandos": 0}, {"commandos": 7}, {"difficulty": "brutal"}, {"veteran": "maybe"}, {"maps": 10}],
)
def test_a_wrong_option_is_refused_by_name(options):
    with pytest.raises(envs.InputError, match=next(iter(options))):
        envs.load("commandos", **options)


def test_an_operation_names_terrain_files_beside_it_and_its_positions_stand_alone(tmp_path):
    (tmp_path / "yard.toml").write_bytes((FOLDER / "prison.toml").read_bytes())
    (tmp_path / "night.toml").write_text('stages = [["yard.toml"], ["Depot"]]')
    document = envs.load("commandos", tmp_path / "night.toml").new(0).to_dict()
    (tmp_path / "yard.toml").unlink()
    assert envs.load_identity(document).new(0).record.objectives[0].task == Task.RESCUE
    with pytest.raises(envs.InputError, match=r"cannot read .*yard\.toml"):
        envs.load("commandos", tmp_path / "night.toml")
