"""Importing what a `module:attribute` names."""

from __future__ import annotations

import importlib
import os
import sys
from typing import Any

from .errors import InputError


def import_attribute(path: str) -> Any:
    """What `module:attribute` names."""
    module, _, attributes = path.partition(":")
    found: Any = importlib.import_module(module)
    for attribute in attributes.split("."):
        found = getattr(found, attribute)
    return found


def import_users(path: str) -> Any:
    """What a user's `module:attribute` names. The current folder is searched too."""
    if "" not in sys.path and os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        return import_attribute(path)
    except Exception as error:
        raise InputError(f"cannot import {path}: {type(error).__name__}: {error}") from error
