"""A script's simulation against the command line's, and against mechanics."""

import pickle
from pathlib import Path

import numpy as np
import pandas
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scenes import CELL, POOL, SIZE, SPRINGS

import meniscus


def assert_same_table(table, expected):
    pandas.testing.assert_frame_equal(pandas.DataFrame(table), pandas.DataFrame(expected), check_exact=True)


def test_looking_at_a_tank_leaves_it_the_run_of_the_command_line(tank):
    tank.set("physics.gravity", np.array([0, -5, 0]))
    for _ in range(3):
        tank.run(seconds=0.02)
        tank.particles(), tank.grid(), tank.surface(), tank.metrics, tank.save()
    run = meniscus.run(POOL, "out", {"physics.gravity": (0, -5, 0)}, steps=6, picture=False)
    assert (tank.time, tank.steps, tank.state_hash) == (0.06, 6, run.state_hash)
    assert_same_table(tank.metrics, run.metrics)


@pytest.mark.parametrize("preset", [SPRINGS, "glass"])
def test_the_other_simulations_run_side_by_side_as_they_do_alone(preset):
    run = meniscus.run(preset, "out", steps=4, picture=False)
    with meniscus.Simulation(preset) as first, meniscus.Simulation(preset) as second:
        first.step(2)
        second.restore(first.save())
        for simulation in first, second:
            simulation.step(2)
            assert simulation.state_hash == run.state_hash
            assert_same_table(simulation.metrics, run.metrics)
        picture = first.picture(64, 36)
        assert (picture.shape, picture.dtype) == ((36, 64, 3), np.uint8)
        assert picture.std() > 0
        assert first._repr_png_().startswith(b"\x89PNG")
        with pytest.raises(meniscus.InputError, match="no particles"):
            first.particles()


def test_the_arrays_show_the_water_where_the_scene_puts_it(tank):
    volume = 0.2 * 0.24 * 0.08
    particles = tank.particles(pressure=True)
    assert_array_equal(particles["id"], np.arange(round(8 * volume / CELL**3)))
    assert_allclose(particles["position"].mean(axis=0), [0.1, 0.12, 0.04], atol=0.002)
    assert particles["pressure"].max() == pytest.approx(tank.metrics["floor_pa"][0], rel=0.2)

    grid = tank.grid()
    assert grid["velocity"].shape == (12, 16, 2, 3)
    assert grid["liquid_fraction"][:5, :6].sum() * CELL**3 == pytest.approx(volume, rel=0.1)
    assert grid["solid_fraction"][8, 11, 0] > 0.9

    surface = tank.surface()
    corners = surface["vertices"][surface["triangles"]]
    assert np.linalg.det(corners).sum() / 6 == pytest.approx(volume, rel=0.05)


def test_a_restored_state_goes_on_bit_for_bit_with_its_knobs_and_pushes(tank):
    tank.step(2)
    tank.set("physics.gravity.y", -3)
    tank.push("box", force=[1, 0, 0])
    state = pickle.loads(pickle.dumps(tank.save()))
    tank.step(3)
    digest, metrics = tank.state_hash, tank.metrics
    tank.set("physics.gravity.y", -20)
    tank.push("box")
    tank.step()
    tank.restore(state)
    assert tank.time == state.time == 0.02
    tank.step(3)
    assert tank.state_hash == digest
    assert_same_table(tank.metrics, metrics)


def test_an_episode_keeps_nothing_of_the_push_of_the_one_before(tank):
    start = tank.save()
    tank.step(2)
    digest, metrics = tank.state_hash, tank.metrics
    tank.push("box", force=[0, 50, 0])
    tank.restore(start)
    tank.step(2)
    assert tank.state_hash == digest
    assert_same_table(tank.metrics, metrics)


def test_a_push_obeys_newton_and_holds_until_the_next(tank):
    tank.push("box", force=[-4, 2 * 9.81, 0], torque=[0, 0, 0.01])
    tank.step(5)
    tank.push("box")
    tank.step(5)
    inertia = 2 * (0.12**2 + 0.12**2) / 12
    assert_allclose(tank.metrics["box_x_m_s"][[5, 10]], -4 / 2 * 0.05, rtol=1e-3)
    assert_allclose(tank.metrics["box_y_m_s"][[5, 10]], [0, -9.81 * 0.05], atol=1e-3)
    assert tank.metrics["box_rz_deg"][5] == pytest.approx(np.degrees(0.01 / inertia * 0.05**2 / 2), rel=0.01)


def lattice(low, high):
    axes = [np.arange(start + CELL / 4, end, CELL / 2) for start, end in zip(low, high, strict=True)]
    return np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 3)


def test_given_water_flies_as_it_is_thrown_while_all_else_goes_on(tank):
    tank.step(3)
    position = lattice([0.04, 0.08, 0], [0.16, 0.2, 0.08])
    velocity = np.broadcast_to([0.5, 1, 0], position.shape)
    tank.set_particles(position, velocity)
    assert_allclose(tank.particles()["position"], position, atol=1e-6)
    state = tank.save()
    tank.step(5)
    flight = [0.5 * 0.05, 0.05 - 9.81 * 0.05**2 / 2, 0]
    assert_allclose((tank.particles()["position"] - position).mean(axis=0), flight, atol=3e-4)
    assert tank.metrics["box_y_m_s"][-1] == pytest.approx(-9.81 * 0.08, rel=1e-3)
    assert_array_equal(tank.metrics["particles"][3:], len(position))
    digest = tank.state_hash
    tank.restore(state)
    tank.step(5)
    assert tank.state_hash == digest


