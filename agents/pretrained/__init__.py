"""The shipped networks. `trench@1.safetensors` is `pretrained@1` of `trench`, for ever."""

from pathlib import Path

FOLDER = Path(__file__).parent


def path(game: str, version: int) -> Path:
    """Where one network is kept."""
    return FOLDER / f"{game}@{version}.safetensors"


def newest(game: str) -> int:
    """The number of a game's newest network; 0 if it has none."""
    return len(list(FOLDER.glob(f"{game}@*.safetensors")))
