"""`http://` agents, against our server and against mocks that misbehave."""

import contextlib
import json
import os
import socket
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hosting import BET, KUHN, short
from support import GAMES, game_of

from wargym import agents, arena, envs

GAME = envs.load(KUHN)


@pytest.mark.parametrize(("name", "agent"), [*((name, "scripted") for name in GAMES), (KUHN, "search:30")])
def test_a_match_over_http_is_the_same_as_in_process(live, tmp_path, name, agent):
    played = []
    for number, contestant in enumerate([agent, f"{live.url}?agent={agent}"]):
        path = tmp_path / f"{number}.jsonl"
        games = 30 if name == KUHN else 2
        result = arena.match(game_of(short(name)), [contestant, "random"], games, seed=4, record=path)
        played.append((result.score, [(each.actions, each.result) for each in arena.read_records(path)]))
    assert played[0] == played[1]


@contextlib.contextmanager
def mock(*answers, drip=0.0):
    """A bot that gives these (status, body) answers in turn, and then the last for ever."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            status, answer = answers[min(len(requests), len(answers) - 1)]
            requests.append((self.path, self.headers, body))
            with contextlib.suppress(OSError):
                self.send_response(status)
                self.end_headers()
                for piece in [bytes([byte]) for byte in answer] if drip else [answer]:
                    self.wfile.write(piece)
                    time.sleep(drip)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", requests
        finally:
            server.shutdown()


def ask(url):
    return agents.load(url, GAME).act(GAME.new(0).view(0), seed=11)


@pytest.mark.parametrize("path", ["", "/", "/v1", "/v1/move"])
def test_a_bot_is_sent_the_view_the_legal_actions_and_the_key(monkeypatch, path):
    monkeypatch.setenv("WARGYM_REMOTE_KEY", "sesame\r\n")
    with mock((200, b'{"action": 1}')) as (url, requests):
        assert ask(f"{url}{path}?agent=pretrained+search") == BET
    [(asked, headers, body)] = requests
    assert (asked, headers["X-API-Key"]) == ("/v1/move", "sesame")
    assert (body["game"], body["agent"], body["seed"]) == (KUHN, "pretrained+search", 11)
    assert body["view"] == GAME.new(0).view(0).to_dict()
    assert [action["text"] for action in body["actions"]] == ["check", "bet"]


def test_a_key_that_cannot_be_sent_is_refused_without_being_shown(monkeypatch):
    monkeypatch.setenv("WARGYM_REMOTE_KEY", "open\nsesame")
    with pytest.raises(envs.InputError, match=r"^WARGYM_REMOTE_KEY: a key is one line of ASCII characters$"):
        agents.load("http://bot.invalid", GAME)


def test_a_busy_bot_is_asked_again():
    with mock((503, b"{}"), (200, b'{"action": 1}')) as (url, _):
        assert ask(url) == BET


@pytest.mark.parametrize(
    ("status", "answer", "message"),
    [
        (200, b'{"action": 5}', r"chose action 5, but the legal actions are \[0, 1\]"),
        (200, b'{"action": true}', "not an object with a whole number"),
        (200, b"[]", "not an object with a whole number"),
        (500, b"<html>oops", "status 500 and '<html>oops', which is not JSON"),
        (422, b'{"detail": "no such game"}', "status 422: 'no such game'"),
        (401, b"{}", "set WARGYM_REMOTE_KEY"),
        (200, b" " * 2**21, "more than the limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_answer_is_named(status, answer, message):
    with mock((status, answer)) as (url, _), pytest.raises(envs.InputError, match=message) as caught:
        ask(url)
    assert url in str(caught.value)


def test_the_timeout_covers_a_silent_bot_and_a_slow_answer():
    with socket.create_server(("127.0.0.1", 0)) as silent, mock((200, b" " * 200), drip=0.02) as (slow, _):
        for url in (f"http://127.0.0.1:{silent.getsockname()[1]}", slow):
            with pytest.raises(envs.InputError, match=r"did not answer within 0\.2 s"):
                ask(f"{url}?timeout=0.2")


def test_a_bot_that_is_not_listening_is_named():
    with socket.socket() as deaf, pytest.raises(envs.InputError, match="cannot be reached"):
        deaf.bind(("127.0.0.1", 0))
        ask(f"http://127.0.0.1:{deaf.getsockname()[1]}")


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("http://", "not an address"),
        ("http://bot.invalid:port", "not an address"),
        ("http://bot.invalid?agnet=hard", "did you mean 'agent'"),
        ("http://bot.invalid?timeout=soon", "timeout: expected seconds"),
        ("http://me:secret@bot.invalid", "give its key in"),
    ],
)
def test_a_bad_address_is_refused_on_loading(url, message):
    with pytest.raises(envs.InputError, match=message):
        agents.load(url, GAME)


@pytest.fixture
def variables(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setitem(sys.modules, "socksio", None)
    return monkeypatch.setenv


@pytest.mark.parametrize(
    ("proxy", "message"),
    [
        (
            "socks5://me:secret@proxy.invalid",
            r"^ALL_PROXY names a SOCKS proxy: install httpx\[socks\], or add",
        ),
        ("socks4://me:secret@proxy.invalid", "^ALL_PROXY is not the address of"),
        ("http://me:secret@proxy.invalid:port", "^ALL_PROXY is not the address of"),
    ],
)
def test_a_proxy_that_cannot_be_used_is_named_if_it_would_be(variables, proxy, message):
    variables("ALL_PROXY", proxy)
    with pytest.raises(envs.InputError, match=message) as caught:
        agents.load("http://bot.invalid", GAME)
    assert "secret" not in str(caught.value)
    with mock((200, b'{"action": 1}')) as (url, requests):
        variables("HTTP_PROXY", url)
        assert ask("http://bot.invalid") == BET
    assert requests[0][0] == "http://bot.invalid/v1/move"
    variables("HTTP_PROXY", proxy)
    variables("NO_PROXY", "bot.invalid")
    agents.load("http://bot.invalid", GAME)


def test_a_proxy_that_is_down_and_missing_certificates_are_named(variables, tmp_path):
    with socket.socket() as deaf, pytest.raises(envs.InputError, match="through the proxy in HTTP_PROXY"):
        deaf.bind(("127.0.0.1", 0))
        variables("HTTP_PROXY", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        ask("http://bot.invalid")
    variables("SSL_CERT_FILE", str(tmp_path / "missing.pem"))
    with pytest.raises(envs.InputError, match="SSL_CERT_FILE"):
        agents.load("https://bot.invalid", GAME)
