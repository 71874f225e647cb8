import functools
import os
import signal
import subprocess
import sys
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings
from launcher import Launcher

from pittari import tuning
from pittari.engines import kernel as kernels
from pittari.engines.search.sizing import Sizer
from pittari.runtime import memory
from pittari.solve.attempt import Attempt

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would every command that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(params=kernels.NAMES)
def kernel(request, monkeypatch):
    """Runs a test on each code path."""
    if request.param not in kernels.available():
        pytest.skip(f"the {request.param} kernel does not run here")
    monkeypatch.setenv("PITTARI_KERNEL", request.param)
    return request.param


@pytest.fixture(autouse=True)
def _one_look_at_free_memory(monkeypatch):
    """Reading the system's files anew would be a tenth of the time of each tiny sweep."""
    monkeypatch.setattr(memory, "free_memory", functools.cache(memory.free_memory))


@pytest.fixture
def native():
    if kernels.current() is None:
        pytest.skip("too slow without the compiled kernel")


@pytest.fixture
def tune(monkeypatch):
    """Changes some numbers of the tuning, for the runs that start from then on."""
    return lambda **numbers: monkeypatch.setattr(
        tuning, "DEFAULT", tuning.DEFAULT._replace(**numbers)
    )


@pytest.fixture
def as_if_large(tune):
    """Sends small puzzles down the paths of large ones: plans, threads and many turns."""
    tune(
        small_tree=0,
        first_probe_nodes=30,
        nodes_per_reduced_node=0,
        fewest_probed_nodes=10,
        planning_share=300,
        most_splits=6,
        nodes_per_split_item=0,
        bitsliced_nodes=40,
        items_per_batch=100,
        alone_seconds=0,
        turn_seconds=0.0005,
    )


@pytest.fixture
def in_turns(tune, monkeypatch):
    """Sends small puzzles to the team of finders, whose turns are then very short."""
    monkeypatch.setattr(Attempt, "short_nodes", 1)
    tune(sweep_effort_per_entry=10)
    tune(team_turn=300, leading_share=0.5, stuck_nodes=0, effort_per_clause=0, finds_per_turn=2)


@pytest.fixture
def early_races(monkeypatch, tune, as_if_large):
    """Lets the sweep compete on small puzzles, and overtake a search that has begun."""
    tune(small_search=3, nodes_per_sweep_entry=0, first_try_nodes=1)
    monkeypatch.setattr(Sizer, "size", lambda _sizer, _job, _effort=0: 4.0)


@pytest.fixture(scope="session")
def launcher(tmp_path_factory):
    if not hasattr(os, "fork"):
        yield None
        return
    with closing(Launcher(tmp_path_factory.mktemp("launcher"))) as launcher:
        yield launcher


@pytest.fixture
def command(launcher, tmp_path):
    """Runs `pittari` in an empty folder. With `stdin` or any option, it starts a new Python."""

    def run(*arguments, stdin=None, **options):
        words = list(map(str, arguments))
        if launcher and stdin is None and not options:
            return subprocess.CompletedProcess(words, *launcher.run(words, tmp_path))
        return subprocess.run(
            [sys.executable, "-m", "pittari", *words],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            check=False,
            **options,
        )

    return run
