"""A refusal has changed nothing, a success has, and a failure is laid at the right door."""

import asyncio
import contextlib
import shutil
import sqlite3
import sys
import threading

import pytest
from fastapi.testclient import TestClient
from hosting import BET, FIRST, KUHN, PASS, SECOND, Player, hosted, kuhn_view, ok, refused, start
from nets import random_network

from wargym import envs
from wargym.agents import Analysis
from wargym.server import answers
from wargym.server.errors import Refusal
from wargym.server.hosting import database
from wargym.server.hosting.store import Store
from wargym.server.hosting.waiting import LongPolls
from wargym.server.pools import Pool, before_commit
from wargym.server.settings import Limits

PEOPLE = {"*": "human"}
FULL = "CREATE TRIGGER full BEFORE {} BEGIN SELECT raise(ABORT, 'disk is full'); END"


@pytest.fixture
def db(tmp_path):
    Store(tmp_path / "matches.sqlite", Limits())
    with contextlib.closing(sqlite3.connect(tmp_path / "matches.sqlite", isolation_level=None)) as db:
        yield db


@pytest.mark.parametrize("write", ["UPDATE ON matches", "INSERT ON moves", "UPDATE ON seats"])
@pytest.mark.parametrize("wait", [0, 0.01])
def test_an_action_whose_write_fails_is_not_played(tmp_path, db, write, wait):
    me = start(hosted(tmp_path), PEOPLE)[FIRST]
    db.execute(FULL.format(write))
    assert "nothing has changed" in refused(me.act(1, BET, wait=wait), 503)
    db.execute("DROP TRIGGER full")
    assert [each["kind"] for each in ok(me.act(1, PASS))["events"]] == ["dealt", "played"]


@pytest.mark.parametrize("failure", [Refusal(503, "busy"), Refusal(404, "gone"), asyncio.CancelledError()])
def test_an_action_whose_wait_fails_is_acknowledged(tmp_path, monkeypatch, failure):
    async def fail(*arguments):
        raise failure

    me = start(hosted(tmp_path), PEOPLE)[FIRST]
    monkeypatch.setattr(LongPolls, "wait", fail)
    assert ok(me.act(1, BET, wait=60)) == me.look(since=0)


REQUESTS = {
    "create": lambda me, code: me.client.post("/v1/matches", json={"game": KUHN, "seats": PEOPLE}),
    "join": lambda me, code: me.request("POST", "/join", {"invitation": code}),
    "look": lambda me, code: me.request("GET"),
    "act": lambda me, code: me.act(1, BET),
    "pace": lambda me, code: me.request("PUT", "/pace", {"pace": 5}),
    "remove": lambda me, code: me.request("DELETE"),
}


@pytest.mark.parametrize("route", REQUESTS)
def test_a_request_that_ran_out_of_time_never_takes_effect(tmp_path, db, route):
    client = hosted(tmp_path)
    made = ok(client.post("/v1/matches", json={"game": KUHN, "seats": {FIRST: "human", SECOND: "friend"}}))
    me = Player(hosted(tmp_path, limits={"answer_seconds": 0.3}), made["id"], made["tokens"][FIRST])
    before = list(db.iterdump())
    db.execute("BEGIN IMMEDIATE")
    assert "within the limit" in refused(REQUESTS[route](me, made["invitations"][SECOND]), 503)
    db.execute("ROLLBACK")
    # This waits behind the request that was given up.
    while me.client.get("/health").status_code != 200:
        pass
    assert list(db.iterdump()) == before


@pytest.mark.parametrize("stopping", [False, True])
def test_work_that_has_committed_is_waited_for(stopping):
    committed, finish = threading.Event(), threading.Event()

    def work():
        before_commit()
        committed.set()
        return finish.wait(60)

    async def ask():
        task = asyncio.create_task(Pool("requests", 1, 1, 60 if stopping else 0.2).run(work))
        await asyncio.to_thread(committed.wait, 60)
        if stopping:
            task.cancel()
        await asyncio.sleep(0.3)
        finish.set()
        return await task

    assert asyncio.run(ask()) is True


def test_a_match_that_has_changed_meanwhile_is_not_misreported(tmp_path):
    client, store = hosted(tmp_path), Store(tmp_path / "matches.sqlite", Limits())
    made = ok(client.post("/v1/matches", json={"game": KUHN, "seats": {FIRST: "human", SECOND: "friend"}}))
    me = Player(client, made["id"], made["tokens"][FIRST])
    ok(me.act(1, BET))
    store.stall(made["id"], 1, 10)
    assert not me.look()["stalled"]
    store.join(made["id"], made["invitations"][SECOND], "token")
    assert not store.remove(made["id"], friends=1)
    with pytest.raises(Refusal, match="no such match"):
        store.set_pace("gone", 1)


def damage(db, path):
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    with path.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * (path.stat().st_size - 4096))


