"""Keys, origins, limits, and what a client may name."""

import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hosting import BET, FIRST, KUHN, SECOND, hosted, kuhn_view, ok, refused, serving, start
from hypothesis import given
from hypothesis import strategies as st
from nets import random_network

from wargym import envs
from wargym.server.routes.guard import nesting

MOVE = {"game": KUHN, "view": kuhn_view()}
JSON = {"Content-Type": "application/json"}


def test_the_key_guards_the_api_but_not_the_page(tmp_path):
    client = hosted(tmp_path, api_key="sesame")
    for headers in ({}, {"X-API-Key": "sesam"}, {"X-API-Key": "sésame".encode()}):
        refused(client.post("/v1/move", json=MOVE, headers=headers), 401)
        refused(client.get("/v1/games", headers=headers), 401)
    ok(client.get("/v1/games", headers={"X-API-Key": "sesame"}))
    ok(client.get("/v1/games", headers={"Authorization": "Bearer sesame"}))
    assert "default-src 'self'" in client.get("/").headers["Content-Security-Policy"]


def test_only_named_origins_may_call_from_a_browser(client, tmp_path):
    def allowed(client, origin):
        headers = {"Origin": origin, "Access-Control-Request-Method": "POST"}
        asked = client.options("/v1/move", headers={**headers, "Access-Control-Request-Headers": "x-api-key"})
        return asked.headers.get("Access-Control-Allow-Origin") == origin

    named = hosted(tmp_path, origins=("https://club.example",), api_key="sesame")
    assert allowed(named, "https://club.example")
    assert not allowed(named, "https://other.example")
    assert not allowed(client, "https://club.example")


def test_a_client_cannot_name_a_path_a_module_or_an_address(client, tmp_path):
    scenario = tmp_path / "own.toml"
    scenario.write_text("ante = 1\nbet = 1\n")
    with socket.create_server(("127.0.0.1", 0)) as mock:
        address = f"http://127.0.0.1:{mock.getsockname()[1]}?timeout=1"
        for agent in (str(tmp_path), f"{tmp_path}+search", f"{__name__}:Thinker", address):
            assert "unknown agent" in refused(client.post("/v1/move", json={**MOVE, "agent": agent}), 422)
    for given_scenario in (str(scenario), {"ante": 1, "bet": 1}):
        response = client.post("/v1/move", json={**MOVE, "view": kuhn_view(scenario=given_scenario)})
        assert refused(response, 422).startswith("view: scenario: ")
    refused(client.get("/web/__init__.py"), 404)


def test_an_agent_that_is_not_listed_cannot_be_had(tmp_path):
    client = hosted(tmp_path, agents=("random", "search=search:10"))
    for agent in ("scripted", "hard", "search:20"):
        assert "unknown agent" in refused(client.post("/v1/move", json={**MOVE, "agent": agent}), 422)


@pytest.mark.parametrize("budget", ["5001", "0", "10s", "", "9" * 200, "²"])
def test_a_search_has_a_budget(client, budget):
    response = client.post("/v1/move", json={**MOVE, "agent": f"search:{budget}"})
    assert "from 1 to 5000 simulations" in refused(response, 422)


