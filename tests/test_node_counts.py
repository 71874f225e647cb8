"""The work done on some fixed puzzles, so that no change to the search passes unnoticed.

The figures are the same on every compiled kernel. If a change moves one on purpose, run the
benchmarks, and then write down the new figure.
"""

import math

import pytest
from models import idle

from pittari import Chess, Cover, Packing, load
from pittari.cover.model import Job
from pittari.engines import kernel
from pittari.engines.search.task import SearchTask
from pittari.engines.tasks import Turn
from pittari.runtime.run import new_run
from pittari.solve.census import Census


def langford(n):
    return Cover([[-k, at, at + k + 1] for k in range(1, n + 1) for at in range(2 * n - k - 1)])


# The nodes of a plain listing, of a plain count, and of a count as it is planned.
SEARCHES = {
    "nine-questions": (lambda: load("nine-questions"), 57_829, 59_222, 59_222),
    "pentominoes": (lambda: load("pentominoes:4x15"), 845_437, 574_258, 164_681),
    "soma": (lambda: load("soma"), 256_916, 251_399, 19_757),
    "hexiamonds": (lambda: load("hexiamonds:4x9"), 136_550, 126_078, 126_078),
    "one shape": (lambda: Packing("10x10", "####/.#..", copies="any"), 17_623, 17_656, 17_656),
    "torus": (lambda: Chess("11x11", queen=11, wrap="xy"), 3_905, 3_905, 3_905),
    "domination": (lambda: Chess("7x7", queen=4, rule="dominating"), 3_671, 3_671, 3_671),
    "army": (lambda: Chess("5x5", king=2, queen=1, knight=2), 3_728, 3_728, 3_728),
    "undeclared symmetry": (lambda: langford(12), 2_855_604, 2_857_974, 1_428_454),
}


@pytest.fixture(params=[name for name, module in kernel.available().items() if module])
def _each_kernel(request, monkeypatch):
    monkeypatch.setenv("PITTARI_KERNEL", request.param)


@pytest.mark.usefixtures("_each_kernel")
@pytest.mark.parametrize("name", SEARCHES)
def test_the_nodes_of_a_search(name):
    make, *expected = SEARCHES[name]
    puzzle = make()
    problem, run = puzzle.problem, new_run(engine="search", threads=1)
    task = SearchTask(run.searcher(problem.model), Job())
    listed, counted = (task.advance(Turn(math.inf, most), idle) for most in (10**7, 0))
    census = Census(problem.model, run).take(problem.group(idle))
    assert census.total == listed.total == counted.total
    assert [listed.nodes, counted.nodes, census.gauge.nodes] == expected


@pytest.mark.usefixtures("_each_kernel")
@pytest.mark.parametrize(
    ("puzzle", "line"),
    [
        (
            Packing("12x12", "dominoes", copies="any"),
            "sweep: 144 stages, a frontier of 13 bits, 4.7e+04 steps",
        ),
        (
            Packing("7x8", "tetrominoes", copies="any"),
            "sweep: 54 stages, a frontier of 22 bits, 4.5e+05 steps",
        ),
        (Chess("10x10", king="any"), "sweep: 82 stages, a frontier of 11 bits, 1.2e+04 steps"),
    ],
)
def test_the_steps_of_a_sweep(puzzle, line):
    lines = []
    puzzle.count(symmetry="none", log=lines.append)
    assert lines[-1] == "chosen: sweep"
    assert lines[-2].partition(" in ")[0] == line
