"""A saved Stable-Baselines3 model as an agent. Loading unpickles it, so load only files that you trust."""

from .agent import SB3Agent
from .files import require_sb3
from .normalization import save_normalization

__all__ = ["SB3Agent", "require_sb3", "save_normalization"]
