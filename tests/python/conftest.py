import os

import pytest
from scenes import POOL

import meniscus

LONG = bool(os.environ.get("MENISCUS_LONG"))


def pytest_runtest_setup(item):
    if item.get_closest_marker("long") and not LONG:
        pytest.skip("This runs with scripts/test --long.")


@pytest.fixture(scope="session")
def shared_pool():
    with meniscus.Simulation(POOL) as tank:
        yield tank, tank.save()


@pytest.fixture
def tank(shared_pool):
    """The pool at its start. One process serves all tests, as compiling its kernels takes the longest."""
    tank, start = shared_pool
    tank.restore(start)
    return tank


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
