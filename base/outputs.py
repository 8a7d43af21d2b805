"""Writing files. A path is tried before the work is done, not after."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import InputError

PathLike = str | os.PathLike[str]


@contextmanager
def writing(path: PathLike) -> Iterator[None]:
    """Turn a failure to write into a message that names the file."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from None


def check_new(path: PathLike, overwrite: bool = False) -> Path:
    """A path at which a file can be made. Its folder is made now."""
    target = Path(path)
    with writing(target):
        if target.is_dir():
            raise InputError(f"{target} is a folder; name a file")
        if target.exists() and not overwrite:
            raise InputError(f"{target} already exists; remove it, name another file, or ask to overwrite")
        target.parent.mkdir(parents=True, exist_ok=True)
        if not os.access(target if target.exists() else target.parent, os.W_OK):
            raise InputError(f"cannot write {target}: Permission denied")
    return target


def save(path: PathLike, content: str | bytes) -> None:
    """Write a file whole. Text is UTF-8, and a lone surrogate in a name is spelt out."""
    raw = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    with writing(path):
        Path(path).write_bytes(raw)


def write_atomically(path: Path, payload: bytes) -> None:
    """Replace a file whole or not at all, even if the process is killed or the disk fills."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("wb") as file:
            file.write(payload)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
