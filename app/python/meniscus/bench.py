"""Times what a script adds to the program: `python -m meniscus.bench`."""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable

from . import Simulation, run

_ROUNDS = 200


def _median_ms(work: Callable[[], object], rounds: int) -> float:
    spans = []
    for _ in range(rounds):
        start = time.perf_counter()
        work()
        spans.append(1000 * (time.perf_counter() - start))
    return statistics.median(spans)


def main() -> None:
    """Prints the figures for the benchmark's dam break."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cells", type=int, default=32, help="in a metre; 32 is the case 4m")
    cells = parser.parse_args().cells
    preset = {
        "simulation": "tank",
        "knobs": {"tank.size": [5, 3, 2], "grid.cell_size": 1 / cells, "time.step": 1 / 240},
        "scene": {"liquid": [{"shape": "box", "min": [0, 0, 0], "max": [2.8125, 2.75, 2]}]},
    }
    with tempfile.TemporaryDirectory() as folder:
        alone = statistics.median(run(preset, folder, steps=_ROUNDS, picture=False).table("profile")["total_ms"])
    with Simulation(preset) as tank:
        called = _median_ms(tank.step, _ROUNDS)
        print(f"Device: {tank.device}")
        print(f"A step takes {alone:.3f} ms in `meniscus run` and {called:.3f} ms from Python: {called - alone:+.3f}.")
        print(f"Reading the metrics takes {_median_ms(lambda: tank.metrics, _ROUNDS):.3f} ms.")
        print(f"{len(tank.particles()['id']):,} particles arrive in {_median_ms(tank.particles, 9):.1f} ms.")


if __name__ == "__main__":
    main()
