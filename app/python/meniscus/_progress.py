"""Shows how far a long run has come, in a notebook."""

import sys
import time
from typing import Any

_QUIET_SECONDS = 0.5


def in_notebook() -> bool:
    """Whether the output goes to a Jupyter kernel's cell."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return hasattr(shell, "kernel")


class Progress:
    """A bar that appears once the work has lasted a moment, and goes when it ends."""

    def __init__(self) -> None:
        self._start = time.monotonic()
        self._bar: Any = None

    def show(self, share: float) -> None:
        """Takes the share that is done."""
        if time.monotonic() - self._start < _QUIET_SECONDS or not in_notebook():
            return
        content = {
            "text/html": f'<progress value="{share:.3f}" style="width: 20em"></progress> {share:.0%}',
            "text/plain": f"{share:.0%}",
        }
        if self._bar is None:
            self._bar = sys.modules["IPython.display"].display(content, raw=True, display_id=True)
        else:
            self._bar.update(content, raw=True)

    def clear(self) -> None:
        """Takes the bar away."""
        if self._bar is not None:
            self._bar.update({"text/html": "", "text/plain": ""}, raw=True)
