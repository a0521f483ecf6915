"""Turns Python's values into the program's, and refuses those that it could not take."""

import json
import math
import numbers
import os
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import InputError

PathLike = str | os.PathLike[str]
#: A built-in preset's name, a preset's file, or what such a file holds.
PresetLike = PathLike | Mapping[str, Any]
#: Columns of equal length, by their names.
Table = dict[str, NDArray[Any]]

PIPED = "-"


def _plain(value: object) -> object:
    if isinstance(value, np.floating):
        return float(value)
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"{value!r} is no number, text, list or dict")


def _json_of(value: object, field: str) -> str:
    try:
        return json.dumps(value, default=_plain, separators=(",", ":"), ensure_ascii=False)
    except (TypeError, ValueError) as error:
        raise InputError(f"{field}: {error}.") from None


def text_of(value: object, field: str) -> str:
    """As --set takes it. None makes a knob automatic."""
    if value is None:
        return "auto"
    if isinstance(value, str | os.PathLike):
        return os.fsdecode(value)
    return _json_of(value, field)


def assignments_of(knobs: Mapping[str, object] | None) -> list[str]:
    """KEY=VALUE for each."""
    if not isinstance(knobs, Mapping | None):
        raise InputError('knobs: must be a dict, such as {"grid.cell_size": 0.02}.')
    return [f"{key}={text_of(value, key)}" for key, value in (knobs or {}).items()]


def source_of(preset: PresetLike) -> tuple[str, str]:
    """The preset's argument, and the text that is piped to the program with it."""
    if isinstance(preset, Mapping):
        return PIPED, _json_of(preset, "the preset")
    if not isinstance(preset, str | os.PathLike):
        raise InputError(f"the preset: {preset!r} is no name, path or dict.")
    name = os.path.expanduser(preset)
    is_file = isinstance(preset, os.PathLike) or name.startswith("-")
    return (os.path.join(os.curdir, name) if is_file else name), ""


def count_of(value: object, field: str) -> int:
    """A whole number of steps or pixels."""
    most = 10**12
    if not isinstance(value, numbers.Integral) or not 0 <= int(value) <= most:
        raise InputError(f"{field}: must be a whole number from 0 to {most:,}, not {value!r}.")
    return int(value)


def seconds_of(value: object) -> float:
    """A span of simulated time."""
    if not isinstance(value, numbers.Real) or not 0 <= float(value) < math.inf:
        raise InputError(f"seconds: must be a number from 0 up, not {value!r}.")
    return float(value)


def vectors_of(value: ArrayLike, field: str, dimensions: int) -> NDArray[np.float64]:
    """One vector of three finite numbers, or with two dimensions a row for each."""
    shape = "(n, 3)" if dimensions > 1 else "(3,)"
    try:
        array = np.asarray(value).astype(np.float64, casting="same_kind", copy=False)
    except (TypeError, ValueError):
        raise InputError(f"{field}: must be real numbers in the shape {shape}.") from None
    if array.ndim != dimensions or array.shape[-1:] != (3,):
        raise InputError(f"{field}: must have the shape {shape}, not {array.shape}.")
    if not np.isfinite(array).all():
        first = np.argwhere(~np.isfinite(array))[0][0]
        raise InputError(f"{field}[{first}]: is {array[first]}. Give finite numbers.")
    return array
