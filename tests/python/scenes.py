from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CELL = 0.04
SIZE = [0.48, 0.64, 0.08]
BOX = {"name": "box", "shape": "box", "min": [0.3, 0.4, -1], "max": [0.42, 0.52, 1], "mass": 2}
POOL = {
    "simulation": "tank",
    "knobs": {"tank.size": SIZE, "grid.cell_size": CELL, "time.step": 0.01},
    "scene": {
        "liquid": [{"shape": "box", "min": [0, 0, 0], "max": [0.2, 0.24, 0.08]}],
        "bodies": [BOX],
        "probes": [{"name": "floor", "kind": "pressure", "at": [0.06, 0, 0.04]}],
    },
}
SPRINGS = "springs-water"
