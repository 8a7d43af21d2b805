import io
import json
import re

import pytest
from guests import KUHN
from manual import tool
from nets import random_network
from small_runs import config_file

from wargym import arena, envs, training
from wargym.agents import NAMES, pretrained
from wargym.agents.networks.weights import load_weights
from wargym.agents.spec import AgentSpec
from wargym.arena import methods
from wargym.arena import pins as pinning
from wargym.envs import InputError

PIN_SUITE = tool("pin_suite").main
PAGE = "Prose\n<!-- leaderboard -->\n<!-- /leaderboard -->\n"


@pytest.fixture
def own_pins(pins, tmp_path, monkeypatch):
    """A suite's file, pinned before weights for Kuhn poker were shipped."""
    (tmp_path / "pretrained").mkdir()
    monkeypatch.setattr(pretrained, "FOLDER", tmp_path / "pretrained")
    random_network(KUHN, tmp_path).rename(pretrained.path(KUHN.name, 1))
    (tmp_path / "suite.toml").write_text(pins.read_text())
    return tmp_path / "suite.toml"


def test_pinning_adds_the_weights_and_keeps_the_sizes(own_pins):
    before = pinning.read_pins(own_pins).games["kuhn_poker"]
    PIN_SUITE(["kuhn_poker"], own_pins)
    after = pinning.read_pins(own_pins).games["kuhn_poker"]
    assert list(after.opponents) == ["random", "scripted", "search", "pretrained"]
    assert after.model_copy(update={"pretrained_sha256": None, "pretrained_play": None}) == before
    with pytest.raises(InputError, match="pretrained no longer plays as it did"):
        pinning.check_pins("kuhn_poker", after.model_copy(update={"pretrained_play": "0"}))


def test_one_command_writes_the_leaderboard(own_pins, tmp_path, monkeypatch):
    board = tool("leaderboard")
    monkeypatch.setattr(board, "RANKED", [*NAMES, "ismcts:4"])
    monkeypatch.setattr(board, "LEVELS", ["level:1", "level:7"])
    arguments = {
        "pins": own_pins,
        "page": tmp_path / "page.md",
        "points": tmp_path / "points.json",
        "jobs": 1,
    }
    (tmp_path / "page.md").write_text(PAGE)
    with pytest.raises(InputError, match=r"run tools/pin_suite\.py"):
        board.main(**arguments)
    PIN_SUITE(["kuhn_poker"], own_pins)
    board.main(**arguments, agents=["scripted"])
    assert (tmp_path / "page.md").read_text() == PAGE
    played, suite = [], arena.suite
    monkeypatch.setattr(arena, "suite", lambda name, **rest: played.append(name) or suite(name, **rest))
    board.main(**arguments)
    assert "random" in played and "scripted" not in played
    page = (tmp_path / "page.md").read_text()
    assert f"| scripted@1 | {arena.suite('scripted', pins=own_pins).aggregate.value:.3f} (" in page
    quick = arena.suite("level:1", pins=own_pins, quick=True).aggregate.value
    assert re.search(rf"^\| level:1 \| [^|]+ \| {quick:.3f} \(", page, re.MULTILINE)
    gain = arena.suite("level:7", pins=own_pins, quick=True).aggregate.value - quick
    assert re.search(rf"^\| level:7 (\| [^|]+ ){{2}}\| {gain:.3f} \(", page, re.MULTILINE)
    ranked = re.findall(r"^\| (\S+) \| (\d\.\d+) \(", page.partition("| level |")[0], re.MULTILINE)
    assert {AgentSpec.parse(name).family for name, _ in ranked} > set(NAMES)
    assert [score for _, score in ranked] == sorted((score for _, score in ranked), reverse=True)
    assert re.sub(r"-->\n\n.*?\n<!-- /", "-->\n<!-- /", page, flags=re.DOTALL) == PAGE

    kept = json.loads(arguments["points"].read_text())
    older = {"played": "under other pins", "software": {"wargym": "0.0"}}
    kept["entries"] |= {"scripted kuhn_poker": older, "retired kuhn_poker": older}
    arguments["points"].write_text(json.dumps(kept))
    played.clear()
    board.main(**arguments)
    assert played == ["scripted"] and (tmp_path / "page.md").read_text() == page


@pytest.mark.parametrize(
    ("game", "names"),
    [
        ("trench", ["level:6", "pretrained", "pretrained+search"]),
        ("ardennes", ["level:6", "pretrained", "level:8"]),
        ("kuhn_poker", ["level:6", "level:7", "level:8"]),
    ],
)
def test_a_level_shares_the_games_only_of_an_agent_that_plays_as_it_does(game, names):
    played_as = tool("leaderboard").played_as
    assert [played_as(f"level:{number}", envs.load(game)) for number in (6, 7, 8)] == names


