"""`wargym serve` under load, on a loopback port of its own: latency, throughput, matches and memory.

The clients are threads of this process, so they share the machine with the server. It needs Linux's /proc.
"""

from __future__ import annotations

import http.client
import itertools
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from wargym import agents, arena, envs
from wargym.arena.report.tables import Grid
from wargym.base.console import run_command

CLIENTS = 32
VIEWS = 200
ALONE = 300
"""How many requests one client sends by itself, for the latency."""
RESENT_EVERY = 10
STAGE_SECONDS = 300
"""A stage that takes longer is cut short, and its row shows how far it came."""

app = typer.Typer(add_completion=False)


@dataclass(frozen=True)
class Server:
    port: int
    pid: int

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=90)

    def usage(self) -> tuple[float, float]:
        """CPU seconds so far, and resident megabytes, with those of any workers."""
        pids = [self.pid, *Path(f"/proc/{self.pid}/task/{self.pid}/children").read_text("utf-8").split()]
        stats = [Path(f"/proc/{pid}/stat").read_text("utf-8").rpartition(")")[2].split() for pid in pids]
        user, system, pages = (sum(int(fields[place]) for fields in stats) for place in (11, 12, 21))
        return (user + system) / os.sysconf("SC_CLK_TCK"), pages * os.sysconf("SC_PAGE_SIZE") / 2**20


@contextmanager
def serving(games: list[str], agent: str, workers: int) -> Iterator[Server]:
    """A server with the default limits. It offers each game's agent under the game's name."""
    offers = [f"--game={name}" for name in games]
    offers += [f"--agent={name}={agent.replace('GAME', name)}" for name in games]
    with tempfile.TemporaryDirectory() as folder:
        serve = [sys.executable, "-c", "from wargym.cli import main; main()", "serve", "--port=0"]
        command = [*serve, f"--database={folder}/matches.sqlite", f"--workers={workers}", *offers]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                if not (ready := process.stdout and process.stdout.readline()):
                    raise envs.InputError("the server did not start")
                yield Server(int(ready.rpartition(":")[2]), process.pid)
            finally:
                process.terminate()


def send(link: http.client.HTTPConnection, path: str, body: bytes | None, token: str = "") -> bytes | None:
    """The answer's body, or None for any kind of failure."""
    try:
        headers = {"Content-Type": "application/json", "X-Seat-Token": token}
        link.request("POST" if body else "GET", f"/v1/{path}", body, headers)
        response = link.getresponse()
        answer = response.read()
    except (OSError, http.client.HTTPException):
        link.close()
        return None
    return answer if response.status < 300 else None


def move_requests(name: str) -> list[bytes]:
    """Requests for full answers, in views from all through three scripted games of the default scenario."""
    game, views = envs.load(name), []
    script = agents.load("scripted", game)
    for seed in range(3):
        state = game.new(seed)
        while state.seat is not None:
            views.append(state.view(state.seat))
            state.step(script.act(views[-1], len(views)))
    chosen = enumerate(random.Random(0).choices(views, k=VIEWS))
    return [
        json.dumps({"game": name, "view": view.to_dict(), "agent": name, "seed": seed}).encode()
        for seed, view in chosen
    ]


@dataclass(frozen=True)
class Flood:
    """What came of many requests."""

    milliseconds: list[float]
    errors: int
    seconds: float
    server_seconds: float


def flood(server: Server, bodies: list[bytes], count: int, clients: int, deadline: float) -> Flood:
    """`count` requests. Each client sends its next as soon as it has an answer."""
    numbers, results = itertools.count(), []

    def client(_: int) -> None:
        with closing(server.connect()) as link:
            while (number := next(numbers)) < count and (sent := time.perf_counter()) < deadline:
                answer = send(link, "move", bodies[number % len(bodies)])
                results.append((1000 * (time.perf_counter() - sent), answer is None))

    started, used = time.perf_counter(), server.usage()[0]
    with ThreadPoolExecutor(clients) as pool:
        list(pool.map(client, range(clients)))
    times, errors = [each[0] for each in results], sum(each[1] for each in results)
    return Flood(times, errors, time.perf_counter() - started, server.usage()[0] - used)


def speed_row(server: Server, name: str, count: int) -> list[str]:
    bodies, deadline = move_requests(name), time.perf_counter() + STAGE_SECONDS
    alone = flood(server, bodies, min(ALONE, count), 1, deadline)
    crowd = flood(server, bodies, count, CLIENTS, deadline)
    return [
        name,
        f"{statistics.mean(map(len, bodies)) / 1000:.1f}",
        f"{statistics.median(alone.milliseconds):.1f}",
        f"{statistics.quantiles(alone.milliseconds, n=20)[-1]:.1f}",
        f"{len(crowd.milliseconds) / crowd.seconds:,.0f}",
        f"{statistics.median(crowd.milliseconds):.0f}",
        f"{1000 * crowd.server_seconds / len(crowd.milliseconds):.2f}",
        str(alone.errors + crowd.errors),
    ]


