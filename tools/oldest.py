"""Prints the lowest version of each dependency that pyproject.toml allows, as pip constraints."""

from __future__ import annotations

import re
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))["project"]
extras = project["optional-dependencies"]
for requirement in (*project["dependencies"], *extras["sb3"], *extras["export"]):
    print(re.sub(r">=([\d.]+).*", r"==\1", requirement))
