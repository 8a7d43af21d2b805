"""Reading what users write: TOML and JSON, with limits, and errors that name the place."""

from __future__ import annotations

import codecs
import json
import tomllib
import typing
from importlib.resources.abc import Traversable
from typing import Any, TypeVar

import pydantic

from .errors import InputError, shown, unknown

M = TypeVar("M", bound=pydantic.BaseModel)

MAX_TEXT_BYTES = 1024 * 1024


def decode(raw: bytes, where: str) -> str:
    """Text from bytes as editors save them: UTF-8 or UTF-16, with or without a BOM, any line ends."""
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = raw.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = raw[: error.start].count(b"\n") + 1
        raise InputError(f"{where}: line {line} is not UTF-8 text; save the file as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Traversable) -> str:
    """A text file of at most `MAX_TEXT_BYTES`."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_TEXT_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None
    if len(raw) > MAX_TEXT_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_TEXT_BYTES} bytes")
    return decode(raw, str(path))


def read_toml(path: Traversable) -> dict[str, Any]:
    """A TOML file."""
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}") from None


def parse_json(text: str | bytes, what: str) -> Any:
    """A JSON text of at most `MAX_TEXT_BYTES`."""
    if len(text) > MAX_TEXT_BYTES:
        raise InputError(f"{what} is larger than the limit of {MAX_TEXT_BYTES} bytes")
    try:
        return json.loads(decode(text, what) if isinstance(text, bytes) else text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{what} is not valid JSON: {error}") from None


def check_version(found: Any, newest: int, what: str) -> None:
    """Refuse a format version that this release cannot read."""
    if type(found) is not int or found < 1:
        raise InputError(f"{what}: the format version must be a whole number from 1, not {shown(found)}")
    if found > newest:
        raise InputError(
            f"{what} has format version {found}, and this wargym reads up to {newest}; upgrade it"
        )


def _models_in(hint: Any) -> list[type[pydantic.BaseModel]]:
    if isinstance(hint, type) and issubclass(hint, pydantic.BaseModel):
        return [hint]
    return [model for inner in typing.get_args(hint) for model in _models_in(inner)]


def _keys_at(model: type[pydantic.BaseModel], path: tuple[int | str, ...]) -> list[str]:
    models = [model]
    for part in path:
        fields = [
            each.model_fields[part] for each in models if isinstance(part, str) and part in each.model_fields
        ]
        models = [inner for field in fields for inner in _models_in(field.annotation)] or models
    return [field.alias or name for each in models for name, field in each.model_fields.items()]


def _place(path: tuple[int | str, ...]) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path).lstrip(".")


def validate(model: type[M], data: Any, where: str, key: str = "key") -> M:
    """Build a pydantic model, or raise one message about the first thing that is wrong."""
    try:
        return model.model_validate(data)
    except RecursionError:
        raise InputError(f"{where} is nested too deeply") from None
    except pydantic.ValidationError as failure:
        errors = failure.errors()
    # A misspelt key also makes the right one missing, and the misspelling is the cause.
    error = next((each for each in errors if each["type"] == "extra_forbidden"), errors[0])
    path = error["loc"]
    if error["type"] == "extra_forbidden":
        path, message = path[:-1], unknown(key, path[-1], _keys_at(model, path[:-1]))
    elif error["type"] == "value_error":
        message = error["msg"].removeprefix("Value error, ")
    elif error["type"] == "missing":
        message = "this is required"
    else:
        message = f"{error['msg']}, not {shown(error['input'])}"
    raise InputError(": ".join(part for part in (where, _place(path), message) if part))