def test_the_tank_takes_no_water_or_more_than_it_had_room_for(tank):
    tank.set("particles.max", 500)
    for position in np.empty((0, 3)), lattice([0, 0, 0], [0.48, 0.32, 0.08]):
        tank.set_particles(position)
        tank.step()
        assert tank.particles()["position"].shape == position.shape
    assert tank.metrics["floor_pa"][-1] == pytest.approx(1000 * 9.81 * 0.32, rel=0.03)


INSIDE = [[0.1, 0.1, 0.04]]


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda tank: tank.set_particles(np.zeros((4, 2))), r"position: must have the shape \(n, 3\)"),
        (lambda tank: tank.set_particles([["a", "b", "c"]]), "position: must be real numbers"),
        (lambda tank: tank.set_particles(INSIDE, np.zeros((2, 3))), "velocity: has 2 rows"),
        (lambda tank: tank.set_particles([*INSIDE, [0, np.nan, 0]]), r"position\[1\]"),
        (lambda tank: tank.set_particles(INSIDE, [[1e300, 0, 0]]), r"velocity\[0\]"),
        (lambda tank: tank.set_particles([*INSIDE, np.add(SIZE, 0.001)]), r"position\[1\].* not in the tank"),
        (lambda tank: tank.set_particles([[0.36, 0.46, 0.04]]), "in a solid"),
        (lambda tank: tank.set_particles(INSIDE * 1000), "times the density"),
        (lambda tank: tank.set("physics.gravty", 1), "physics.gravity"),
        (lambda tank: tank.set("grid.cell_size", -1), "grid.cell_size"),
        (lambda tank: tank.set("grid.cell_size", object()), "grid.cell_size"),
        (lambda tank: tank.push("bx", force=[0, 1, 0]), '"box"'),
        (lambda tank: tank.push("box", force=[0, np.inf, 0]), r"force\[1\]"),
        (lambda tank: tank.step(-1), "whole number"),
        (lambda tank: tank.run(seconds=np.nan), "seconds"),
        (lambda tank: tank.picture(0, 10), "no size"),
        (lambda tank: tank.restore(meniscus.State(0, tank.save().content[1:])), "damaged"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(tank, act, message):
    tank.step()
    before = tank.save()
    with pytest.raises(meniscus.InputError, match=message):
        act(tank)
    assert tank.metrics["step"].tolist() == [0, 1]
    tank.step()
    digest = tank.state_hash
    tank.restore(before)
    tank.step()
    assert tank.state_hash == digest


def test_a_knob_that_restarts_says_what_is_lost(tank):
    tank.step()
    with pytest.warns(meniscus.MeniscusWarning, match="restarted"):
        tank.set("particles.per_cell", 4)
    assert tank.metrics["particles"].tolist() == [4 * 5 * 6 * 2]


def test_a_failed_run_says_why_until_it_is_restored(tank):
    start = tank.save()
    tank.set_particles(INSIDE, [[9e4, 0, 0]])
    for _ in range(2):
        with pytest.raises(meniscus.RunError, match="substeps"):
            tank.step()
    tank.restore(start)
    tank.step()
    assert tank.time == 0.01


def test_apic_keeps_the_spin_of_given_water():
    preset = {"simulation": "tank", "knobs": POOL["knobs"] | {"transfer.scheme": "apic", "physics.gravity": [0, 0, 0]}}
    position = lattice([0.08, 0.16, 0], [0.4, 0.48, 0.08])
    arm = (position - [0.24, 0.32, 0]) * [1, 1, 0]
    with meniscus.Simulation(
        preset | {"scene": {"liquid": POOL["scene"]["liquid"]}}, {"physics.surface_tension": 0}
    ) as tank:
        velocity = np.cross([0, 0, 1], arm)
        tank.set_particles(position, velocity)
        tank.step()
        spin = np.cross(arm, tank.particles()["velocity"]).sum(axis=0)[2]
    # A transfer without the gradients loses a cell's square over two, of the mean square of the arm.
    assert 1 - spin / np.cross(arm, velocity).sum(axis=0)[2] < CELL**2 / 2 / (arm**2).sum(axis=1).mean() / 2


def test_a_rewritten_file_is_read_when_it_is_set_and_spoils_older_states():
    def write(distance):
        Path("sway.csv").write_text(f"time_s,x_m\n0,0\n1,{distance}\n2,0\n")

    write(0.01)
    with meniscus.Simulation(POOL, {"motion.file": "sway.csv"}) as tank:
        state = tank.save()
        write(0.125)
        tank.set("motion.file", "sway.csv")
        tank.step()
        assert tank.state_hash == meniscus.run(tank.preset, "out", steps=1, picture=False).state_hash
        with pytest.raises(meniscus.InputError, match=r"sway\.csv: has changed"):
            tank.restore(state)
