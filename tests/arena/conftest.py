import sys
from pathlib import Path

import pytest

from wargym.arena.pins import Pins, Seeds, Sizes, pin_game

# Tests and worker processes load agents from guests.py by name.
sys.path.append(str(Path(__file__).parent))


@pytest.fixture(scope="session")
def pins(tmp_path_factory):
    """The file of a small suite of Kuhn poker."""
    path = tmp_path_factory.mktemp("suite") / "suite.toml"
    sizes = Sizes(simulations=8, full=Seeds(usual=30, search=6), quick=Seeds(usual=5, search=2))
    path.write_text(Pins(games={"kuhn_poker": pin_game("kuhn_poker", sizes)}).to_toml())
    return path