def test_one_command_remakes_a_reference_and_trains_no_run_twice(pins, tmp_path, monkeypatch):
    remake = tool("references")
    config = config_file(tmp_path, game="kuhn_poker")
    monkeypatch.setattr(remake, "METHODS", {"small": remake.Reference(str(config), 2, 1000)})
    monkeypatch.setattr(methods, "CURVE_GAMES", 2)
    (page := tmp_path / "page.md").write_text(PAGE.replace("leaderboard", "references"))
    arguments = {"runs": tmp_path / "runs", "folder": tmp_path, "pins": pins, "page": page}
    remake.main("small", **arguments)
    kept = (file := tmp_path / "small.json").read_text()
    runs = methods.read_method(file).games["kuhn_poker"]
    assert len(runs) == 2 and all(run.curve[-1][0] >= 1000 for run in runs)
    score = arena.compare({"again": str(tmp_path / "runs" / "small")}, pins=pins).iqm["again"]["kuhn_poker"]
    assert f"| small | 2 | 1,000 | - | {score.value:.2f} (" in page.read_text()
    monkeypatch.delattr(training, "train")
    remake.main("small", **arguments)
    assert file.read_text() == kept


def test_the_shipped_references_are_of_this_suite_and_as_the_manual_gives_them():
    remake, manual = tool("references"), (tool("sections").DOCS / "strength.md").read_text("utf-8")
    assert set(methods.references()) == set(remake.METHODS)
    assert remake.table(methods.REFERENCES, None).markdown() in manual
    for name in methods.references():
        method, stated = methods.read_method(name), remake.METHODS[name]
        assert method.suite == pinning.read_pins().digest and not method.quick
        assert set(method.games) == set(pinning.read_pins().games)
        for runs in method.games.values():
            assert len(runs) == stated.seeds
            assert all(run.curve[-1][0] == pytest.approx(stated.decisions, rel=0.05) for run in runs)


def test_a_model_card_is_written_in_its_place_and_its_runs_are_those_in_the_manual(tmp_path, monkeypatch):
    cards, manual = tool("model_cards"), (tool("sections").DOCS / "strength.md").read_text("utf-8")
    monkeypatch.setattr(cards, "GAMES", 2)
    (tmp_path / "images").mkdir()
    (page := tmp_path / "page.md").write_text(manual, "utf-8")
    cards.main(["trench"], page)
    written, old = (text.partition("| Scenario | Games |") for text in (page.read_text("utf-8"), manual))
    assert written[0] == old[0] and "| raid | 2 | " in written[2]
    assert written[2].partition("<!-- /trench-card -->")[1:] == old[2].partition("<!-- /trench-card -->")[1:]
    assert (tmp_path / "images" / "learning-curves.png").exists()


@pytest.mark.parametrize("game", ["trench", "fortitude", "commandos", "ardennes"])
def test_a_network_is_remade_from_the_configs_on_its_card(game):
    manual = (tool("sections").DOCS / "strength.md").read_text("utf-8")
    on_card = re.findall(rf"^wargym train (\S+) --out runs/\1 --set game={game}-v1$", manual, re.MULTILINE)
    assert tool("pretrain").configs(f"{game}-pretrained") == on_card


def test_one_command_trains_each_run_from_the_one_before_and_none_twice(tmp_path):
    settings = ["decisions=500", "ppo.games=16", "ppo.minibatches=2", "belief=0", "scenario=short"]
    settings += ["evaluation.times=1", "evaluation.games=2", "evaluation.final_games=0"]
    stories = []
    for _ in range(2):
        tool("pretrain").main("fortitude", tmp_path, settings)
        weights = load_weights(tmp_path / "fortitude-pretrained" / "last.safetensors")
        stories.append(tool("model_cards").stages(weights.header.training))
    inits = [stage["config"].get("init") for stage in stories[0]]
    assert inits == [None, *((tmp_path / f"fortitude-{name}").as_posix() for name in ("first", "second"))]
    assert stories[0] == stories[1]


@pytest.mark.parametrize(
    ("text", "given", "cause"),
    [
        ("<!-- a -->\n1\n<!-- /a -->", "\n", "standard input is empty"),
        ("<!-- b -->\n<!-- /b -->", "2", "needs one <!-- a -->"),
        ("<!-- /a -->\n<!-- a -->", "2", "needs one <!-- a -->"),
        ("<!-- a -->\n<!-- /a -->\n" * 2, "2", "needs one <!-- a -->"),
    ],
)
def test_a_section_that_cannot_be_written_leaves_the_page_alone(text, given, cause, tmp_path, monkeypatch):
    (page := tmp_path / "page.md").write_text(text)
    monkeypatch.setattr("sys.stdin", io.StringIO(given))
    with pytest.raises(InputError, match=cause):
        tool("sections").main(page, "a")
    assert page.read_text() == text


def test_a_piped_table_replaces_its_section(tmp_path, monkeypatch):
    (page := tmp_path / "page.md").write_text("x\n<!-- a -->\n1\n<!-- /a -->\ny\n")
    monkeypatch.setattr("sys.stdin", io.StringIO("2\n"))
    tool("sections").main(page, "a")
    assert page.read_text() == "x\n<!-- a -->\n\n2\n\n<!-- /a -->\ny\n"
