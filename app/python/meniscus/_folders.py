"""Reads the folders of runs and sweeps, whether they are finished or not."""

import csv
import io
import json
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import InputError
from ._values import PathLike, Table

_TEXT_COLUMNS = {"run", "status", "column", "state_hash", "error"}
_GUARDED_STARTS = tuple("'" + start for start in "=+-@\t\r\n")


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise InputError(f"{path}: can't be read ({error}).") from None


def _record(path: Path) -> dict[str, Any]:
    text = _read(path)
    try:
        return dict(json.loads(text))
    except (TypeError, ValueError) as error:
        raise InputError(f"{path}: is damaged ({error}). Copy it again, or run it again.") from None


def _unguarded(text: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from taking it for a formula."""
    return text[1:] if text.startswith(_GUARDED_STARTS) else text


def _column(name: str, cells: list[str]) -> NDArray[Any]:
    if name == "shared_gpu":
        return np.array([cell == "true" for cell in cells], bool)
    if name not in _TEXT_COLUMNS:
        try:
            numbers = np.array([float(cell or "nan") for cell in cells])
        except ValueError:
            pass
        else:
            return numbers.astype(np.int64) if name == "step" and np.isfinite(numbers).all() else numbers
    return np.array([_unguarded(cell) for cell in cells], str)


def _table(path: Path) -> Table:
    text = _read(path)
    # A run that was killed may have left a part of a row.
    rows = [row for row in csv.reader(io.StringIO(text[: text.rfind("\n") + 1])) if row]
    if not rows or any(len(row) != len(rows[0]) for row in rows):
        raise InputError(f"{path}: is not a table as Meniscus writes it. Copy it again, or run it again.")
    return {_unguarded(name): _column(name, cells) for name, *cells in zip(*rows, strict=True)}


class _Folder:
    def __init__(self, path: Path, record: str) -> None:
        self.path = path.absolute()
        #: What run.json or sweep.json holds.
        self.record = _record(path / record)

    def table(self, name: str) -> Table:
        """Any of its CSV files, such as "statistics" or "response"."""
        return _table(self.path / f"{name.removesuffix('.csv')}.csv")

    def __repr__(self) -> str:
        return f"<meniscus.{type(self).__name__} in {self.path}>"


class Run(_Folder):
    """A run's folder."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, "run.json")
        #: "running", "finished", "interrupted" or "failed".
        self.status: str = self.record.get("status", "")
        self.state_hash: str | None = self.record.get("state_hash")

    @cached_property
    def metrics(self) -> Table:
        """The columns of metrics.csv."""
        return self.table("metrics")

    @cached_property
    def statistics(self) -> Table:
        """The columns of statistics.csv."""
        return self.table("statistics")

    @cached_property
    def preset(self) -> dict[str, Any]:
        """What preset.json holds. Its paths start from the folder."""
        return _record(self.path / "preset.json")

    def _repr_png_(self) -> bytes | None:
        picture = self.path / "final.png"
        return picture.read_bytes() if picture.exists() else None


class Sweep(_Folder):
    """A sweep's folder."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, "sweep.json")

    @cached_property
    def summary(self) -> Table:
        """The columns of summary.csv, with a row for each case."""
        summary = self.table("summary")
        for place, key in enumerate(self.record["varied"]):  # the record tells a text from a number
            values = [case["values"][place] for case in self.record["cases"]]
            if all(isinstance(value, str) for value in values) or all(isinstance(value, bool) for value in values):
                summary[key] = np.array(values)
        return summary

    @cached_property
    def runs(self) -> list[Run | None]:
        """One for each row of the summary. A case that has not started has None."""
        folders = [self.path / name for name in self.summary["run"]]
        return [Run(folder) if (folder / "run.json").exists() else None for folder in folders]


def load(folder: PathLike) -> Run | Sweep:
    """Reads a folder that `meniscus run` or `meniscus sweep` has written. It needs no program and no GPU."""
    path = Path(folder).expanduser()
    if (path / "sweep.json").exists():
        return Sweep(path)
    if (path / "run.json").exists():
        return Run(path)
    raise InputError(f"{path}: has neither run.json nor sweep.json. Name the folder of a run or a sweep.")
