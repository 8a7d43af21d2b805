"""An exported package's size, its time to a first move in Chromium, and its search's speed in Node."""

from __future__ import annotations

import functools
import http.server
import io
import json
import shutil
import statistics
import subprocess
import tempfile
import threading
import time
import zipfile
from pathlib import Path
from typing import Any

from decision_time import views_of
from playwright.sync_api import sync_playwright

from wargym import agents, envs
from wargym.arena.report.tables import Grid
from wargym.export.packages import export_js

SEARCHES = ("search:400", "pretrained+search:400")
POSITIONS, LOADS = 25, 5
FIRST_MOVE = """async () => {
  const started = performance.now();
  const game = await (await import("/index.mjs")).load();
  const state = game.new(7);
  await game.agent("pretrained").act(state.view(state.seat));
  return performance.now() - started;
}"""
SEARCH = """
const [name, documents] = JSON.parse((await import("node:fs")).readFileSync(0, "utf8"));
const game = await (await import("./index.mjs")).load();
const views = documents.map((each) => game.viewFromJSON(each));
for (const pass of ["to warm up", "timed"]) {
  const started = performance.now();
  for (const [seed, view] of views.entries()) await game.agent(name).act(view, { seed });
  if (pass === "timed") console.log((performance.now() - started) / 1000);
}"""


class Files(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments: Any) -> None:
        pass


def zipped_kilobytes(files: list[Path]) -> str:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=9) as archive:
        for each in files:
            archive.write(each, each.name)
    return f"{len(buffer.getvalue()) / 1000:,.0f}"


def first_move_milliseconds(folder: Path) -> float:
    handler, times = functools.partial(Files, directory=str(folder)), []
    with (
        http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server,
        sync_playwright() as playwright,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for _ in range(LOADS):
            with playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser:
                (page := browser.new_page()).goto(f"http://127.0.0.1:{server.server_port}/")
                times.append(page.evaluate(FIRST_MOVE))
        server.shutdown()
    return float(statistics.median(times))


def share_of_native_speed(game: envs.Game, name: str, folder: Path) -> float:
    views, agent = views_of(game), agents.load(name, game)
    views = views[:: max(1, len(views) // POSITIONS)]
    agent.act(views[0])
    started = time.perf_counter()
    for seed, view in enumerate(views):
        agent.act(view, seed)
    native, given = time.perf_counter() - started, json.dumps([name, [view.to_dict() for view in views]])
    command = ["node", "--input-type=module", "--eval", SEARCH]
    return native / float(subprocess.check_output(command, input=given, cwd=folder, text=True))


def row(name: str, folder: Path) -> list[str]:
    files = export_js(name, "pretrained", folder)
    alone = export_js(name, "pretrained", folder.with_name(f"{name}-alone"), envs.scenarios(name)[:1])
    parts = ((alone, False), (files, False), (files, True))
    sizes = (
        zipped_kilobytes([each for each in listed if (each.suffix == ".bin") == weights])
        for listed, weights in parts
    )
    shares = (f"{share_of_native_speed(envs.load(name), each, folder):.2f}" for each in SEARCHES)
    return [name, *sizes, f"{first_move_milliseconds(folder):.0f}", *shares]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        rows = [row(name, Path(scratch) / name) for name in envs.names()]
    header = [
        "game",
        "one scenario, kB",
        "all, kB",
        "the weights, kB",
        "first move, ms",
        "search",
        "pretrained+search",
    ]
    print(Grid("", header, rows).markdown())
