"""The command line's `run`, `sweep`, `knobs` and `presets`."""

import contextlib
import json
import os
import pty
import re
import signal
import subprocess
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

from ._errors import InputError, RunError
from ._folders import Run, Sweep
from ._program import failure, pass_on_warnings, program
from ._progress import Progress, in_notebook
from ._values import PathLike, PresetLike, assignments_of, source_of, text_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

_BAR = re.compile(rb"\r\[[#.]*\] +(\d+)%[^\x1b]*\x1b\[K")


class RunOptions(TypedDict, total=False):
    """The options of `meniscus run`. `from_` is --from, and `size` is (width, height)."""

    seconds: float
    steps: int
    from_: float
    device: int | str
    export: str | Sequence[str]
    every: float
    size: tuple[int, int]
    video: bool
    picture: bool
    checkpoint_every: int
    resume: bool
    force: bool


class SweepOptions(RunOptions, total=False):
    """Those that `meniscus sweep` has too."""

    jobs: int
    slurm: bool
    sbatch: Sequence[str]


def _arguments(options: Mapping[str, Any]) -> list[str]:
    arguments = []
    for name, value in options.items():
        option = "--" + name.rstrip("_").replace("_", "-")
        if value is False and name in ("picture", "video"):
            arguments.append(f"--no-{name}")
        elif value is True:
            arguments.append(option)
        elif name == "size" and not isinstance(value, str | None):
            arguments.append(f"{option}={'x'.join(map(str, value))}")
        elif value is not None and value is not False:
            each = value if isinstance(value, tuple | list) else [value]
            arguments += [f"{option}={text_of(one, name)}" for one in each]
    return arguments


def _watch(errors: int, printed: bytearray) -> None:
    """Reads standard error to its end, and shows the bar that the program draws there."""
    progress = Progress()
    try:
        with contextlib.suppress(OSError):  # as a terminal ends
            while piece := os.read(errors, 1 << 16):
                printed += piece
                if bars := _BAR.findall(piece):
                    progress.show(int(bars[-1]) / 100)
    finally:
        progress.clear()


def _execute(arguments: Sequence[str], piped: str = "") -> str:
    """Returns what the program prints. Ctrl+C lets it close its files first."""
    if any("\0" in argument for argument in arguments):
        raise InputError("A name or a value has a NUL character. Take it out.")
    command = [program(), *arguments]
    printed = bytearray()
    # The program draws its bar only on a terminal.
    reader, writer = pty.openpty() if in_notebook() else os.pipe()
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as answer, open(reader, "rb"):
        given.write(piped.encode())
        given.seek(0)
        with open(writer, "wb"):
            environment = {**os.environ, "TERM": "xterm", "MENISCUS_END_WITH_PARENT": "1"}
            process = subprocess.Popen(command, stdin=given, stdout=answer, stderr=writer, env=environment)
        try:
            _watch(reader, printed)
        except BaseException:
            process.send_signal(signal.SIGINT)
            _watch(reader, printed)
            raise
        finally:
            code = process.wait()
        notes = _BAR.sub(b"", printed).replace(b"\x1b[K", b"").replace(b"\r", b"").decode(errors="replace")
        pass_on_warnings(notes)
        answer.seek(0)
        result = answer.read().decode()
        if code != 0 and "cases finished" in result:
            raise RunError(f"{result}{notes.splitlines()[-1]} meniscus.load reads what there is.")
        if code != 0:
            raise failure(code, notes)
        return result


def _require_known(options: Iterable[str], known: Mapping[str, object]) -> None:
    for name in options:
        if name not in known:
            raise InputError(f'There is no option "{name}". Use one of: {", ".join(known)}.')


def _write_folder(
    command: str, preset: PresetLike, out: PathLike, knobs: Mapping[str, object] | None, options: Mapping[str, Any]
) -> Path:
    source, text = source_of(preset)
    _execute([command, source, *_arguments({"out": out, "set": assignments_of(knobs), **options})], text)
    return Path(out).expanduser()


def run(
    preset: PresetLike, out: PathLike, knobs: Mapping[str, object] | None = None, **options: "Unpack[RunOptions]"
) -> Run:
    """Does `meniscus run` into the folder `out`, and loads that."""
    _require_known(options, RunOptions.__annotations__)
    return Run(_write_folder("run", preset, out, knobs, options))


def sweep(
    preset: PresetLike,
    out: PathLike,
    vary: Mapping[str, str | Iterable[object]],
    knobs: Mapping[str, object] | None = None,
    **options: "Unpack[SweepOptions]",
) -> Sweep:
    """Does `meniscus sweep`. `vary` gives each key its values, or a text such as "0.4:0.8:21"."""
    _require_known(options, SweepOptions.__annotations__)
    if not isinstance(vary, Mapping):
        raise InputError('vary: must be a dict, such as {"motion.frequency": [0.5, 0.6]}.')
    variations = [f"{key}={_list_of(values, key)}" for key, values in vary.items()]
    return Sweep(_write_folder("sweep", preset, out, knobs, {"vary": variations, **options}))


def _list_of(values: str | Iterable[object], key: str) -> str:
    if isinstance(values, str):
        return values
    if not isinstance(values, Iterable):
        raise InputError(f"vary: {key} needs a list of values, not {values!r}.")
    texts = [text_of(value, key) for value in values]
    for text in texts:
        if "," in text and not text.startswith("["):
            raise InputError(f'vary: {key} has the value "{text}", and a comma parts two values. Rename it.')
    return ",".join(texts)


@dataclass(frozen=True)
class Knob:
    """One setting of a simulation."""

    key: str
    default: Any
    unit: str
    help: str
    type: str
    min: float | None
    max: float | None
    choices: list[str] | None
    restarts: bool
    label: str
    group: str


def knobs(simulation: str = "tank") -> list[Knob]:
    """Those of "tank", "springs" or "glass". pandas.DataFrame makes a table of them."""
    entries = json.loads(_execute(["knobs", "--json", "--", simulation]))
    return [Knob(*(entry.get(field.name) for field in fields(Knob))) for entry in entries]


def presets() -> list[dict[str, str]]:
    """The built-in presets, as `meniscus presets --json` lists them."""
    return list(json.loads(_execute(["presets", "--json"])))
