"""Times what a script adds to the program: `python -m meniscus.bench`."""

import argparse
import statistics
import time
from collections.abc import Callable

from . import Simulation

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
    with Simulation(preset) as tank:
        start = tank.save()

        def step_ms(calls: int) -> float:
            tank.restore(start)
            begin = time.perf_counter()
            for _ in range(calls):
                tank.step(_ROUNDS // calls)
            return 1000 * (time.perf_counter() - begin) / _ROUNDS

        spans = [(step_ms(1), step_ms(_ROUNDS)) for _ in range(5)]
        alone, called = (statistics.median(column) for column in zip(*spans, strict=True))
        print(f"Device: {tank.device}")
        print(f"A step takes {alone:.3f} ms in one long call, and {called - alone:.3f} ms more in a call of its own.")
        print(f"Reading the metrics takes {_median_ms(lambda: tank.metrics, _ROUNDS):.3f} ms.")
        print(f"{len(tank.particles()['id']):,} particles arrive in {_median_ms(tank.particles, 9):.1f} ms.")


if __name__ == "__main__":
    main()
