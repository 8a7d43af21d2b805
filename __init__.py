"""Four tabletop wargames as reinforcement-learning environments. Importing this registers their ids."""

# Not a relative import: pytest also imports this file, under the name of the checkout's folder.
from wargym import envs

__all__ = ["envs"]
