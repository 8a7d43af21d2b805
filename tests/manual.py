"""Runs the examples of one page in the current folder: `python manual.py PAGE RUN`.

Commands get small budgets. A run folder that they read, and that the page did not make, is a copy of RUN.
"""

import importlib
import itertools
import re
import shlex
import shutil
import sys
import tomllib
from pathlib import Path

import typer

from wargym import cli, training
from wargym.arena import methods
from wargym.arena.pins import Seeds, read_pins

BRIEF_TRAINING = (
    "--set decisions=1 --set ppo.games=16 --set ppo.steps=4 --set ppo.minibatches=1"
    " --set evaluation.games=2 --set evaluation.final_games=0"
)
# A flag that is given twice takes its last value.
SMALL_BUDGETS = {
    "train": BRIEF_TRAINING,
    "match": "--games 2",
    "league": "--games 2",
    "suite": "--quick --game trench --seat attacker_0 --pins small-suite.toml",
    "compare": "--quick --game trench --pins small-suite.toml",
    "explain": "--judged-games 1 --mistakes 1",
    "exploit": "--decisions 1 --games 2",
    "bench": "--seconds 0.01",
    "soak": "--decisions 1",
}
ENDLESS = ("play", "serve")
"""These are only parsed here. tests/server runs them."""


def tool(name):
    """A module of `tools/`, which import each other as scripts do."""
    if (folder := str(Path(__file__).parent.parent / "tools")) not in sys.path:
        sys.path.append(folder)
    return importlib.import_module(name)


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def write_small_suite():
    # Enough games for the example agent to lose one, which a page replays.
    pins, few = read_pins(), Seeds(usual=4, search=1)
    trench = pins.games["trench"]
    setting = trench.settings[0].model_copy(update={"without": ["random", "search"]})
    small = trench.model_copy(update={"quick": few, "settings": [setting]})
    pins = pins.model_copy(update={"games": {"trench": small}})
    Path("small-suite.toml").write_text(pins.to_toml())
    # Its tasks are among the real suite's, so the references have scores on them.
    (folder := Path("references")).mkdir()
    for name in methods.references():
        method = methods.read_method(name).model_copy(update={"suite": pins.digest})
        (folder / f"{name}.json").write_text(method.to_json())
    methods.REFERENCES = folder.absolute()


def run_command(line, run, parse_only):
    words = shlex.split(re.sub(r"(search(@\d+)?)(:\d+)?\b", r"\1:2", line), comments=True)[1:]
    name, program = words[words[0] == "evaluate"], typer.main.get_command(cli.app)
    if name in ENDLESS or parse_only:
        group = program.commands["evaluate"] if words[0] == "evaluate" else program
        group.commands[name].make_context(name, words[words.index(name) + 1 :])
        return
    for before, word in itertools.pairwise(words):
        if word.startswith("runs/") and before != "--out" and not Path(word).exists():
            shutil.copytree(run, word)
    assert not program.main([*words, *SMALL_BUDGETS.get(name, "").split()], standalone_mode=False), line


def run_page(text, run):
    for name, code in re.findall(r"Save this as `(\w+\.py)`.*?```python\n(.*?)```", text, re.DOTALL):
        Path(name).write_text(code)
    names, methods.CURVE_GAMES = {}, 2
    write_small_suite()
    # A tool writes a marked section, with the commands that it has just run.
    by_tools = "".join(body for _, body in re.findall(r"<!-- ([\w-]+) -->(.*?)<!-- /\1 -->", text, re.DOTALL))
    for code in blocks(text, "python"):
        exec(code, names)
    for line in "".join(blocks(text, "sh")).splitlines():
        if line.startswith("wargym "):
            # A GIF of a whole game is slow to draw, and tests/arena makes short ones.
            run_command(line, run, line in by_tools or line.endswith(".gif"))
    for table in map(tomllib.loads, blocks(text, "toml")):
        if "minutes" in table:
            training.load_config(table).games()


if __name__ == "__main__":
    run_page(Path(sys.argv[1]).read_text("utf-8"), sys.argv[2])
