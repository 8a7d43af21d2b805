"""Reading the archive that `model.save` writes. SB3's own `load` would also reseed the global generators."""

from __future__ import annotations

import base64
import io
import json
import os
import pickle
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ....base.imports import import_users
from ....base.outputs import PathLike
from ....envs import InputError

MAX_BYTES = 2 * 2**30


def require_sb3() -> None:
    """Refuse, with the remedy, if Stable-Baselines3 is not installed."""
    try:
        import sb3_contrib  # noqa: F401
    except ModuleNotFoundError as error:
        raise InputError(
            f"this needs Stable-Baselines3, and {error.name} is missing: pip install sb3-contrib"
        ) from None


def with_suffix(path: PathLike) -> Path:
    """The file that `model.save(path)` wrote: it adds `.zip` to a name without a suffix."""
    added = f"{os.fspath(path)}.zip"
    return Path(added if not os.path.isfile(path) and os.path.isfile(added) else path)


def is_model(path: Path) -> bool:
    """Whether a file is meant as an SB3 model. `model.save("lr0.1")` writes one without `.zip`."""
    if path.suffix.lower() in (".zip", ".safetensors"):
        return path.suffix.lower() == ".zip"
    return zipfile.is_zipfile(path)


@dataclass(frozen=True)
class SavedModel:
    """A model's policy, and what its file tells of the observations that it was trained on."""

    policy: Any
    last_observations: Any
    """The last that it was given. None if it never learnt, or was given a new environment since."""
    under_vec_normalize: bool
    """Whether it is known to have been behind `VecNormalize`, though perhaps only for rewards."""


class _Unpickler(pickle.Unpickler):
    """Looks for a user's own classes in the current folder too."""

    def find_class(self, module: str, name: str) -> Any:
        try:
            return super().find_class(module, name)
        except (ImportError, AttributeError):
            return import_users(f"{module}:{name}")


@contextmanager
def opened(path: Path) -> Iterator[zipfile.ZipFile]:
    """A model's archive. Whatever goes wrong in reading it is told in one line."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise ValueError(f"it unpacks to more than {MAX_BYTES >> 30} GiB")
            if not {"data", "policy.pth"} <= set(archive.namelist()):
                raise ValueError("it holds no policy")
            yield archive
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from None
    except Exception as error:
        cause = next(iter(str(error).splitlines()), "") or type(error).__name__
        raise InputError(f"{path} is damaged, or is not a Stable-Baselines3 model: {cause}") from error


def read_model(archive: zipfile.ZipFile) -> SavedModel:
    """Only what playing needs: a schedule, say, may come from a module that is not here."""
    import torch

    saved = json.loads(archive.read("data"))
    with torch.random.fork_rng(devices=[]):
        spaces = _revived(saved["observation_space"]), _revived(saved["action_space"])
        policy = _revived(saved["policy_class"])(*spaces, lambda _: 0.0, **_revived(saved["policy_kwargs"]))
    policy.load_state_dict(torch.load(io.BytesIO(archive.read("policy.pth")), "cpu", weights_only=True))
    if not all(torch.isfinite(tensor).all() for tensor in policy.parameters()):
        raise ValueError("its weights are not finite")
    # Algorithms with a replay buffer keep the original observations in any case.
    normalized = saved.get("_last_original_obs") is not None and "buffer_size" not in saved
    return SavedModel(policy.eval().requires_grad_(False), _revived(saved.get("_last_obs")), normalized)


def _revived(item: Any) -> Any:
    if not isinstance(item, dict) or ":serialized:" not in item:
        return item
    try:
        return _Unpickler(io.BytesIO(base64.b64decode(item[":serialized:"]))).load()
    except InputError as error:
        raise InputError(f"{error}. Put the code that it was trained with here, or on PYTHONPATH") from None