@pytest.mark.parametrize(
    ("content", "status", "message"),
    [
        (b" " * (512 * 1024 + 1), 413, "body: larger than the limit"),
        ([b" " * 300_000] * 2, 413, "body: larger than the limit"),
        (b"[" * 100_000, 422, "body: nested deeper"),
        (b'{"game": ', 422, "body: not valid JSON"),
        (b"", 422, "body: this is required"),
        (b'{"game": "\\ud800", "view": {}}', 422, "game: "),
        (b'{"game": "kuhn_poker", "view": {}, "\\ud800": 1}', 422, "body: "),
        (b'{"game": "kuhn_poker", "view": {"to_act": NaN, "position": {}}}', 422, "view: "),
        (b'{"game": "kuhn_poker", "view": {"options": {"\\ud800": NaN}}}', 422, "view: options: "),
        (b'{"seed": ' + b"9" * 5000 + b"}", 400, ""),
        (b"\xff\xff\xff", 422, "body: not valid JSON: it is not UTF-8"),
        (('["\\"", ' + "[" * 900).encode("utf-16"), 422, "body: nested deeper"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_body_is_refused(client, content, status, message):
    assert refused(client.post("/v1/move", content=content, headers=JSON), status).startswith(message)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_body_may_be_a_file_that_windows_saved(client, encoding):
    saved = json.dumps(MOVE, indent=2).replace("\n", "\r\n").encode(encoding)
    assert ok(client.post("/v1/move", content=saved, headers=JSON)) == ok(client.post("/v1/move", json=MOVE))


def test_a_body_must_say_that_it_is_json(client):
    assert "Content-Type" in refused(client.post("/v1/move", content=json.dumps(MOVE)), 415)


def depth(value):
    inner = value.values() if isinstance(value, dict) else value
    return 1 + max(map(depth, inner), default=0) if isinstance(value, dict | list) else 0


TRICKY = st.text('[]{}"\\a', max_size=5)


@given(st.recursive(TRICKY, lambda inner: st.lists(inner) | st.dictionaries(TRICKY, inner), max_leaves=8))
def test_nesting_ignores_brackets_in_strings(value):
    assert nesting(json.dumps(value).encode()) == depth(value)


def test_a_body_that_never_arrives_does_not_keep_its_place(tmp_path):
    limits = ["--limit", "body_seconds=0.2", "--limit", "requests=1"]
    with serving(tmp_path, "--game", KUHN, "--agent", "random", *limits) as server:
        with socket.create_connection(("127.0.0.1", int(server.url.rpartition(":")[2]))) as slow:
            slow.sendall(b"POST /v1/move HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
            assert slow.recv(12) == b"HTTP/1.1 408"
        ok(server.client.post("/v1/move", json=MOVE))


class Thinker:
    """Thinks until it is told to stop."""

    started, stop = threading.Event(), threading.Event()

    def act(self, view, seed):
        self.started.set()
        self.stop.wait(60)
        return BET


@pytest.fixture
def thinking():
    Thinker.started.clear()
    Thinker.stop.clear()
    with ThreadPoolExecutor() as pool:

        def begin(client):
            job = pool.submit(client.post, "/v1/move", json={**MOVE, "agent": "thinker"})
            assert Thinker.started.wait(60)
            return job

        yield begin
        Thinker.stop.set()


AGENTS = ("scripted", f"thinker={__name__}:Thinker")


def test_a_long_search_holds_up_neither_requests_nor_other_matches(tmp_path, thinking):
    with hosted(tmp_path, agents=AGENTS, limits={"searches": 1, "search_threads": 1}) as client:
        long = thinking(client)
        stuck = start(client, {FIRST: "thinker", SECOND: "human"})[SECOND]
        ok(client.post("/v1/move", json={**MOVE, "agent": "scripted"}))
        assert ok(start(client, {FIRST: "human", SECOND: "scripted"})[FIRST].act(1, BET, wait=60))["done"]
        second = client.post("/v1/move", json={**MOVE, "agent": "thinker"})
        assert "limit of 1 searches" in refused(second, 503)
        assert second.headers["Retry-After"] == "1"
        assert not long.done()
        assert stuck.look()["move"] == 1
        Thinker.stop.set()
        assert ok(long.result())["action"] == BET


def test_the_operators_network_is_not_queued_behind_searches(tmp_path, thinking):
    listed = (*AGENTS, f"mine={random_network(envs.load(KUHN), tmp_path)}")
    with hosted(tmp_path, agents=listed, limits={"searches": 1}) as client:
        long = thinking(client)
        answer = ok(client.post("/v1/move", json={**MOVE, "agent": "mine"}))
        assert sum(each["probability"] for each in answer["alternatives"]) == pytest.approx(1)
        assert -2 <= answer["value"] <= 2
        Thinker.stop.set()
        # A test client that is closed with a request in flight can wait for ever.
        ok(long.result())


def test_requests_in_flight_are_limited(tmp_path, thinking):
    with hosted(tmp_path, agents=AGENTS, limits={"requests": 1}) as client:
        long = thinking(client)
        assert "in flight" in refused(client.get("/v1/games"), 503)
        Thinker.stop.set()
        ok(long.result())
        ok(client.get("/v1/games"))


def test_answers_have_a_time_limit(tmp_path, thinking):
    with hosted(tmp_path, agents=AGENTS, limits={"answer_seconds": 0.5}) as client:
        assert "within the limit of 0.5 s" in refused(thinking(client).result(), 503)


def test_one_waiter_too_many_is_refused_before_its_action_is_played(tmp_path):
    client = hosted(tmp_path, limits={"waiting": 0})
    me = start(client, {"*": "human"})[FIRST]
    assert refused(me.act(1, BET, wait=1), 503).startswith("wait: ")
    assert me.look()["move"] == 1
