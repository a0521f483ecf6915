"""Interruptions, deaths and mismatches on either side of the pipes."""

import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pytest
from scenes import SPRINGS

import meniscus


def is_running(pid):
    status = Path(f"/proc/{pid}/stat")
    return status.exists() and status.read_text().rpartition(")")[2].split()[0] != "Z"


def arguments_of(pid):
    try:
        return Path(f"/proc/{pid}/cmdline").read_text().split("\0")
    except OSError:
        return []


def listening_sockets():
    def rows(name):
        table = Path("/proc/net", name)
        return [line.split() for line in table.read_text().splitlines()[1:]] if table.exists() else []

    accepts = "00010000"
    nodes = [row[6] for row in rows("unix") if row[3] == accepts]
    nodes += [row[9] for name in ("tcp", "tcp6", "udp", "udp6") for row in rows(name)]
    return {f"socket:[{node}]" for node in nodes}


def wait_until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_ctrl_c_stops_a_run_at_a_step_and_leaves_it_usable(tank):
    start = tank.save()
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        tank.run(seconds=1e6)
    tank.step()
    steps, digest = tank.steps, tank.state_hash
    assert np.array_equal(tank.metrics["step"], np.arange(steps + 1))
    tank.restore(start)
    tank.step(steps)
    assert tank.state_hash == digest


def test_the_program_listens_nowhere_and_its_death_is_an_exception():
    with meniscus.Simulation(SPRINGS) as springs:
        pid = springs._link._process.pid
        assert not listening_sockets() & {os.readlink(file) for file in Path(f"/proc/{pid}/fd").iterdir()}
        threading.Timer(0.1, os.kill, [pid, signal.SIGKILL]).start()
        for _ in range(2):
            with pytest.raises(meniscus.RunError, match="signal 9"):
                springs.run(seconds=1e6)
    with pytest.raises(meniscus.RunError, match="closed"):
        springs.step()


@pytest.mark.parametrize("work", ["Simulation(preset).run(1e6)", "run(preset, 'out', seconds=1e6)"])
def test_the_program_ends_when_python_is_killed(work):
    def workers():
        children = Path(f"/proc/{python.pid}/task/{python.pid}/children").read_text().split()
        return [pid for pid in children if {"serve", "run"} & set(arguments_of(pid))]

    with subprocess.Popen([sys.executable, "-c", f"import meniscus; preset = '{SPRINGS}'; meniscus.{work}"]) as python:
        wait_until(workers)
        time.sleep(0.5)
        [pid] = workers()
        python.kill()
    wait_until(lambda: not is_running(pid))


@pytest.mark.parametrize("version", ["0.0.1", meniscus.__version__])
def test_another_program_is_refused_by_its_version_or_its_protocol(monkeypatch, version):
    other = Path("other")
    other.write_text(f'#!/bin/sh\necho "Meniscus {version}"\n')
    other.chmod(0o755)
    monkeypatch.setenv("MENISCUS_PROGRAM", "./other")
    with pytest.raises(meniscus.RunError, match="don't match"):
        meniscus.Simulation()


def test_a_bad_preset_has_the_command_lines_message():
    for start in meniscus.Simulation, lambda preset: meniscus.run(preset, "out"):
        with pytest.raises(meniscus.InputError, match=r'^"dam-brake" is neither.*dam-break'):
            start("dam-brake")
        with pytest.raises(meniscus.InputError, match=r"^the preset: .*grid\.cell_size"):
            start({"simulation": "tank", "knobs": {"grid.cell_size": "fine"}})


def test_a_forked_process_cant_use_its_parents_simulation():
    script = f"""
import meniscus, os
springs = meniscus.Simulation("{SPRINGS}")
if os.fork() == 0:
    springs.step()
os.wait()
print(springs.steps)"""
    python = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert python.stdout == "0\n"
    assert "RunError: The simulation belongs to another process" in python.stderr


def test_closing_ends_another_threads_run():
    springs = meniscus.Simulation(SPRINGS)
    threading.Timer(0.1, springs.close).start()
    with pytest.raises(meniscus.RunError, match="closed"):
        springs.run(seconds=1e6)
