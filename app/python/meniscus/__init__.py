"""Drives Meniscus, the lab for real-time liquid, from a script or a notebook."""

from ._commands import Knob, knobs, presets, run, sweep
from ._errors import InputError, MeniscusError, MeniscusWarning, RunError
from ._folders import Run, Sweep, load
from ._program import VERSION
from ._simulation import Simulation, State

__version__ = VERSION
__all__ = [
    "InputError",
    "Knob",
    "MeniscusError",
    "MeniscusWarning",
    "Run",
    "RunError",
    "Simulation",
    "State",
    "Sweep",
    "knobs",
    "load",
    "presets",
    "run",
    "sweep",
]
