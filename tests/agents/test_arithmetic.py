import numpy as np
import pytest

from wargym.agents.networks.arithmetic import multiply, multiply_nonzero
from wargym.base.arrays import Floats
from wargym.envs.core.compiler.entries import Kernel


@Kernel
def both_products(
    dense: Floats, sparse: Floats, columns: int, left: Floats, row_step: int, right: Floats, depth: int
) -> None:
    multiply(dense, len(dense) // columns, columns, left, row_step, 1, right, depth)
    multiply_nonzero(sparse, len(dense) // columns, columns, left, row_step, right, depth)


@pytest.mark.parametrize("columns", [32, 64, 96, 128, 160])
def test_skipping_zeros_changes_no_bit_of_a_product_and_reads_no_padding(columns):
    random = np.random.default_rng(columns)
    for depth in range(1, 131):
        left = np.full((4, depth + -depth % 32), np.nan, np.float32)
        left[:, :depth] = random.normal(size=(4, depth)) * (random.random((4, depth)).T < [0, 0.1, 0.5, 1]).T
        right, start = (random.normal(size=(rows, columns)).astype(np.float32) for rows in (depth, 4))
        dense, sparse = start.flatten(), start.flatten()
        both_products.run(dense, sparse, columns, left.ravel(), left.shape[1], right.ravel(), depth)
        np.testing.assert_array_equal(sparse, dense)
        np.testing.assert_allclose(sparse, (start + left[:, :depth] @ right).ravel(), atol=1e-4)
