"""Finds, with SciPy, the lowest baffle that halves the sloshing in a swaying tank."""

from functools import cache

from scipy.optimize import brentq

import meniscus

PRESET = {
    "simulation": "tank",
    "knobs": {
        "tank.size": [0.8, 0.48, 0.08],
        "grid.cell_size": 0.04,
        "time.step": 0.025,
        "motion.sway": 0.008,
        "motion.frequency": 0.85,
    },
    "scene": {
        "liquid": [{"shape": "box", "min": [0, 0, 0], "max": [0.8, 0.24, 0.08]}],
        "obstacles": [{"name": "baffle", "shape": "box", "min": [0.36, -0.1, -1], "max": [0.44, 0.02, 1]}],
        "probes": [{"name": "wall", "kind": "elevation", "at": [0.04, 0, 0.04]}],
    },
}


def main(seconds: float = 8, tolerance: float = 0.002) -> float:
    """Returns the baffle's height."""
    with meniscus.Simulation(PRESET) as tank:
        start = tank.save()

        @cache
        def sloshing(height: float) -> float:
            tank.restore(start)
            tank.set("scene.obstacles.baffle.max.y", height)
            tank.run(seconds=seconds)
            waves = float(tank.metrics["wall_m"].std())
            print(f"A baffle of {height:.3f} m leaves waves of {1000 * waves:.1f} mm RMS.")
            return waves

        best = float(brentq(lambda height: sloshing(height) - sloshing(0.02) / 2, 0.02, 0.22, xtol=tolerance))
    print(f"A baffle of {best:.3f} m halves them.")
    return best


if __name__ == "__main__":
    main()
