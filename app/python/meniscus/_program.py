"""Finds the program, and reads what it prints."""

import functools
import os
import shutil
import subprocess
from pathlib import Path

from ._errors import InputError, MeniscusError, RunError, warn

VERSION = "0.1.0"
_BAD_INPUT = 2
_REMEDY = "Install the wheel that scripts/package builds, or set MENISCUS_PROGRAM to the program of this version."


def program() -> str:
    """The one that MENISCUS_PROGRAM names, or the wheel's own, or the one on the PATH."""
    bundled = Path(__file__).parent / "installed" / "bin" / "meniscus"
    wanted = os.environ.get("MENISCUS_PROGRAM") or (str(bundled) if bundled.exists() else "meniscus")
    path = shutil.which(wanted)
    if path is None:
        raise RunError(f'The program "{wanted}" was not found. {_REMEDY}')
    return _checked(os.path.abspath(path))


@functools.cache
def _checked(path: str) -> str:
    answer = subprocess.run([path, "--version"], stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
    if answer.returncode != 0:
        raise RunError(f"{path} does not start. {answer.stderr.strip()}")
    if answer.stdout.strip() != f"Meniscus {VERSION}":
        raise mismatch(path, f'says "{answer.stdout.strip()}"')
    return path


def mismatch(path: str, fault: str) -> RunError:
    """For a program that is not of this package's version."""
    return RunError(f"The package and the program don't match: the package is {VERSION}, and {path} {fault}. {_REMEDY}")


def pass_on_warnings(printed: str) -> None:
    """Takes what the program has written to standard error."""
    for line in printed.splitlines():
        if line.startswith("warning: "):
            warn(line.removeprefix("warning: "))


def failure(code: int, printed: str) -> MeniscusError:
    """For a program that has ended so, with this on standard error."""
    _, has_error, message = ("\n" + printed).partition("\nerror: ")
    if not has_error:
        how = f"was ended by signal {-code}" if code < 0 else f"has ended with the code {code}"
        message = f"The program {how}. {printed[-2000:]}"
    return (InputError if code == _BAD_INPUT else RunError)(message.strip())
