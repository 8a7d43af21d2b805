"""The statistics that a model's observations were normalised by. SB3 leaves them out of the model's file."""

from __future__ import annotations

import io
import json
import os
import pickle
import zipfile
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ....base.errors import shown
from ....base.files import check_version
from ....base.outputs import PathLike, write_atomically, writing
from ....envs import InputError
from .files import opened, with_suffix

MEMBER = "wargym_normalization.json"
FORMAT = 1
WHOLE = ""
"""The key of an observation that is one array."""


@dataclass(frozen=True)
class Normalization:
    """How one array is normalised."""

    mean: Any
    deviation: Any
    clip: float | None

    def apply(self, raw: Any) -> Any:
        """A batch of the array, as the model was given it."""
        scaled = (raw - self.mean) / self.deviation
        return (scaled if self.clip is None else scaled.clip(-self.clip, self.clip)).astype(np.float32)


def save_normalization(model: PathLike, env: Any) -> None:
    """Store in a saved SB3 model how its observations were normalised, so that it plays as it was trained.

    `env` is under `VecNormalize` or `NormalizeObservation`, or is the file that `VecNormalize.save` wrote.
    None says that the observations were raw.
    """
    path = with_suffix(model)
    arrays = {key: asdict(each) for key, each in _statistics(env).items()}
    rewritten = io.BytesIO()
    with opened(path) as old, zipfile.ZipFile(rewritten, "w") as new:
        for member in old.infolist():
            if member.filename != MEMBER:
                new.writestr(member, old.read(member))
        new.writestr(MEMBER, json.dumps({"format": FORMAT, "arrays": arrays}, default=np.ndarray.tolist))
    with writing(path):
        write_atomically(path, rewritten.getvalue())


def read_normalization(archive: zipfile.ZipFile) -> dict[str, Normalization] | None:
    """What `save_normalization` stored, if anything, for each array that is normalised."""
    if MEMBER not in archive.namelist():
        return None
    stored = json.loads(archive.read(MEMBER))
    check_version(stored["format"], FORMAT, "its normalisation")
    return {
        key: Normalization(np.array(each["mean"], float), np.array(each["deviation"], float), each["clip"])
        for key, each in stored["arrays"].items()
    }


def _statistics(env: Any) -> dict[str, Normalization]:
    if env is None:
        return {}
    wrapper = _normalizer(env)
    if not wrapper.get("norm_obs", True):
        return {}
    moments = wrapper["obs_rms"] if isinstance(wrapper["obs_rms"], dict) else {WHOLE: wrapper["obs_rms"]}
    clip = float(wrapper["clip_obs"]) if "clip_obs" in wrapper else None
    return {
        key: Normalization(each.mean, np.sqrt(each.var + wrapper["epsilon"]), clip)
        for key, each in moments.items()
    }


def _normalizer(env: Any) -> dict[str, Any]:
    """The attributes of the one wrapper that normalises, however deep it lies."""
    layer, found = _unpickled(Path(env)) if isinstance(env, str | os.PathLike) else env, []
    while attributes := getattr(layer, "__dict__", None):
        if "obs_rms" in attributes or "norm_obs" in attributes:
            found.append(attributes)
        # Several environments side by side would each have statistics of their own.
        only = attributes["envs"][0] if len(attributes.get("envs", ())) == 1 else None
        layer = attributes.get("venv", attributes.get("env", only))
    active = [each for each in found if each.get("norm_obs", True)] or found[:1]
    if len(active) != 1:
        raise InputError(
            f"env: expected one VecNormalize or NormalizeObservation, and {shown(env)} has {len(active)}"
        )
    return active[0]


def _unpickled(path: Path) -> Any:
    try:
        return pickle.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from None
    except Exception:
        raise InputError(f"{path} is damaged, or was not written by VecNormalize.save") from None
