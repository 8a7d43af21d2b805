from concurrent.futures import ThreadPoolExecutor

from support import run_python

PLAY = """
import kuhn_poker
from wargym import envs
state = envs.load("kuhn_poker").new(3)
while not state.done:
    state.step(1)
print(state.to_json())
"""


def test_eight_processes_start_cold_at_once_and_compile_each_function_once(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        runs = list(pool.map(lambda _: run_python("-c", PLAY, env={"WARGYM_CACHE": str(tmp_path)}), range(8)))
    assert [run.returncode for run in runs] == [0] * 8, [run.stderr for run in runs]
    assert len({run.stdout for run in runs}) == 1
    said = "".join(run.stderr for run in runs).splitlines()
    assert all(line.startswith("wargym: compiling") for line in said)
    assert 0 < len(said) <= len(list(tmp_path.glob("*.bin")))
    assert run_python("-c", PLAY, env={"WARGYM_CACHE": str(tmp_path)}).stderr == ""


def test_listing_the_games_neither_compiles_nor_imports_torch():
    program = """
import sys
from wargym import envs
assert all(envs.load(name, envs.scenarios(name)[0]).seats for name in envs.names())
assert not {"torch", "numba"} & set(sys.modules)
"""
    run = run_python("-c", program)
    assert run.returncode == 0, run.stderr
