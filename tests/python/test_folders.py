"""Runs, sweeps and lists through the command line, and what a notebook shows of them."""

import sys
from pathlib import Path
from types import SimpleNamespace

import pandas
import pytest
from scenes import SPRINGS

import meniscus


def test_a_sweep_is_an_ordinary_folder_of_runs():
    sweep = meniscus.sweep(SPRINGS, "-a b", {"random.seed": range(1, 3)}, steps=2, picture=False)
    loaded = meniscus.load("-a b")
    assert loaded.summary["status"].tolist() == ["finished"] * 2
    assert loaded.summary["shared_gpu"].tolist() == [False, False]
    assert [run.preset["knobs"]["random.seed"] for run in loaded.runs] == [1, 2]
    expected = pandas.read_csv(sweep.path / "case-001" / "metrics.csv", float_precision="round_trip")
    pandas.testing.assert_frame_equal(pandas.DataFrame(loaded.runs[1].metrics), expected, check_dtype=False)
    with pytest.raises(meniscus.InputError, match="--force"):
        meniscus.sweep(SPRINGS, "-a b", {"random.seed": "1:2:2"}, steps=2)


def test_names_stay_text_and_half_a_row_is_left_out():
    Path("run.json").write_text('{"status": "running"}')
    Path("statistics.csv").write_text("column,mean\n'-x_m,-1\n12,\n13,")
    table = meniscus.load(".").statistics
    assert table["column"].tolist() == ["-x_m", "12"]
    assert table["mean"][0] == -1
    with pytest.raises(meniscus.InputError, match=r"neither run\.json"):
        meniscus.load("nowhere")


def test_knobs_and_presets_are_listed():
    knobs = pandas.DataFrame(meniscus.knobs()).set_index("key")
    assert knobs.loc["physics.viscosity", ["default", "unit"]].tolist() == [0.001, "Pa·s"]
    assert knobs["help"].str.endswith(".").all()
    assert "dam-break" in [preset["name"] for preset in meniscus.presets()]


def test_a_notebook_shows_a_long_runs_progress(monkeypatch):
    shown = []

    def display(content, **_):
        shown.append(content["text/plain"])
        if len(shown) == 2:
            raise KeyboardInterrupt
        return SimpleNamespace(update=display)

    monkeypatch.setitem(sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: SimpleNamespace(kernel=1)))
    monkeypatch.setitem(sys.modules, "IPython.display", SimpleNamespace(display=display))
    with meniscus.Simulation(SPRINGS) as springs:
        for work in lambda: springs.run(seconds=1e6), lambda: meniscus.run(SPRINGS, "out", seconds=1e6, picture=False):
            shown.clear()
            with pytest.raises(KeyboardInterrupt):
                work()
            assert shown == ["0%", "0%", ""]
    assert meniscus.load("out").status == "interrupted"
