import dataclasses
import json
import time

import kuhn_poker
import numpy as np
import pytest
from guests import BET, KUHN, MISDEEDS, TEAM, Bets, Crashes, Passes, Sometimes, SometimesBatched
from support import GAMES

from wargym import arena, envs
from wargym.agents.simple import RandomAgent
from wargym.arena.runner.fixtures import Fixture
from wargym.arena.runner.play import Runner
from wargym.base.seeds import RESERVED, evaluation_seeds
from wargym.envs import InputError
from wargym.envs.core.compiler import entries
from wargym.envs.core.runtime.outcomes import points


def test_the_score_is_the_first_agents_share_of_wins():
    result = arena.match(KUHN, [Bets(), Passes()], 40)
    assert (result.score, result.wins, result.mean_return) == (1.0, 40, 1.0)
    assert result.by_seat == {"first_0": 1.0, "second_0": 1.0}
    assert result.endings == {"fold": 40}
    assert result.interval[0] < 1.0 == result.interval[1]
    assert arena.match(KUHN, [Passes(), Bets()], 40).score == 0.0


def test_each_seed_is_played_from_both_seats(tmp_path):
    result = arena.match(KUHN, [Bets(), Passes()], 10, seed=3, record=tmp_path / "games.jsonl")
    records = list(arena.read_records(tmp_path / "games.jsonl"))
    assert [each.seed for each in records] == evaluation_seeds(3, 5).repeat(2).tolist()
    assert [each.agents for each in records] == [["Bets", "Passes"], ["Passes", "Bets"]] * 5
    assert min(each.seed for each in records) >= RESERVED
    assert result.games == 10


def test_twins_that_never_vary_split_every_seed_and_repeat_their_games():
    result = arena.match(KUHN, [Bets(), Bets()], 200)
    assert (result.score, result.mean_return) == (0.5, 0.0)
    assert result.distinct_games == 6


def test_a_seat_can_be_fixed_and_an_odd_number_played():
    assert list(arena.match(KUHN, ["random", "random"], 7, seat="SECOND_0").by_seat) == ["second_0"]
    result = arena.match(KUHN, ["random", "random"], 7)
    assert result.games == result.wins + result.losses == 7
    assert result.interval[0] < result.score == result.wins / 7 < result.interval[1]


def test_a_draw_is_half_a_win():
    assert [points(KUHN, (0.0, 0.0))[0], points(KUHN, (2.0, -2.0))[1], points(TEAM, (1.0, 1.0))[1]] == [
        0.5,
        0,
        1,
    ]


@pytest.mark.parametrize("name", GAMES)
def test_a_game_does_not_depend_on_those_played_beside_it(name, tmp_path):
    fixture = Fixture.of(name, ["scripted", "random"], 6)
    runner = Runner(fixture)
    assert runner.play(0, 6) == runner.play(0, 1) + runner.play(1, 6)
    arena.match(name, ["scripted", "random"], 2, record=tmp_path / "games.jsonl")
    for record in arena.read_records(tmp_path / "games.jsonl"):
        *_, last = arena.replay(record, events=False)
        assert list(last.state.returns) == record.result.returns


def test_jobs_give_the_same_games(tmp_path):
    one, two = (
        arena.match(KUHN, ["random", "guests:Bets"], 301, jobs=jobs, record=tmp_path / f"{jobs}.jsonl")
        for jobs in (1, 2)
    )
    assert one == two
    assert (tmp_path / "1.jsonl").read_bytes() == (tmp_path / "2.jsonl").read_bytes()


def test_a_worker_that_dies_is_an_error_and_not_a_hang():
    with pytest.raises(InputError, match="worker process died"):
        arena.match(KUHN, [Crashes(), "random"], 1, jobs=2)


def test_shaping_is_no_part_of_a_result():
    shaped = arena.match(envs.load("kuhn_poker", shaping=5.0), ["random", "random"], 50)
    assert shaped == arena.match(KUHN, ["random", "random"], 50)


def test_agents_get_views_and_seeds_of_their_own():
    class Spy:
        def __init__(self):
            self.seen = []

        def act(self, view, seed):
            self.seen.append((view, seed))
            return 0

    spy = Spy()
    arena.match(KUHN, [spy, Bets()], 50)
    seeds = [seed for _, seed in spy.seen]
    assert len(set(seeds)) == len(seeds) == 75
    assert not set(seeds) & set(evaluation_seeds(0, 25).tolist())
    assert all(type(view) is envs.View and view.record.cards[1 - view.seat] == -1 for view, _ in spy.seen)


def test_an_agent_with_memory_starts_each_game_afresh():
    class Remembers:
        def new_game(self):
            self.decisions = 0

        def act(self, view, seed):
            self.decisions += 1
            assert self.decisions == 1 + view.record.played // 2
            return 0

    assert arena.match(KUHN, [Remembers(), Bets()], 100).forfeits == []


def test_teams_share_the_seats():
    assert Fixture.of(TEAM, ["random"], 4).lineups == ((0, 0),)
    assert Fixture.of(TEAM, ["random", "scripted"], 4).lineups == ((0, 1), (1, 0))
    assert Fixture.of(TEAM, ["random", "scripted"], 4, seat=1).lineups == ((1, 0),)


