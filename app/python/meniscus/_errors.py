"""What the package raises, and warns of."""

import sys
import warnings
from types import FrameType


class MeniscusError(Exception):
    """The base of InputError and RunError."""


class InputError(MeniscusError, ValueError):
    """Bad input. Nothing has changed, and the message names the remedy."""


class RunError(MeniscusError, RuntimeError):
    """A run has failed, or the program could not do its work."""


class MeniscusWarning(UserWarning):
    """What the command line prints as a warning."""


def warn(message: str) -> None:
    """Warns at the line of the script that has called the package."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, MeniscusWarning, stacklevel=level)
