import numpy as np
import tomli_w

from wargym.agents.networks.weights import load_weights

SMALL = {
    "game": "trench",
    "decisions": 6000,
    "device": "cpu",
    "network_options": {"width": 16, "row_width": 8, "row_hidden": 8},
    "ppo": {"games": 32, "steps": 16, "minibatches": 2, "imitation": 0.5, "magnet": 0.1, "magnet_every": 3},
    "opponents": {"snapshot_every": 2, "pool": 2},
    "evaluation": {"times": 2, "games": 4, "final_games": 4},
}


def config_file(folder, **changes):
    (folder / "small.toml").write_text(tomli_w.dumps({**SMALL, **changes}))
    return folder / "small.toml"


def same_weights(first, second, which="last"):
    one, other = (load_weights(folder / f"{which}.safetensors").tensors for folder in (first, second))
    return all(np.array_equal(one[name], other[name]) for name in one)
