"""Long options, as large burrs have, are searched on bit columns for up to twice as many items."""

import random

import pytest
from models import FOREVER, idle

from pittari.cover.model import AT_LEAST_ONCE, AT_MOST_ONCE, ONCE, Bounds, Job, Model
from pittari.cover.reduction import reduced
from pittari.engines import kernel
from pittari.engines.search.native import NativeSearcher
from pittari.engines.search.reference import ReferenceSearcher
from pittari.engines.tasks import Cursor, Probe, Turn
from pittari.tuning import Tuning

KERNELS = [native for native in kernel.available().values() if native]
LISTING = Turn(FOREVER, 10**6)


def burr(items, blocks=10, cuts=3):
    """Each block of cells is cut in two in a few ways, and other options straddle the blocks."""
    rng, options = random.Random(items), []
    cells = rng.sample(range(items), items)
    for number in range(blocks):
        block = cells[number::blocks]
        for _ in range(rng.randint(1, cuts)):
            rng.shuffle(block)
            options += [block[: len(block) // 2], block[len(block) // 2 :]]
    options += [rng.sample(cells, 30) for _ in range(150)]
    options = [(*option, items) if rng.random() < 0.2 else tuple(option) for option in options]
    rng.shuffle(options)
    return Model([rng.choice([ONCE, ONCE, AT_MOST_ONCE]) for _ in cells] + [Bounds(2, 5)], options)


@pytest.mark.parametrize("items", [300, 400, 511, 560])
def test_wide_columns_walk_the_same_tree(items):
    model, sample = burr(items), Probe(5, 100.0, 200, seed=items)
    reference = ReferenceSearcher(model)
    expected = reference.traverse(Job(), Cursor(), LISTING, idle)
    assert len(expected.solutions) > 1
    for native in KERNELS:
        searcher = NativeSearcher(model, native, Tuning())
        got = searcher.traverse(Job(), Cursor(), LISTING, idle)
        assert got[:3] == expected[:3]
        assert (got.sparse_nodes == 0) == (items < 512)
        assert searcher.probe(Job(), sample, idle) == reference.probe(Job(), sample, idle)
        assert searcher.traverse(Job(), Cursor(), Turn(FOREVER), idle)[0] == expected[0]


@pytest.mark.parametrize("native", KERNELS)
def test_a_count_that_stays_wide_leaves_the_lists_and_can_pause(native):
    """The first three items make the top of the tree broad, and use up no other item."""
    rest = burr(400, blocks=4)
    rest = Model([*rest.bounds[:-1], Bounds(0, 8)], rest.options)
    options = [tuple(item + 3 for item in option) for option in rest.options]
    model = Model([*[ONCE] * 3, *rest.bounds], options + [(0,), (1,), (2,)] * 7, in_order=True)
    searcher = NativeSearcher(model, native, Tuning())
    whole = searcher.traverse(Job(), Cursor(), Turn(FOREVER), idle)
    assert whole.sparse_nodes == 7 + 7**2 + 7**3
    each = ReferenceSearcher(rest).traverse(Job(), Cursor(), LISTING, idle)[0]
    total, cursor = 0, Cursor()
    while cursor is not None:
        step = searcher.traverse(Job(), cursor, Turn(FOREVER, nodes=500), idle)
        total, cursor = total + step[0], step.rest
    assert total == whole[0] == 7**3 * each > 0


@pytest.mark.parametrize("native", KERNELS)
def test_the_bound_on_a_set_cover_is_the_same_on_wide_columns(native):
    rng, items = random.Random(1), 400
    options = [(*rng.sample(range(items), rng.randint(200, 380)), items) for _ in range(24)]
    model = Model([AT_LEAST_ONCE] * items + [Bounds(0, 3)], options)
    expected = ReferenceSearcher(model).traverse(Job(), Cursor(), LISTING, idle)
    got = NativeSearcher(model, native, Tuning()).traverse(Job(), Cursor(), LISTING, idle)
    assert got[:3] == expected[:3]
    assert got.solutions
    assert not got.sparse_nodes


def test_the_reduction_blocks_options_and_loses_no_solution():
    model = burr(300, blocks=6)
    smaller = reduced(model, idle)
    assert len(smaller.blocked) > len(model.options) / 2
    found = [
        sorted(map(sorted, ReferenceSearcher(m).traverse(Job(), Cursor(), LISTING, idle).solutions))
        for m in (model, smaller)
    ]
    assert found[0] == found[1] != []
