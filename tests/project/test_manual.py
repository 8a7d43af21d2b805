"""The README and the manual say what the code does."""

import importlib.util
import re

import pytest
from manual import blocks
from small_runs import SMALL
from support import ROOT, run_python

from wargym import training

PAGES = {path.stem: path for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")))}
# The guide's examples need a server, so tests/server runs them. The leaderboard's are whole suites.
WITH_EXAMPLES = [
    name
    for name, path in PAGES.items()
    if name not in ("front-ends", "leaderboard") and blocks(path.read_text("utf-8"), "(?:python|sh)")
]


def tool(name):
    spec = importlib.util.spec_from_file_location(name, ROOT / "tools" / f"{name}.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


@pytest.fixture(scope="module")
def small_run(tmp_path_factory):
    return training.train(SMALL, out=tmp_path_factory.mktemp("run")).folder


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_examples_of_a_page_run(name, small_run, tmp_path):
    run = run_python(ROOT / "tests" / "manual.py", PAGES[name], small_run, cwd=tmp_path)
    assert run.returncode == 0, run.stderr


def test_generated_pages_are_up_to_date():
    pages = tool("pages")
    for name, path in pages.paths().items():
        assert path.read_text("utf-8") == pages.page(name), "run tools/pages.py"
    assert PAGES["api"].read_text("utf-8") == tool("interface").page(), "run tools/interface.py"


def test_the_public_interface_is_its_snapshot():
    """After a release, a change to the snapshot may add lines and optional arguments, and nothing else."""
    interface = tool("interface")
    assert interface.snapshot().splitlines() == interface.SNAPSHOT.read_text("utf-8").splitlines()


def test_the_readmes_links_lead_somewhere():
    targets = re.findall(r"\]\(([^)#]+)", PAGES["README"].read_text("utf-8"))
    assert targets and [target for target in targets if not (ROOT / target).exists()] == []
