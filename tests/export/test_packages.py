"""The games outside Python: exported by an installed wheel, and run in Node, in Chromium and from C."""

import contextlib
import ctypes
import functools
import http.server
import json
import random
import shutil
import subprocess
import sys
import threading
import zipfile

import pytest
from hosting import program
from nets import random_network
from playwright.sync_api import sync_playwright
from support import GAMES, ROOT, build_wheel, game_of, positions, run_python

from wargym import agents, envs
from wargym.export import toolchain
from wargym.export.bundle import Bundle
from wargym.export.packages import export_c, export_js
from wargym.export.tables import generate

sys.path.append(str(ROOT / "benchmarks"))
from export_comparison import compare

IN_C = "fortitude"
EXAMPLES = ROOT / "examples" / "front_end"


def run(*command, **settings):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=300, **settings)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A JavaScript project that has installed every game."""
    folder, npm = tmp_path_factory.mktemp("project é"), program("npm")
    zipfile.ZipFile(build_wheel(folder)).extractall(installed := folder / "installed")
    script = f"""
import sys; sys.path.insert(0, {str(installed)!r})
import kuhn_poker, wargym.cli as cli
assert cli.__file__.startswith(sys.path[0])
for name in {list(GAMES)}:
    cli.app(["export", name, "--target", "js"], standalone_mode=False)
