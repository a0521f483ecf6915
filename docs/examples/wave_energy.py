"""Controls a heaving buoy's damper in every step, and finds the power that it takes from the waves."""

import numpy as np

import meniscus

PERIOD, WIDTH = 1.0, 0.08
PRESET = {
    "simulation": "tank",
    "knobs": {
        "tank.size": [3.2, 0.48, WIDTH],
        "grid.cell_size": 0.04,
        "time.step": 0.02,
        "waves.kind": "regular",
        "waves.height": 0.05,
        "waves.period": PERIOD,
        "waves.beach": 1.5,
    },
    "scene": {
        "liquid": [{"shape": "box", "min": [0, 0, 0], "max": [3.2, 0.32, WIDTH]}],
        "bodies": [
            {"name": "buoy", "shape": "box", "min": [1, 0.24, -1], "max": [1.28, 0.4, 1], "density": 500, "free": ["y"]}
        ],
    },
}


def main(periods: int = 4, dampings: tuple[float, ...] = (1, 3, 9, 27)) -> list[float]:
    """Returns the mean power in W, for each damping in N·s/m."""
    powers = []
    with meniscus.Simulation(PRESET) as tank:
        tank.run(seconds=3 * PERIOD)
        arrived = tank.save()
        for damping in dampings:
            tank.restore(arrived)
            taken = []
            while tank.time < arrived.time + periods * PERIOD:
                force = -damping * tank.metrics["buoy_y_m_s"][-1]
                tank.push("buoy", force=[0, force, 0])
                tank.step()
                taken.append(-force * tank.metrics["buoy_y_m_s"][-2:].mean())
            powers.append(float(np.mean(taken)))
            print(f"A damping of {damping} N·s/m takes {1000 * powers[-1]:.1f} mW.")
    return powers


if __name__ == "__main__":
    main()
