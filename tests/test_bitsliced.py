"""Counting in crowds gives what the plain search gives, at every width and however it is paused."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from models import FOREVER, brute_force, idle, in_pieces, jobs, models

from pittari.cover.model import ONCE, UNLIMITED, Bounds, Job, Model
from pittari.engines import kernel
from pittari.engines.search import native as native_search
from pittari.engines.search.reference import ReferenceSearcher
from pittari.engines.search.task import SearchTask
from pittari.engines.tasks import Turn
from pittari.tuning import Tuning

pytestmark = pytest.mark.usefixtures("native")


def counts(model, job, bitsliced_nodes):
    """The total and the nodes, which must be the same on each kernel and in small turns."""
    found = set()
    tuning = Tuning(bitsliced_nodes=bitsliced_nodes)
    for module in filter(None, kernel.available().values()):
        task = SearchTask(native_search.NativeSearcher(model, module, tuning), job)
        step = task.advance(Turn(FOREVER), idle)
        found.add((step.total, step.nodes))
    if bitsliced_nodes and step.nodes < 100 * bitsliced_nodes:
        by_weight, nodes, _ = in_pieces(task, random.Random(0), False)
        found.add((by_weight.total(), nodes))
    (only,) = found
    return only


def tiling(rng, cells):
    """Several cuttings of a row of cells, whose parts also draw on counted items."""
    options = []
    extras = rng.randint(0, 6)
    for _ in range(rng.randint(3, 40) if cells < 10 else rng.randint(3, 7)):
        order = sorted(range(cells), key=lambda cell: cell + rng.gauss(0, 1))
        while order:
            size = rng.choice([1, 2, 3, 4, 5] if cells < 20 else [cells // 12, cells // 6])
            held = rng.sample(range(cells, cells + extras), min(extras, rng.choice([0, 1, 1, 2])))
            options.append((*order[:size], *held))
            del order[:size]
    leasts = [rng.choice([0, 0, 1, 2, 3]) for _ in range(extras)]
    mosts = [max(1, least + rng.choice([0, 1, 2, 5, 20, UNLIMITED - 3])) for least in leasts]
    return Model([ONCE] * cells + list(map(Bounds, leasts, mosts)), options)


@settings(max_examples=200)
@given(models().flatmap(lambda model: st.tuples(st.just(model), jobs(model))), st.integers(1, 9))
def test_any_mix_of_features_agrees_with_brute_force(problem, bitsliced_nodes):
    model, job = problem
    assert counts(model, job, bitsliced_nodes)[0] == len(list(brute_force(model, job)))


def test_small_tilings_agree_with_the_reference():
    for seed in range(150):
        rng = random.Random(seed)
        model = tiling(rng, rng.randint(1, 6))
        expected = SearchTask(ReferenceSearcher(model), Job()).advance(Turn(FOREVER), idle).total
        for bitsliced_nodes in (2, 30, 1000):
            assert counts(model, Job(), bitsliced_nodes)[0] == expected, seed


@pytest.mark.parametrize("cells", [12, 50, 58, 62, 64, 65, 120, 127, 128, 190, 240, 250, 256, 290])
def test_every_width_agrees_with_the_plain_search(cells):
    solved = bitsliced = 0
    for seed in range(12):
        model = tiling(random.Random(seed * cells), cells)
        total, nodes = counts(model, Job(), 0)
        for bitsliced_nodes in (20, 1000):
            found = counts(model, Job(), bitsliced_nodes)
            assert found[0] == total, seed
            bitsliced += found[1] != nodes
        solved += total > 0
    assert solved
    assert bitsliced


def crowded(options):
    """Twelve cells have so many options, of three or four cells, that most come many times."""
    rng = random.Random(options)
    rows = [tuple(rng.sample(range(12), rng.choice([3, 4]))) for _ in range(options)]
    return Model([ONCE] * 12, rows)


@pytest.mark.parametrize("options", [100, 300, 700])
def test_items_with_many_live_options_agree_with_the_plain_search(options):
    model = crowded(options)
    assert counts(model, Job(), 10**7)[0] == counts(model, Job(), 0)[0] > 0


@pytest.mark.parametrize("options", [3000, 8191, 8192, 16383])
def test_every_kernel_makes_the_same_estimate(options):
    model = crowded(options)
    (estimate,) = {
        native_search.NativeSearcher(model, module, Tuning()).bitsliced_size(Job(), 1)
        for module in filter(None, kernel.available().values())
    }
    assert estimate > options**2