assert "torch" not in sys.modules
"""
    done = run_python("-c", script, cwd=folder, timeout=1200)
    assert done.returncode == 0, done.stderr
    (folder / "package.json").write_text("{}")
    run(
        npm,
        "install",
        "--offline",
        "--no-audit",
        "--install-links",
        *(f"./{name}" for name in GAMES),
        cwd=folder,
    )
    return folder


@pytest.mark.parametrize("name", GAMES)
def test_node_plays_the_games_that_python_does(project, name):
    scenarios = len(envs.scenarios(name))
    found = compare(name, project / "node_modules" / f"wargym-{name}", scenarios, 500 // scenarios)
    assert found["first"] == {}
    assert {"positions", "situations", "events", "scripted", "level", "search"} <= set(found["counts"])


def test_a_package_holds_no_path_of_this_machine(project):
    assert all(b".py" not in (project / name / "game.wasm").read_bytes() for name in GAMES)


def changed(document, luck):
    """The document, with one value somewhere in it replaced or removed."""
    holder, key = document, luck.choice([*document, *["position"] * 30])
    while isinstance(holder[key], dict | list) and holder[key] and luck.random() < 0.9:
        holder = holder[key]
        key = luck.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    holder[key] = luck.choice(
        [0, 1, 2.0, -1, 300, 1.5, True, None, " B2", "none", [], {}, "remove", "remove"]
    )
    if holder[key] == "remove":
        del holder[key]
    return json.dumps(document, indent=luck.choice([None, 1]))


def test_the_package_as_a_program_uses_it(project):
    game, luck, cases = game_of(raid := ("trench", "raid", ())), random.Random(0), []
    for state in positions(raid, 15):
        for holder in [state, state.view(luck.randrange(2))] * 10:
            text, expected = changed(holder.to_dict(), luck), None
            with contextlib.suppress(envs.InputError):
                expected = (game.view_from_json if "wargym.view" in text else game.state_from_json)(
                    text
                ).to_dict()
            cases.append([text, expected])
    (project / "changed.json").write_text(json.dumps(cases))
    run("node", "--test", shutil.copy(ROOT / "tests" / "export" / "package.test.mjs", project), cwd=project)


def test_the_manuals_program_runs(project):
    code = (ROOT / "docs" / "front-ends.md").read_text("utf-8").split("```js\n")[1].split("```")[0]
    (project / "first.mjs").write_text(code)
    assert len(code.splitlines()) <= 10 and "?" in run("node", "first.mjs", cwd=project)


WORKER = """async () => {
  const code = `import { load } from "${location.origin}/game/index.mjs";
    const game = await load(), state = game.new(7);
    postMessage(await game.agent("pretrained+search:200").act(state.view(state.seat), { seed: 1 }));`;
  const address = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  const worker = new Worker(address, { type: "module" });
  return (await new Promise((onmessage, onerror) => Object.assign(worker, { onmessage, onerror }))).data;
}"""
CLICK_THROUGH = """async () => {
  while (!document.body.dataset.result) {
    document.querySelector("#actions button:last-child")?.click();
    await new Promise((resolve) => setTimeout(resolve));
  }
}"""


def test_the_static_page_plays_a_game_in_chromium(project, tmp_path):
    site = shutil.copytree(EXAMPLES / "offline", tmp_path / "site")
    shutil.copytree(project / "trench", site / "game")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=site)
    with (
        http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server,
        sync_playwright() as playwright,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page, faults = playwright.chromium.launch(executable_path=program("chromium")).new_page(), []
        page.on("pageerror", faults.append)
        page.goto(f"http://127.0.0.1:{server.server_port}/")
        page.wait_for_selector("#actions button")
        in_worker = page.evaluate(WORKER)
        server.shutdown()
        page.evaluate(CLICK_THROUGH)
        assert (
            not faults and page.locator("#log li").count() > 20 and page.locator("[data-cell]").count() > 20
        )
    state = envs.load("trench").new(7)
    assert in_worker == agents.load("pretrained+search:200", state.game).act(state.view(state.seat), 1)


def test_the_c_programs_run_under_the_sanitizers(tmp_path):
    inputs = list(
        toolchain.write_inputs(
            generate(Bundle(IN_C, "pretrained", (), {})), toolchain.platform_named(None), tmp_path
        )
    )
    compiler = [
        program("gcc"),
        "-fsanitize=address,undefined",
        "-fno-sanitize-recover",
        *toolchain.C_FLAGS,
        "-I.",
    ]
    strict = ["-Wall", "-Wextra", "-Wshadow", "-Werror", "-Wno-unused-parameter"]
    run(*compiler, *strict, "-c", *(each for each in inputs if each.endswith(".c")), cwd=tmp_path)
    objects = [f"{each[:-2]}.o" for each in inputs]
    for source in (EXAMPLES / "terminal.c", ROOT / "tests" / "export" / "misuse.c"):
        run(*compiler, *strict, source, *objects, "-lm", "-pthread", "-o", source.stem, cwd=tmp_path)
    game = envs.load(IN_C)
    shown = run(tmp_path / "terminal", "short", "level:3", 5, input="x\n" + "1\n" * 2000)
    endings = game.catalogue()["endings"].values()
    assert any(
        shown.strip().endswith(each[result])
        for each in endings
        for result in ("won", "lost", "drawn")
        if each[result]
    )

    state = game.new(7)
    for seed in range(40):
        state.step(
            agents.load("pretrained" if seed % 2 else "search:20", game).act(state.view(state.seat), seed)
        )
    written = run(tmp_path / "misuse").splitlines()
    assert [game.state_from_json(each).to_dict() for each in written] == [state.to_dict()] * 2


def test_a_library_has_a_users_own_scenario_and_network(tmp_path):
    (scenario := tmp_path / "mine.toml").write_text(
        'name = "a \\"quoted\\" é??/"\n' + (envs.load(IN_C).spec.folder / "short.toml").read_text("utf-8"),
        "utf-8",
    )
    game = envs.load(IN_C, scenario)
    network = str(random_network(game, tmp_path, "entities"))
    files = export_c(IN_C, network, tmp_path / "out", [scenario])
    library = ctypes.CDLL(str(next(each for each in files if each.suffix in (".so", ".dylib", ".dll"))))
    library.wargym_text.restype = ctypes.c_char_p
    handle, view = (
        ctypes.create_string_buffer(size)
        for size in (library.wargym_game_size(), library.wargym_position_size())
    )
    assert library.wargym_open(handle, game.scenario.encode()) == 0
    state, action = game.new(1), ctypes.c_int32()
    for seed in range(60):
        assert library.wargym_view_from_json(handle, view, state.view(state.seat).to_json().encode()) == 0
        # One network must not spoil the room that another works in.
        ours, theirs = [
            (f"{network}+search:8", b"custom+search:8"),
            (network, None),
            ("pretrained", b"pretrained"),
            ("scripted", b"scripted"),
        ][seed % 4]
        assert (
            library.wargym_act(
                handle, theirs, view, ctypes.c_int64(seed), ctypes.c_double(0), ctypes.byref(action)
            )
            == 0
        )
        assert action.value == agents.load(ours, game).act(state.view(state.seat), seed)
        state.step(action.value)
    assert (
        library.wargym_catalogue(handle) == 0 and json.loads(library.wargym_text(handle)) == game.catalogue()
    )


@pytest.mark.parametrize(
    ("agent", "settings", "cause"),
    [
        ("search@1", {}, "Use search@2"),
        ("mine:Agent", {}, "name a built-in agent"),
        ("scripted", {"platform": "amiga"}, "unknown platform 'amiga'"),
        ("scripted", {"scenarios": ["raid", "Raid"]}, "two scenarios are called"),
    ],
)
def test_what_cannot_be_exported_is_refused(tmp_path, agent, settings, cause):
    with pytest.raises(envs.InputError, match=cause):
        export_c("trench", agent, tmp_path / "out", **settings)
    assert not (tmp_path / "out").exists()


def test_a_network_that_needs_torch_and_a_folder_in_use_are_refused(tmp_path):
    network = random_network(envs.load("trench"), tmp_path, "board", channels=2, blocks=0)
    with pytest.raises(envs.InputError, match="Use --target onnx"):
        export_js("trench", str(network), tmp_path / "out")
    with pytest.raises(envs.InputError, match="is not empty"):
        export_js("trench", "pretrained", tmp_path)
