"""A simulation that a script steps, reads and acts on."""

import json
import os
import subprocess
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import InputError
from ._link import Link
from ._metrics import Metrics
from ._program import program
from ._values import PIPED, PresetLike, Table, assignments_of, count_of, seconds_of, source_of, vectors_of


@dataclass(frozen=True)
class State:
    """All that a simulation was when it was saved. It can be pickled, for the same version of Meniscus."""

    time: float
    content: bytes = field(repr=False)


class Simulation:
    """A tank, a spring grid or a glass, in a process of its own. Units are SI, and y is up."""

    def __init__(
        self,
        preset: PresetLike = "dam-break",
        knobs: Mapping[str, object] | None = None,
        *,
        device: int | str | None = None,
    ) -> None:
        """`knobs` has any keys that --set takes, and `device` is as --device."""
        source, text = source_of(preset)
        assignments = assignments_of(knobs)
        self._link = Link()
        self._metrics = Metrics(self._link)
        #: The name of the device that it runs on.
        self.device = self._link.open(
            source=source, preset=text, assignments=assignments, device="" if device is None else str(device)
        )

    def close(self) -> None:
        """Ends its process, and frees the device's memory."""
        self._link.close()

    def __enter__(self) -> "Simulation":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def step(self, n: int = 1) -> None:
        """Takes so many steps. Ctrl+C stops it at the end of one."""
        self._link.call("advance", steps=count_of(n, "n"))

    def run(self, seconds: float) -> None:
        """Takes the fewest steps that cover so much more simulated time."""
        self._link.call("advance", seconds=seconds_of(seconds))

    def set(self, key: str, value: object) -> None:
        """Changes a knob or a scene's field. One that restarts the simulation warns if that loses anything."""
        self._link.call("set", assignments=assignments_of({key: value}), folder=os.getcwd())

    @property
    def time(self) -> float:
        """The simulated time, in s."""
        return float(self._link.call("now")["seconds"])

    @property
    def steps(self) -> int:
        """How many have been taken."""
        return int(self._link.call("now")["steps"])

    @property
    def state_hash(self) -> str:
        """As in run.json."""
        return str(self._link.call("hash"))

    @property
    def preset(self) -> dict[str, Any]:
        """Its present settings, with every knob, as a preset's file has them."""
        return dict(json.loads(self._link.call("preset")))

    @property
    def metrics(self) -> Table:
        """The columns of metrics.csv, with a row for the start and for each step."""
        return self._metrics.fetch()

    def particles(self, *, pressure: bool = False) -> Table:
        """The "position", "velocity" and "id" of each, in the order of the ids, and if asked for the "pressure"."""
        return self._link.call_with_arrays("particles", without=[] if pressure else ["pressure"])

    def grid(self) -> Table:
        """The arrays of --export grid, indexed [x, y, z]."""
        return {name: array.swapaxes(0, 2) for name, array in self._link.call_with_arrays("grid").items()}

    def surface(self) -> Table:
        """The liquid's closed surface, as "vertices" and as "triangles" that index those."""
        return self._link.call_with_arrays("surface")

    def picture(self, width: int = 640, height: int = 360) -> NDArray[np.uint8]:
        """What the preset's camera sees, as rows of red, green and blue from the top."""
        return np.ascontiguousarray(self._draw("picture", width, height)["pixels"][..., :3])

    def _draw(self, call: str, width: int, height: int) -> Table:
        return self._link.call_with_arrays(call, size=f"{count_of(width, 'width')}x{count_of(height, 'height')}")

    def save(self) -> State:
        """Keeps the water, the bodies, the settings, the pushes and the metrics so far."""
        saved = self._link.call_with_arrays("save")
        return State(float(saved["time"][0]), saved["state"].tobytes())

    def restore(self, state: State) -> None:
        """Goes on from a saved state, bit for bit. It may be another simulation's of the same kind."""
        if not isinstance(state, State):
            raise InputError(f"state: is a {type(state).__name__}. Give what save() has returned.")
        self._link.call_with_arrays("restore", [memoryview(state.content)])

    def set_particles(self, position: ArrayLike, velocity: ArrayLike | None = None) -> None:
        """Replaces the water. A full cell has particles.per_cell of them. Without a velocity they are at rest."""
        places = vectors_of(position, "position", 2)
        velocities = np.zeros_like(places) if velocity is None else vectors_of(velocity, "velocity", 2)
        if velocities.shape != places.shape:
            raise InputError(f"velocity: has {len(velocities)} rows, and position {len(places)}. Give each point one.")
        with np.errstate(over="ignore"):  # the program refuses what has become infinite
            given = [np.ascontiguousarray(part, np.float32).ravel().data for part in (places, velocities)]
        self._link.call_with_arrays("set_particles", given)

    def push(self, body: str, force: ArrayLike = (0, 0, 0), torque: ArrayLike = (0, 0, 0)) -> None:
        """Acts on a body's centre of mass, in N and N·m along the tank's axes, until its next push."""
        load = vectors_of(force, "force", 1).tolist() + vectors_of(torque, "torque", 1).tolist()
        self._link.call("push", body=str(body), load=load)

    def open_workbench(self) -> "subprocess.Popen[bytes]":
        """Opens its present settings in a window, which outlives the script. Returns that process."""
        with tempfile.TemporaryFile() as preset:
            preset.write(self._link.call("preset").encode())
            preset.seek(0)
            return subprocess.Popen([program(), PIPED], stdin=preset, start_new_session=True)

    def __repr__(self) -> str:
        if not self._link.close.alive:
            return "<meniscus.Simulation, closed>"
        return f"<meniscus.Simulation at {self.time:g} s on {self.device}>"

    def _repr_png_(self) -> bytes | None:
        return self._draw("png", 640, 360)["png"].tobytes() if self._link.close.alive else None
