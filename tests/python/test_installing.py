"""The wheel and the repository's URL, each in a fresh environment outside the checkout."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from scenes import ROOT

pytestmark = pytest.mark.long

DAM_BREAK = """
import meniscus, sys
assert meniscus.__file__.startswith(sys.prefix), meniscus.__file__
with meniscus.Simulation("dam-break", knobs={"grid.cell_size": 0.1}) as tank:
    tank.run(seconds=0.1)
    assert tank.metrics["max_speed_m_s"][-1] > 0.1
"""


def install_and_run(source):
    plain = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "MENISCUS_PROGRAM")}
    # NumPy is this environment's, so that the test needs no network.
    subprocess.run([sys.executable, "-m", "venv", "--system-site-packages", "fresh"], env=plain, check=True)
    subprocess.run(["fresh/bin/pip", "install", "--quiet", "--no-index", source], env=plain, check=True)
    subprocess.run(["fresh/bin/python", "-c", DAM_BREAK], env=plain, check=True)
    assert b"dam-break" in subprocess.check_output(["fresh/bin/meniscus", "presets"], env=plain)


def test_the_wheel_runs_a_dam_break():
    subprocess.run([sys.executable, ROOT / "app" / "python" / "meniscus_wheel.py", "."], check=True)
    [wheel] = Path().glob("*.whl")
    install_and_run(wheel)


def test_the_repositorys_url_runs_a_dam_break():
    install_and_run(f"git+{ROOT.as_uri()}")
