"""`wargym serve` as a process: crashes, several workers, and its command line."""

import contextlib
import signal
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from hosting import BET, FIRST, KUHN, PASS, SECOND, WARGYM, environment, hosted, kuhn_view, ok, serving, start
from nets import random_network
from support import run_python

from wargym.envs import InputError, load
from wargym.server.commands import serve

HANGING = """
import pathlib, time
class Agent:
    def act(self, view, seed):
        pathlib.Path("thinking").touch()
        time.sleep(600)
"""


def test_a_move_survives_kill_9_and_a_restart_finishes_the_bots_turn(tmp_path):
    (tmp_path / "hanging.py").write_text(HANGING)
    with serving(tmp_path, "--game", KUHN, "--agent", "bot=hanging:Agent") as server:
        me = start(server.client, {FIRST: "human", SECOND: "bot"})[FIRST]
        assert ok(me.act(1, BET))["to_act"] == SECOND
        while not (tmp_path / "thinking").exists():
            time.sleep(0.01)
        server.kill()
    with hosted(tmp_path, agents=("bot=scripted",)) as me.client:
        assert me.look(wait=60)["done"]
        assert ok(me.request("GET", "/record"))["actions"][0] == BET


def test_two_servers_on_one_file_accept_one_side_of_each_race(tmp_path):
    with hosted(tmp_path) as one, hosted(tmp_path) as other, ThreadPoolExecutor(4) as pool:
        for _ in range(20):
            me = start(one, {FIRST: "human", SECOND: "scripted"})[FIRST]

            def send(client, action, me=me):
                return client.post(
                    f"{me.path}/actions", headers=me.headers, json={"move": 1, "action": action}
                )

            answers = pool.map(send, [one, other, other, one], [PASS, BET, PASS, BET])
            statuses = [answer.status_code for answer in answers]
            assert statuses in ([200, 409, 200, 409], [409, 200, 409, 200])
            played = [each for each in me.look(since=1, wait=60)["events"] if each["kind"] == "played"]
            assert [each["by"] for each in played] == [FIRST, SECOND]
            assert played[0]["text"] == ("first_0 checks" if statuses[0] == 200 else "first_0 bets")


def test_workers_share_matches_and_stop_cleanly_even_as_a_background_job(tmp_path):
    deaf = ["sh", "-c", 'trap "" INT; exec "$@"', "sh", *WARGYM]
    with serving(tmp_path, "--game", KUHN, "--agent", "scripted", "--workers", "2", wargym=deaf) as server:
        fresh = httpx.Limits(max_keepalive_connections=0)
        with httpx.Client(base_url=server.url, limits=fresh, timeout=120, trust_env=False) as client:
            for _ in range(5):
                me = start(client, {FIRST: "human", SECOND: "scripted"})[FIRST]
                assert ok(me.act(1, BET, wait=60))["done"]
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0


DYING = """
import os
print("loading")
class Agent:
    def act(self, view, seed):
        os._exit(3)
"""


def test_workers_are_replaced_and_do_not_outlive_their_parent(tmp_path):
    (tmp_path / "dying.py").write_text(DYING)
    with serving(tmp_path, "--game", KUHN, "--agent", "bot=dying:Agent", "--workers", "2") as server:
        for _ in range(2):
            with pytest.raises(httpx.TransportError):
                server.client.post("/v1/move", json={"game": KUHN, "view": kuhn_view()})
        ok(server.client.get("/health"))
        server.process.kill()
        server.process.wait()
        for _ in range(600):
            with (
                contextlib.suppress(OSError),
                socket.create_server(("127.0.0.1", httpx.URL(server.url).port)),
            ):
                break
            time.sleep(0.1)
        else:
            pytest.fail("the port is still taken")


def test_a_server_whose_workers_cannot_start_never_says_ready(tmp_path):
    only_here = f"import kuhn_poker; {WARGYM[-1]}"
    flags = ["--port", "0", "--game", KUHN, "--agent", "random", "--workers", "2", "--database", "m.db"]
    result = run_python("-c", only_here, "serve", *flags, cwd=tmp_path)
    assert (result.returncode, result.stdout) == (2, "")
    assert "a worker could not start: unknown game 'kuhn_poker'" in result.stderr


def test_a_local_server_answers_only_to_local_names(live):
    assert live.client.get("/health", headers={"Host": "localhost:1"}).status_code == 200
    assert live.client.get("/health", headers={"Host": "example.invalid"}).status_code == 403


def test_a_port_in_use_is_one_message_and_exit_code_2(live, tmp_path):
    command = [*WARGYM, "serve", "--port", live.url.rpartition(":")[2]]
    result = subprocess.run(command, capture_output=True, text=True, env=environment(tmp_path), timeout=120)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert "already in use" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"game": ["kuhn"]}, "did you mean 'kuhn_poker'"),
        ({"game": [f"{KUHN}:clasic"]}, "did you mean 'classic'"),
        ({"agent": ["runs/a"]}, "give it a public name"),
        ({"agent": ["mine=runs/none"]}, "agent mine: there is no run folder"),
        ({"agent": ["human=random"]}, "cannot be called 'human'"),
        ({"origin": ["*"]}, "name one site"),
        ({"api_key": ""}, "--api-key"),
        ({"limit": ["matchs=3"]}, "did you mean 'matches'"),
    ],
)
def test_the_operators_mistakes_are_named(tmp_path, arguments, message):
    with pytest.raises(InputError, match=message):
        serve(**{"port": 0, "database": tmp_path / "matches.sqlite", "game": [KUHN], **arguments})


def test_a_ready_server_has_nothing_left_to_compile_and_has_not_imported_torch(tmp_path, games):
    listed = ("easy", "medium", "hard", "random", "search:8", f"mine={random_network(load(KUHN), tmp_path)}")
    script = f"""
import pathlib, sys
from hosting import hosted, kuhn_view, ok, start
from wargym.envs.core.compiler.entries import load_entry
client = hosted(pathlib.Path({str(tmp_path)!r}), games={games}, agents={listed})
loaded = load_entry.cache_info().currsize
for game in ok(client.get("/v1/games"))["games"]:
    name = game["name"]
    dealt = ok(client.post("/v1/new", json=dict(game=name, seed=3, picture=True)))
    action = dealt["actions"][0]["id"]
    ok(client.post("/v1/step", json=dict(game=name, position=dealt["position"], action=action)))
    for agent in game["agents"]:
        ok(client.post("/v1/move", json=dict(game=name, view=dealt["view"], agent=agent)))
print(load_entry.cache_info().currsize - loaded, "torch" in sys.modules)
"""
    result = run_python("-c", script)
    assert result.stdout.split() == ["0", "False"], result.stderr
