"""Training a network. Importing this imports torch."""

from .config import Config, load_config
from .launch import Result, train
from .run import Report

__all__ = ["Config", "Report", "Result", "load_config", "train"]
