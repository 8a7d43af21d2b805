import numpy as np
import pytest
from guests import KUHN, Bets, Passes, named

from wargym import arena
from wargym.arena import pins as pinning
from wargym.arena.stats.runs import interquartile_mean
from wargym.base.seeds import HELD_OUT_MAPS, RESERVED, evaluation_seeds
from wargym.envs import InputError

SHIPPED = pinning.read_pins()


@pytest.mark.parametrize("version", pinning.SHIPPED)
@pytest.mark.parametrize("game", ["trench", "fortitude", "commandos", "ardennes"])
def test_the_shipped_opponents_are_the_pinned_ones(game, version):
    pinned = pinning.read_pins(version=version).games[game]
    pinning.check_pins(game, pinned)
    assert pinned.version == version - 1
    for each in pinned.settings:
        assert each.options == ({"first_map": HELD_OUT_MAPS} if "generated" in each.scenario else {})


def test_every_seat_meets_every_opponent_and_random_is_not_counted(pins):
    result = arena.suite(Bets(), pins=pins)
    tasks = {(each.opponent, each.seat): each.games for each in result.tasks}
    sizes = {"random": 30, "scripted": 30, "search": 6}
    assert tasks == {(other, seat): games for other, games in sizes.items() for seat in KUHN.seats}
    counted = np.array([each.score for each in result.tasks if each.opponent != "random"])
    assert result.aggregate.value == pytest.approx(interquartile_mean(counted, np.ones(4)))
    assert result.aggregate.interval[0] <= result.aggregate.value < result.aggregate.interval[1]
    assert result.complete
    assert result.matches[2].agents == ("Bets", "search@1:8")


def test_quick_plays_the_first_of_the_reserved_seeds(pins, tmp_path):
    for name in ("quick", "full"):
        arena.suite("random", pins=pins, quick=name == "quick", out=tmp_path / name)
    quick, full = (
        {each.to_json() for each in arena.read_records(tmp_path / name / "games.jsonl")}
        for name in ("quick", "full")
    )
    assert quick < full
    seeds = {each.seed for each in arena.read_records(tmp_path / "full" / "games.jsonl")}
    assert len(seeds) == 66
    assert min(seeds) >= RESERVED
    assert not seeds & set(evaluation_seeds(0, 1000).tolist())


def test_several_runs_are_scored_each_and_together(pins):
    both, alone = arena.suite([Bets(), Passes()], pins=pins), arena.suite(Passes(), pins=pins)
    assert [each.by_run[1] for each in both.tasks] == [each.score for each in alone.tasks]
    assert all(each.score == pytest.approx(np.mean(each.by_run)) for each in both.tasks)


def test_an_agent_for_one_seat_is_scored_on_just_that(pins):
    agent = Bets()
    asked = arena.suite(agent, pins=pins, quick=True, seat="second_0")
    agent.seats = ["second_0"]
    declared = arena.suite(agent, pins=pins, quick=True)
    assert asked.tasks == declared.tasks
    assert {each.seat for each in declared.tasks} == {"second_0"}
    assert not declared.complete
    with pytest.raises(InputError, match="Bets plays only second_0"):
        arena.suite(agent, pins=pins, seat="first_0")


def test_an_agent_for_one_game_is_scored_on_just_that(pins, tmp_path):
    mixed = pinning.read_pins(pins)
    mixed.games.update(SHIPPED.games)
    (tmp_path / "suite.toml").write_text(mixed.to_toml())
    result = arena.suite("guests:only_poker", pins=tmp_path / "suite.toml", quick=True)
    assert list(result.by_game) == ["kuhn_poker"]
    assert len(result.left_out) == sum(len(each.settings) for each in SHIPPED.games.values()) > 0
    assert all("poker only" in why for why in result.left_out.values())
    assert not result.complete


@pytest.mark.parametrize(
    ("pattern", "replacement", "message"),
    [
        ("\nversion = 1\nscript", "\nversion = 2\nscript", "there is no version 2"),
        ('scripted_play = "', 'scripted_play = "0', "no longer play as version 1 of the script"),
        ('search_play = "', 'search_play = "0', "search:8 no longer plays as it did"),
        ("search_play", 'pretrained_sha256 = "abc"\nsearch_play', "the pretrained weights have the SHA-256"),
        ("format = 1", "format = 3", "format version 3"),
        ("simulations =", "simulation =", "did you mean 'simulations'"),
    ],
)
def test_a_mismatch_with_the_pins_is_an_error(pins, tmp_path, pattern, replacement, message):
    (tmp_path / "suite.toml").write_text(pins.read_text().replace(pattern, replacement))
    with pytest.raises(InputError, match=message):
        arena.suite("random", pins=tmp_path / "suite.toml")


def test_a_changed_script_gets_the_next_version(pins):
    before = pinning.read_pins(pins).games["kuhn_poker"]
    assert pinning.pin_game("kuhn_poker", before, before) == before
    other = before.model_copy(update={"settings": [pinning.Setting(scenario="classic", scripted_play="")]})
    assert pinning.pin_game("kuhn_poker", before, other).script_version == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"agents": ["random", "scriptd"]}, "did you mean 'scripted'"),
        ({"agents": []}, "number of agents"),
        ({"games": ["kuhn"]}, "did you mean 'kuhn_poker'"),
        ({"seat": "secnd_0"}, "did you mean 'second_0'"),
    ],
)
def test_bad_input(pins, arguments, message):
    with pytest.raises(InputError, match=message):
        arena.suite(**{"agents": named(Bets(), "mine"), **arguments}, pins=pins)


def test_version_1_keeps_its_digest():
    assert pinning.read_pins(version=1).digest == "de8670947c703340"


def test_a_later_suite_has_later_opponents_and_drops_tasks(pins, tmp_path):
    before = pinning.read_pins(pins).games["kuhn_poker"]
    asked = before.model_copy(
        update={"agents": 2, "settings": [pinning.Setting(scenario="classic", without=["random"])]}
    )
    later = pinning.Pins(
        format=2, version=2, games={"kuhn_poker": pinning.pin_game("kuhn_poker", before, asked)}
    )
    (tmp_path / "suite.toml").write_text(later.to_toml())
    result = arena.suite("random", pins=tmp_path / "suite.toml", quick=True)
    assert [each.agents[1] for each in result.matches] == ["scripted@1", "search@2:8"]
