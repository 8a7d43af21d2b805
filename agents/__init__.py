"""Players. An agent is given a view and a seed, and never a state."""

from .base import Agent, Analysis
from .loading import NAMES, load
from .player import Player

__all__ = ["NAMES", "Agent", "Analysis", "Player", "load"]
