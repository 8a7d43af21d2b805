"""Commands behind the manual's figures, at their smallest."""

import re

from hosting import KUHN, environment
from support import ROOT, run_python


def table_rows(script, folder, *arguments):
    result = run_python(ROOT / "benchmarks" / script, "--game", KUHN, *arguments, env=environment(folder))
    assert result.returncode == 0, result.stderr
    lines = [line for line in result.stdout.splitlines() if line.startswith(f"| {KUHN} |")]
    return [line.strip("| ").split(" | ")[1:] for line in lines]


def test_many_clients_and_matches_on_two_workers_lose_nothing(tmp_path):
    sizes = ["--each=64", "--matches=40", "--requests=64", "--workers=2"]
    speed, matches, memory = table_rows("server_load.py", tmp_path, "--agent=scripted", *sizes)
    assert speed[-1] == "0"
    opened, finished, moves, _, wrong, _ = matches
    assert (opened, finished, moves, wrong) == ("40", "40", "40", "0")
    assert memory[:2] == ["64", "0"]


def rows_by_name(result):
    assert result.returncode == 0, result.stderr
    lines = result.stdout.strip().splitlines()[2:]
    return {name: rest for name, *rest in (line.strip("| ").split(" | ") for line in lines)}


def test_each_level_is_measured_against_the_one_below(tmp_path):
    result = run_python(
        ROOT / "benchmarks" / "levels.py", "--game", KUHN, "--games=10", env=environment(tmp_path)
    )
    rows = rows_by_name(result)
    assert set(rows) == {"random", "scripted@1", *(f"level:{number}" for number in range(1, 9))}
    assert rows["scripted@1"][0] == "+0" and re.fullmatch(r"[\d.]+ \([\d.]+ to [\d.]+\)", rows["level:8"][2])


def reduced_table(script, changes, *arguments):
    """A script's table, with some of its constants changed."""
    code = f"import {script}; vars({script}).update({changes!r}); {script}.app()"
    result = run_python("-c", code, *arguments, cwd=ROOT / "benchmarks")
    return rows_by_name(result)


def test_in_a_team_each_level_is_measured_alone_and_beside_the_script():
    changes = {"NUMBERED_LEVELS": ["level:1", "level:7"], "WATCHED_DECISIONS": 1}
    rows = reduced_table("levels", changes, "--game=commandos", "--games=8")
    assert list(rows) == ["level:7", "level:1", "pretrained@1", "scripted@1", "random"]
    alone, helped = ({name: float(row[column][:4]) for name, row in rows.items()} for column in (0, 1))
    assert alone["level:7"] > alone["scripted@1"] > alone["random"] == 0
    assert helped["level:7"] > helped["random"]


def test_search_is_scored_against_a_rival_and_as_a_team():
    changes = {"MULTIPLES": [1 / 128], "RIVAL": "random", "OLDER": ("random", "pretrained")}
    rows = reduced_table("search", changes, "--game=trench", "--game=commandos", "--games=2")
    assert list(rows) == ["trench, raid", "commandos, generated-hard"]
    assert [row[2][:4] for row in rows.values()] == ["0.00", "0.00"]
    assert rows["trench, raid"][0] == "400" and rows["trench, raid"][1].startswith("1.00 (")


def test_a_finished_best_response_is_not_trained_again(tmp_path):
    sizes = ["--agent=scripted", "--decisions=1", "--games=4", f"--runs={tmp_path / 'runs'}"]
    command = [ROOT / "benchmarks" / "exploitability.py", "--game", KUHN, *sizes]
    first = run_python(*command, env=environment(tmp_path))
    assert re.search(rf"\| {KUHN}, classic \| scripted@1 \| \d\.\d+ \(", first.stdout), first.stderr
    (weights,) = tmp_path.glob("runs/*/last.safetensors")
    weights.unlink()
    assert run_python(*command, env=environment(tmp_path)).stdout == first.stdout
    assert not weights.exists()