def play(server: Server, made: dict[str, Any], seed: int, deadline: float) -> tuple[dict[int, int], Any]:
    """Random actions in one seat, some sent twice. Gives those acknowledged, by move, and the record."""
    [token], path = made["tokens"].values(), f"matches/{made['id']}"
    played: dict[int, int] = {}
    seen: dict[str, Any] = {"done": False, "actions": []}
    luck = random.Random(seed)
    with closing(server.connect()) as link:
        while not seen["done"] and time.perf_counter() < deadline:
            if seen["actions"]:
                move, action = seen["move"], luck.choice(seen["actions"])["id"]
                body = json.dumps({"move": move, "action": action}).encode()
                if len(played) % RESENT_EVERY == 0 and not send(link, f"{path}/actions", body, token):
                    return played, None
                if answer := send(link, f"{path}/actions?wait=30", body, token):
                    played[move] = action
            else:
                answer = send(link, f"{path}?wait=30", None, token)
            if answer is None:
                return played, None
            seen = json.loads(answer)
        return played, json.loads(send(link, f"{path}/record", None, token) or "null")


def matches_row(server: Server, name: str, count: int) -> list[str]:
    """All the matches are open before any is played. Each record is then replayed and compared."""
    seats, started = envs.load(name).seats, time.perf_counter()
    with closing(server.connect()) as link:
        asked = [{"game": name, "seats": {seats[-1]: "human", "*": name}, "seed": n} for n in range(count)]
        answers = [send(link, "matches", json.dumps(each).encode()) for each in asked]
    made = [json.loads(answer) for answer in answers if answer]
    with ThreadPoolExecutor(count) as pool:
        jobs = [pool.submit(play, server, each, n, started + STAGE_SECONDS) for n, each in enumerate(made)]
    seconds = time.perf_counter() - started
    finished = [job.result() for job in jobs if job.result()[1]]
    wrong = 0
    for played, record in finished:
        moments = enumerate(arena.replay(arena.GameRecord(**record), events=False), 1)
        recorded = {(move, each.action) for move, each in moments if each.state.seat == len(seats) - 1}
        wrong += len(recorded ^ set(played.items()))
    sent = sum(len(played) for played, _ in finished)
    moves = sum(len(record["actions"]) for _, record in finished)
    return [
        name,
        *(f"{each:,}" for each in (count, len(finished), sent, moves - sent, wrong, round(seconds))),
    ]


def memory_row(server: Server, name: str, count: int) -> list[str]:
    bodies, deadline = move_requests(name), time.perf_counter() + STAGE_SECONDS
    sizes, floods = [server.usage()[1]], []
    for _ in range(4):
        floods.append(flood(server, bodies, count // 4, CLIENTS, deadline))
        sizes.append(server.usage()[1])
    answered, errors = sum(len(each.milliseconds) for each in floods), sum(each.errors for each in floods)
    return [name, f"{answered:,}", str(errors), *(f"{size:.1f}" for size in sizes)]


SPEED = [
    *("game", "request kB", "1 client: median ms", "1 client: 95% ms"),
    *(f"{CLIENTS} clients: requests/s", f"{CLIENTS} clients: median ms", "server CPU ms a request", "errors"),
]
MATCHES = [
    "game",
    "matches at once",
    "finished",
    "clients' moves",
    "bots' moves",
    "lost or doubled",
    "seconds",
]
MEMORY = ["game", "requests", "errors", "MB before", "MB at 25%", "MB at 50%", "MB at 75%", "MB after"]


@app.command(help=__doc__)
def main(
    game: Annotated[list[str] | None, typer.Option(help="Repeatable. By default, every game.")] = None,
    agent: Annotated[str, typer.Option(help="Any agent. GAME stands for the game's name.")] = "pretrained",
    each: Annotated[int, typer.Option(min=2, max=10**5, help="Requests for each game's speed.")] = 2000,
    matches: Annotated[int, typer.Option(min=1, max=500, help="Matches of the first game.")] = 200,
    requests: Annotated[int, typer.Option(min=4, max=10**6, help="Requests for the memory.")] = 100_000,
    workers: Annotated[int, typer.Option(min=1, max=16, help="The server's processes.")] = 1,
) -> None:
    games = game or envs.names()
    with serving(games, agent, workers) as server:
        print(Grid("", SPEED, [speed_row(server, name, each) for name in games]).markdown(), "", sep="\n")
        print(
            Grid("", MATCHES, [matches_row(server, games[0], matches)]).markdown(), "", sep="\n", flush=True
        )
        print(Grid("", MEMORY, [memory_row(server, games[0], requests)]).markdown())


if __name__ == "__main__":
    run_command(app)
