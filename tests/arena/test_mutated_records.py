"""A record with one thing changed is refused with a clear error, or can be used in every way."""

import json
import random

import pytest
from guests import KUHN, Bets, Raises
from support import ROOT

from wargym import arena, envs
from wargym.arena.records import selection
from wargym.arena.report.replays import heading, replay_text, verdict
from wargym.arena.report.summaries import summarise
from wargym.envs import InputError

ODD_VALUES = [None, True, -1, 0, 1, 2, 9, 2**63, 10**400, 0.5, 1e308, float("nan"), "", "7", "\ud800", "a\0b"]
ODD_VALUES += [[], [[]], {}, {"name": 1}, "trench", "second_0", "search:0", "pretrained", "../a.toml"]


def slots(node):
    for key, value in node.items() if isinstance(node, dict) else list(enumerate(node))[:6]:
        yield node, key
        if isinstance(value, dict | list):
            yield from slots(value)


def mutated(line, luck):
    """The bytes of a line with a value changed, a value removed, or a byte replaced."""
    if (kind := luck.random()) < 0.2:
        raw, place = line.encode(), luck.randrange(len(line))
        return raw[:place] + bytes([luck.choice(b'019-"{}[],\n\0\xff')]) + raw[place + 1 :]
    document = json.loads(line)
    node, key = luck.choice(list(slots(document)))
    if kind < 0.35:
        del node[key]
    else:
        node[key] = luck.choice(ODD_VALUES)
    return json.dumps(document).encode()


def use(path):
    for _, _, record in selection.numbered_records(path):
        assert heading(record) and verdict(record)
        selection.losing_seat(record, "random")
    assert "Result: " in replay_text(selection.choose_record(path))
    arena.load_arrays(path)


def count_refusals(line, rounds, attempt):
    luck, refused = random.Random(0), 0
    for _ in range(rounds):
        content = mutated(line, luck)
        try:
            attempt(content)
        except InputError:
            refused += 1
        except Exception as error:
            error.add_note(repr(content))
            raise
    return refused


@pytest.mark.parametrize("case", ["finished", "forfeited", "own scenario"])
def test_a_changed_record_is_refused_or_replays(case, tmp_path, request):
    path, rounds = tmp_path / "games.jsonl", request.config.getoption("--fuzz")
    game = envs.load("trench", ROOT / "examples" / "outpost.toml") if case == "own scenario" else KUHN
    arena.match(game, ["random", Raises() if case == "forfeited" else "scripted"], 1, record=path)

    def attempt(content):
        path.write_bytes(content)
        use(path)

    assert 0 < count_refusals(path.read_text().strip(), rounds, attempt) < rounds


def test_a_changed_saved_game_is_refused_or_the_league_goes_on(tmp_path, request, monkeypatch):
    monkeypatch.setattr(arena.leagues, "_rated", lambda *_: ({}, None))
    path, rounds = tmp_path / "games.jsonl", request.config.getoption("--fuzz")
    arena.league(KUHN, [Bets(), Raises()], 2, out=tmp_path, timeout=0)

    def attempt(content):
        path.write_bytes(content + b"\n")
        result = arena.league(KUHN, [Bets(), Raises()], 2, out=tmp_path, timeout=0)
        assert summarise(result).text() and json.dumps(result.to_dict(), allow_nan=False)

    assert 0 < count_refusals(path.read_text().splitlines()[0], rounds, attempt) < rounds
