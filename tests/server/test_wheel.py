"""`wargym serve` from a wheel, with the checkout out of reach."""

import os
import re
import shutil
import site
import sys
import zipfile

from hosting import BET, FIRST, KUHN, SECOND, WARGYM, environment, ok, serving, start
from support import ROOT, run_python


def test_a_wheel_serves_the_whole_page_and_a_match(tmp_path):
    source, installed = tmp_path / "source", tmp_path / "installed"
    unwanted = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "docs", "runs", "site")
    shutil.copytree(ROOT, source, ignore=unwanted)
    built = run_python("-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, source, cwd=tmp_path)
    assert built.returncode == 0, built.stderr
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(installed)

    env = environment(tmp_path)
    env["PYTHONPATH"] = os.pathsep.join([str(installed), env["PYTHONPATH"], *site.getsitepackages()])
    # With -S, Python reads no .pth file, and so does not find the editable install.
    wargym = [sys.executable, "-S", *WARGYM[1:]]
    with serving(tmp_path, "--game", KUHN, "--agent", "scripted", env=env, wargym=wargym) as server:
        for file in (ROOT / "server" / "web").iterdir():
            if re.search(r"\.(html|css|js|svg)$", file.name):
                assert server.client.get(f"/web/{file.name}").content == file.read_bytes()
        me = start(server.client, {FIRST: "human", SECOND: "scripted"})[FIRST]
        assert ok(me.act(1, BET, wait=60))["done"]
