"""Generated maps."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from trench.positions import NO_TOKENS, load_small

from wargym import envs
from wargym.envs.trench.rules.state import Terrain


def terrain_of(seed, **options):
    return bytes(envs.load("trench", "generated", **options).new(seed).record.terrain)


def test_maps_and_first_map_choose_among_generated_maps():
    first_three = {terrain_of(seed, maps=3) for seed in range(30)}
    assert first_three == {terrain_of(7, maps=1, first_map=number) for number in range(3)}
    assert len(first_three) == 3 and len({terrain_of(seed) for seed in range(20)} - first_three) == 20


@given(st.integers(8, 15), st.integers(4, 10), st.integers(1, 16), st.integers(0, 2**32))
def test_a_generated_map_has_its_entries_objectives_and_a_gap_in_the_wire(columns, rows, objectives, seed):
    objectives = min(objectives, rows * 7 // 4)
    generator = {"columns": columns, "rows": rows, "objectives": objectives}
    terrain = load_small(map=None, generator=generator, tokens=NO_TOKENS).new(seed).record.terrain
    grid = np.array(terrain).reshape(10, 16)[:rows, :columns]
    assert (grid[:, 0] == Terrain.BLUE).all() and (grid[:, -1] >= Terrain.TRENCH).all()
    assert (grid == Terrain.GREEN).sum() == objectives
    assert 0 < (grid == Terrain.WIRE).any(axis=1).sum() < rows
