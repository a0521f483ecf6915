"""The manual's examples, cut short unless the run is a long one."""

import runpy

import pytest
from conftest import LONG
from scenes import ROOT


def example(name, **shorter):
    return runpy.run_path(ROOT / "docs" / "examples" / f"{name}.py")["main"](**({} if LONG else shorter))


def test_the_standing_wave_has_the_period_of_theory():
    assert example("standing_wave", periods=1.4) == pytest.approx(1, abs=0.01)


def test_the_tuned_baffle_lies_within_its_bracket():
    assert 0.06 < example("tune_baffle", seconds=2.5, tolerance=0.05) < 0.22


def test_the_buoy_takes_power_but_no_more_than_half_of_the_waves():
    # A symmetric body that only heaves can absorb half (Evans 1976). The group speed here is 0.92 m/s.
    incident = 1000 * 9.81 * 0.05**2 / 8 * 0.92 * 0.08
    assert incident / 20 < max(example("wave_energy", periods=1, dampings=(9,))) < incident / 2