def test_a_mixed_team_of_commandos_rotates_its_seats_and_scores_its_successes(tmp_path):
    game, path = envs.load("commandos", commandos=3), tmp_path / "games.jsonl"
    result = arena.match(game, ["scripted", "random"], 40, record=path)
    records = list(arena.read_records(path))
    assert [each.agents for each in records[:2]] == [
        ["scripted", "random", "scripted"],
        ["random", "scripted", "random"],
    ]
    assert records[0].seed == records[1].seed
    assert result.score == sum(each.result.ending == "success" for each in records) / 40 > 0
    assert arena.match(game, "scripted", 40).score > result.score


@pytest.mark.parametrize("cooperative", [True, False])
def test_with_more_seats_the_first_agent_takes_each_equally_often(cooperative):
    game = envs.Game(dataclasses.replace(kuhn_poker.SPEC, cooperative=cooperative))
    game.seats = tuple("abcde")
    lineups = np.array(Fixture.of(game, ["random"] * 3, 1).lineups)
    assert (lineups == 0).sum(axis=0).tolist() == [1] * 5
    assert all(set(lineup) == {0, 1, 2} for lineup in lineups.tolist())


@pytest.mark.parametrize("kind", [Sometimes, SometimesBatched])
@pytest.mark.parametrize("misdeed", MISDEEDS)
def test_a_fault_forfeits_that_game_alone(kind, misdeed, capsys):
    act, reason = MISDEEDS[misdeed]
    timeout = 0.5 if reason == "timeout" else 30
    outcomes = Runner(Fixture.of(KUHN, [kind(act), Passes()], 8, timeout=timeout)).play(0, 8)
    expected = Runner(Fixture.of(KUHN, [Sometimes(lambda: 0), Passes()], 8)).play(0, 8)
    at_fault = [BET not in each.actions for each in expected]
    assert 0 < sum(at_fault) < 8
    assert capsys.readouterr().err.count("gave no action within 0.5 s") == (reason == "timeout")
    for outcome, forfeits in zip(outcomes, at_fault, strict=True):
        seat = outcome.index % 2
        assert outcome.returns[seat] == (-2 if forfeits else 1)
        assert (outcome.forfeit and (outcome.forfeit.seat, outcome.forfeit.reason)) == (
            (KUHN.seats[seat], reason) if forfeits else None
        )


def test_forfeits_are_reported_and_a_team_gains_nothing_by_one(capsys):
    result = arena.match(TEAM, [Sometimes(lambda: 1 / 0), Bets()], 50, timeout=0)
    [forfeit] = result.forfeits
    assert (forfeit["agent"], forfeit["reason"]) == ("Sometimes", "error")
    assert forfeit["message"].startswith("ZeroDivisionError: division by zero (test_match.py, line ")
    assert forfeit["games"] == result.endings["forfeit"] > 0 == result.endings_won["forfeit"]
    assert capsys.readouterr().err.count("Sometimes forfeits a game of kuhn_poker: ZeroDivisionError") == 1


def test_time_spent_compiling_the_game_is_not_the_agents(monkeypatch):
    class Observes:
        def act(self, view, seed):
            entries.load_entry(Observes, (), "a slow encoder")
            return BET

    agents = [Observes(), Passes()]
    arena.match(KUHN, [Bets(), Passes()], 1)
    for name in ("_compiled", "_uncompiled"):
        monkeypatch.setattr(entries, name, lambda *_: time.sleep(1.5))
    assert arena.match(KUHN, agents, 1, timeout=0.5).forfeits == []


def test_a_fault_of_a_shipped_agent_is_raised(monkeypatch):
    monkeypatch.setattr(RandomAgent, "_choose", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        arena.match(KUHN, ["random", "scripted"], 2)


def test_the_sequential_test_stops_at_the_round_that_settles_it(tmp_path):
    result = arena.match(KUHN, [Bets(), "random"], 5000, sprt=True, record=tmp_path / "games.jsonl")
    assert result.sprt["verdict"] == "stronger"
    assert result.games == len(list(arena.read_records(tmp_path / "games.jsonl"))) < 500
    assert arena.match(KUHN, [Bets(), "random"], result.games - 2, sprt=True).sprt["verdict"] == "undecided"
    assert arena.match(KUHN, [Passes(), "random"], 5000, sprt=True).sprt["verdict"] == "not stronger"


def test_the_result_is_json():
    data = arena.match(KUHN, ["scripted", "random"], 10).to_dict()
    assert json.loads(json.dumps(data, allow_nan=False)) == data
    assert {"format", "games", "score", "interval", "by_seat", "distinct_games", "versions"} <= set(data)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"agents": ["random"]}, "name 2 agents, not 1"),
        ({"agents": ["random", "scriptd"]}, "did you mean 'scripted'"),
        ({"games": 0}, "games must be a whole number from 1"),
        ({"games": 10**12}, "games must be a whole number from 1"),
        ({"seed": -1}, "a seed is a whole number"),
        ({"seat": "frist_0"}, "did you mean 'first_0'"),
        ({"jobs": 0}, "jobs must be"),
        ({"timeout": float("nan")}, "timeout must be"),
        ({"sprt": True, "seat": 0}, "swap seats"),
        ({"agents": [Sometimes(lambda: 0), "random"], "jobs": 2}, "picklable"),
    ],
)
def test_bad_input(arguments, message, tmp_path):
    with pytest.raises(InputError, match=message):
        arena.match(KUHN, **{"agents": ["random", "random"], **arguments}, record=tmp_path / "games.jsonl")
    assert not (tmp_path / "games.jsonl").exists()
