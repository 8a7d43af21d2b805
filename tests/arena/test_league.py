import dataclasses

import filelock
import pytest
from guests import KUHN, TEAM, Bets, Passes, Raises, named

from wargym import arena
from wargym.arena.report.summaries import summarise
from wargym.arena.runner import journal
from wargym.arena.runner.play import Runner
from wargym.arena.runs import checkpoints_of, curves_of
from wargym.envs import InputError

AGENTS = ["random", "guests:Bets", "guests:Passes"]


@pytest.fixture(scope="module")
def whole():
    return arena.league(KUHN, AGENTS, 300)


def test_a_league_is_its_matches_and_their_ratings(whole):
    assert whole.matches[0, 1] == arena.match(KUHN, AGENTS[:2], 300)
    assert whole.matrix[1][2] == 1.0 == 1 - whole.matrix[2][1]
    assert whole.matrix[0][0] is None
    assert sorted(AGENTS, key=lambda name: whole.ratings[name].value) == [AGENTS[2], AGENTS[0], AGENTS[1]]
    assert sum(each.value for each in whole.ratings.values()) == pytest.approx(0, abs=1e-6)
    assert whole.cycles == []


def test_the_advantage_is_the_first_seats():
    class Folds:
        def act(self, view, seed):
            return 1 - view.seat

    result = arena.league(KUHN, [named(Folds(), "a"), named(Folds(), "b")], 40, anchor="b")
    assert result.seat_advantage.interval[0] > 300
    assert [each.value for each in result.ratings.values()] == pytest.approx([0, 0], abs=1e-3)


def test_a_cycle_is_named(whole):
    won = dataclasses.replace(whole.matches[0, 1], score=0.8, interval=(0.7, 0.9))
    lost = dataclasses.replace(won, score=0.2, interval=(0.1, 0.3))
    cyclic = dataclasses.replace(
        whole, agents=("rock", "scissors", "paper"), matches={(0, 1): won, (1, 2): won, (0, 2): lost}
    )
    assert cyclic.cycles == [["rock", "scissors", "paper"]]


def test_partners_get_a_symmetric_table_and_no_ratings():
    result = arena.league(TEAM, [Bets(), Passes()], 20)
    assert result.ratings == {}
    assert [each.agents for each in result.matches.values()] == [("Bets",), ("Bets", "Passes"), ("Passes",)]
    assert result.matrix[0][1] == result.matrix[1][0] == 1.0
    assert "Success of each row with each column" in summarise(result).text()


def test_a_broken_agent_comes_last_and_the_league_goes_on():
    result = arena.league(KUHN, [Raises(), "random", "scripted"], 10)
    assert result.mean_scores["Raises"] == 0
    assert "Raises  error      20  RuntimeError" in summarise(result).text()


def interrupt(monkeypatch, after, **arguments):
    played, play = [], Runner.play

    def limited(runner, first, stop, tick):
        if len(played) == after:
            raise KeyboardInterrupt
        played.append(stop - first)
        return play(runner, first, stop, tick)

    with monkeypatch.context() as patch:
        patch.setattr(Runner, "play", limited)
        try:
            return arena.league(KUHN, AGENTS, 300, **arguments), sum(played)
        except KeyboardInterrupt:
            return None, sum(played)


def test_an_interrupted_league_goes_on_where_it_stopped(whole, tmp_path, monkeypatch):
    _, before = interrupt(monkeypatch, 4, out=tmp_path)
    games = tmp_path / "games.jsonl"
    games.write_bytes(games.read_bytes()[:-20])
    result, after = interrupt(monkeypatch, None, out=tmp_path)
    assert result == whole
    assert (before, after) == (4 * journal.SAVED_CHUNK, 900 - before + 1)
    assert len(list(arena.read_records(games))) == 900
    assert interrupt(monkeypatch, None, out=tmp_path) == (whole, 0)


def test_without_a_folder_it_resumes_from_the_cache_and_leaves_nothing(whole, tmp_path, monkeypatch):
    monkeypatch.setattr(journal.platformdirs, "user_cache_path", lambda name: tmp_path)
    _, before = interrupt(monkeypatch, 2, resume=True)
    assert interrupt(monkeypatch, None, resume=True) == (whole, 900 - before)
    assert list((tmp_path / "unfinished").iterdir()) == []


def test_jobs_give_the_same_league(whole):
    assert arena.league(KUHN, AGENTS, 300, jobs=2) == whole


def test_a_folder_of_other_games_is_left_alone(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    source = tmp_path / "league_bot.py"
    source.write_text("from guests import Bets")
    entrants, out = ["random", "league_bot:Bets"], tmp_path / "out"
    arena.league(KUHN, entrants, 4, out=out)
    saved = (out / "games.jsonl").read_bytes()
    with pytest.raises(InputError, match="other seeds"):
        arena.league(KUHN, entrants, 4, seed=1, out=out)
    with filelock.FileLock(out / ".lock"), pytest.raises(InputError, match="another process"):
        arena.league(KUHN, entrants, 4, out=out)
    with pytest.raises(InputError, match="already holds other files"):
        arena.league(KUHN, entrants, 4, out=tmp_path)
    source.write_text("from guests import Passes as Bets")
    with pytest.raises(InputError, match="other weights or agent code"):
        arena.league(KUHN, entrants, 4, out=out)
    assert (out / "games.jsonl").read_bytes() == saved
    afresh = arena.league(KUHN, entrants, 6, out=out, overwrite=True)
    assert afresh == arena.league(KUHN, entrants, 6)
    assert len(list(arena.read_records(out / "games.jsonl"))) == 6


def test_saved_games_that_are_out_of_place_are_refused(tmp_path):
    arena.league(KUHN, AGENTS, 4, out=tmp_path)
    lines = (tmp_path / "games.jsonl").read_text().splitlines(keepends=True)
    (tmp_path / "games.jsonl").write_text("".join(lines[:2] + lines[3:]))
    with pytest.raises(InputError, match="line 3 is out of place"):
        arena.league(KUHN, AGENTS, 4, out=tmp_path)


def test_a_run_gives_its_checkpoints_by_age_and_its_curve(tmp_path):
    (tmp_path / "checkpoints").mkdir()
    for name in ("1000.safetensors", "200.safetensors", "notes.txt"):
        (tmp_path / "checkpoints" / name).touch()
    (tmp_path / "curve.csv").write_text("decisions,seconds,score\n200,1.0,0.25\n1000,5.0,0.5\n")
    found = checkpoints_of(str(tmp_path))
    assert found == [str(tmp_path / "checkpoints" / f"{age}.safetensors") for age in (200, 1000)]
    [curve] = curves_of([*found, str(tmp_path), "random"])
    assert (curve.decisions, curve.scores) == ([200, 1000], [0.25, 0.5])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"agents": ["random"]}, "takes 2 to 100 agents"),
        ({"agents": ["random", "random"]}, "two agents are called 'random'"),
        ({"agents": ["random", "scripted", "serch"]}, "did you mean 'search'"),
        ({"games": 5}, "must be even"),
        ({"anchor": "rondom"}, "did you mean 'random'"),
    ],
)
def test_bad_input_writes_nothing(arguments, message, tmp_path):
    with pytest.raises(InputError, match=message):
        arena.league(KUHN, **{"agents": AGENTS, **arguments}, out=tmp_path / "out")
    assert not (tmp_path / "out").exists()