def test_a_damaged_file_is_refused_at_the_start(tmp_path, db):
    damage(db, tmp_path / "matches.sqlite")
    with pytest.raises(envs.InputError, match="restore it, or move it away"):
        hosted(tmp_path)


def test_damage_while_serving_is_not_healthy_or_passing_and_is_logged_once(tmp_path, db, caplog):
    client = hosted(tmp_path)
    damage(db, tmp_path / "matches.sqlite")
    with client:
        for _ in range(3):
            assert "damaged" in refused(client.post("/v1/matches", json={"game": KUHN, "seats": PEOPLE}), 500)
        assert "damaged" in refused(client.get("/health"), 503)
    assert len(caplog.records) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be replaced there")
def test_no_move_is_acknowledged_into_a_file_that_is_gone(tmp_path):
    me = start(hosted(tmp_path), PEOPLE)[FIRST]
    shutil.copy(tmp_path / "matches.sqlite", tmp_path / "backup").replace(tmp_path / "matches.sqlite")
    assert "gone" in refused(me.act(1, BET), 500)
    refused(me.client.get("/health"), 503)


def test_health_fails_for_as_long_as_writes_do(tmp_path, db, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    me = start(hosted(tmp_path), PEOPLE)[FIRST]
    db.execute("BEGIN IMMEDIATE")
    refused(me.act(1, BET), 503)
    refused(me.client.get("/health"), 503)
    db.execute("ROLLBACK")
    assert ok(me.client.get("/health")) == {"status": "ready"}


def test_an_old_sqlite_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(envs.InputError, match=r"needs SQLite 3\.35 or later"):
        hosted(tmp_path)


def test_a_damaged_match_is_not_blamed_on_the_rules_or_given_a_wrong_record(tmp_path, db):
    first, second = start(hosted(tmp_path), PEOPLE).values()
    ok(first.act(1, BET)), ok(second.act(2, BET))
    db.execute("UPDATE moves SET action = 0 WHERE number = 2")
    assert "would replay" in refused(first.request("GET", "/record"), 409)
    db.execute("UPDATE matches SET state = replace(state, 'cards', 'crads')")
    assert "no longer opens" in refused(first.request("GET"), 500)


def test_a_fault_of_the_servers_own_is_a_500_in_json(client, monkeypatch):
    monkeypatch.setattr(answers, "new", lambda *_: 1 / 0)
    response = TestClient(client.app, raise_server_exceptions=False).post("/v1/new", json={"game": KUHN})
    assert refused(response, 500) == "the server failed; its log says why"


class Exits:
    def act(self, view, seed):
        sys.exit(0)


class Cancelled:
    def act(self, view, seed):
        raise asyncio.CancelledError


class Bets:
    analysis = None

    def act(self, view, seed):
        return BET

    def analyse(self, view):
        return self.analysis


MOVE = {"game": KUHN, "view": kuhn_view()}


@pytest.mark.parametrize("agent", ["Exits", "Cancelled"])
def test_an_agent_that_escapes_stalls_its_own_turn_and_nothing_else(tmp_path, agent):
    with hosted(tmp_path, agents=(f"bad={__name__}:{agent}", f"good={__name__}:Bets")) as client:
        assert refused(client.post("/v1/move", json=MOVE), 503).startswith("agent: it failed")
        watcher = start(client, {FIRST: "good", SECOND: "bad"})[FIRST]
        while not (seen := watcher.look(wait=0.05))["stalled"]:
            pass
        assert seen["to_act"] == SECOND
        assert start(client, {FIRST: "good", SECOND: "human"})[SECOND].look(wait=60)["move"] == 2


@pytest.mark.parametrize(
    "analysis", [Analysis([7], [1], 0), Analysis([0, 1], [1], 0), Analysis([0], [float("nan")], 0), "good"]
)
def test_an_agents_bad_analysis_is_not_blamed_on_the_client(tmp_path, monkeypatch, analysis):
    monkeypatch.setattr(Bets, "analysis", analysis)
    client = hosted(tmp_path, agents=(f"mine={__name__}:Bets",))
    assert refused(client.post("/v1/move", json=MOVE), 503).startswith("agent: it failed")


def unshaped_only(game):
    assert not game.options.shaping, "/a/private/path"
    return Bets()


def test_an_agent_that_cannot_be_loaded_is_told_from_one_that_does_not_fit(tmp_path):
    path = random_network(envs.load(KUHN), tmp_path)
    client = hosted(tmp_path, agents=(f"gone={path}", f"fussy={__name__}:unshaped_only"))
    path.unlink()
    move = {"game": KUHN, "view": kuhn_view(options={"shaping": 1})}
    gone, fussy = (client.post("/v1/move", json={**move, "agent": name}) for name in ("gone", "fussy"))
    assert refused(gone, 503) == "agent: it cannot be loaded; the server's log says why"
    assert refused(fussy, 422) == "agent: it cannot play this scenario with these options"
