"""Starts a standing wave from a formula, and compares its period with linear theory."""

import numpy as np

import meniscus

LENGTH, DEPTH, CELL, AMPLITUDE, GRAVITY = 0.8, 0.24, 0.02, 0.01, 9.81
PRESET = {
    "simulation": "tank",
    "knobs": {"tank.size": [LENGTH, 0.32, 2 * CELL], "grid.cell_size": CELL, "time.step": 0.02},
    "scene": {
        "liquid": [{"shape": "box", "min": [0, 0, 0], "max": [LENGTH, DEPTH, 2 * CELL]}],
        "probes": [{"name": "wall", "kind": "elevation", "at": [CELL, 0, CELL]}],
    },
}


def main(periods: float = 4) -> float:
    """Returns the measured period over the theory's."""
    k = np.pi / LENGTH
    theory = 2 * np.pi / np.sqrt(GRAVITY * k * np.tanh(k * DEPTH))
    with meniscus.Simulation(PRESET) as tank:
        # Each particle of the still water goes where the wave has it at its crest.
        x, y, z = tank.particles()["position"].T
        reach = AMPLITUDE / np.sinh(k * DEPTH)
        tank.set_particles(
            np.column_stack([x - reach * np.cosh(k * y) * np.sin(k * x), y + reach * np.sinh(k * y) * np.cos(k * x), z])
        )
        tank.run(seconds=periods * theory)
        time, height = tank.metrics["time_s"], tank.metrics["wall_m"]
    falls = np.flatnonzero((height[:-1] > 0) & (height[1:] <= 0))
    crossings = time[falls] + np.diff(time)[falls] * height[falls] / (height[falls] - height[falls + 1])
    period = float(np.diff(crossings).mean())
    print(f"The period is {period:.4f} s, and theory has {theory:.4f} s.")
    return float(period / theory)


if __name__ == "__main__":
    main()
