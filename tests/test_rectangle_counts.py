"""The skyline's counter agrees with the engines that list cells, however its work is divided."""

import math
import pickle
import random
import threading
from collections import Counter
from itertools import product
from statistics import fmean

import pytest
from test_skyline import boxes, cut_up, partridge

from pittari import Packing, Piece
from pittari.engines.skyline.counter import whole_count
from pittari.engines.tasks import Turn
from pittari.runtime.run import new_run

pytestmark = pytest.mark.usefixtures("native")

MIXED = {"1x1": 1, "3x3": 3, "4x4": 3, "5x5": 2, "3x4": 3, "4x6": 2, "2x5": 1, "6x6": 1}
"""On 16x16, the search by cells finds that these have 968 solutions in 121 classes."""


@pytest.fixture(autouse=True)
def _no_head_start(tune):
    tune(head_start_before_counter=0)


def random_puzzle(seed):
    """Square boards with odd sides put the single brick on an axis, where its weight is a tie."""
    rng = random.Random(seed)
    width = rng.randint(1, 6)
    sides = [width, width if rng.random() < 0.5 else rng.randint(2, 7)]
    parts = cut_up(rng, sides, rng.randint(1, 6))
    if rng.random() < 0.2:
        rng.choice(parts).reverse()
    turns = rng.choice([["free"], ["fixed"], ["free", "fixed"]])
    kinds = Counter((*part, rng.choice(turns), rng.random() < 0.1) for part in parts)
    pieces = {
        f"P{number}": Piece(list(product(range(x), range(y))), copies=n, orientations=turning)
        for number, ((x, y, turning, _), n) in enumerate(kinds.items())
    }
    return Packing(list(product(*map(range, sides))), pieces, empty=0)


def task_of(puzzle):
    return whole_count(puzzle.problem.shortcuts.bricks(), new_run())


def total_of(tasks, nodes=2**63):
    """Halve the work after each turn, and pass it through its record."""
    total = 0
    while tasks:
        step = tasks.pop().advance(Turn(math.inf, nodes=nodes), lambda: None)
        total += step.total
        for half in (step.rest.halves() or [step.rest]) if step.rest else ():
            tasks += half.workload.restored(half.workload.recorded([half]))
    return total


def test_it_agrees_with_the_reference_however_it_is_paused_or_shared():
    counts = Counter()
    for seed in range(120):
        if task_of(puzzle := random_puzzle(seed)) is None:
            continue
        expected = puzzle.count(engine="reference", symmetry="none").count
        assert total_of([task_of(puzzle)]) == expected, seed
        assert total_of([task_of(puzzle)], nodes=1 + seed % 20) == expected, seed
        whole = task_of(puzzle)
        parts = [whole.workload.share([whole], part, 3, lambda: None) for part in (1, 2, 3)]
        assert sum(map(total_of, parts)) == expected, seed
        counts[bool(expected)] += 1
    assert counts[True] > 100
    assert counts[False] > 0


@pytest.mark.parametrize("seed", range(6))
def test_its_memo_and_bounds_agree_with_the_sweep_on_many_bricks(seed):
    rng = random.Random(seed)
    sides = [rng.randint(6, 8), 8]
    copies = Counter("{}x{}".format(*sorted(part)) for part in cut_up(rng, sides, 10))
    puzzle = boxes("{}x{}".format(*sides), copies)
    assert total_of([task_of(puzzle)], 500) == puzzle.count(engine="sweep", symmetry="none").count


def test_a_count_beyond_64_bits_is_left_to_the_sweep_but_would_be_exact(tune):
    puzzle = boxes("1x105", {f"1x{length}": 7 for length in range(1, 6)})
    assert task_of(puzzle) is None
    tune(skyline_packings=math.inf)
    assert total_of([task_of(puzzle)]) == math.factorial(35) // math.factorial(7) ** 5 > 2**64


def test_a_front_of_many_steps_loses_nothing():
    """The bars cannot turn, so each column has a pair, in either order."""
    bars = {
        f"B{n}": Piece([(0, y) for y in range(n)], copies=18, orientations="fixed") for n in (9, 12)
    }
    assert total_of([task_of(Packing(list(product(range(18), range(21))), bars))]) == 2**18


def test_the_partridge_puzzle_of_order_7_is_refuted_in_few_nodes():
    step = task_of(partridge(7)).advance(Turn(math.inf, nodes=400_000), lambda: None)
    assert (step.total, step.rest) == (0, None)


def test_a_path_of_other_bricks_is_refused():
    workload = task_of(partridge(3)).workload
    for path in ([-1], [5], [3 * 256], [64 * 256]):
        with pytest.raises(ValueError, match="does not belong"):
            total_of(workload.restored([path]))


def test_a_recipe_sets_up_the_same_count():
    task = task_of(boxes("16x16", MIXED))
    workload = pickle.loads(pickle.dumps(task.workload.recipe()))(None, new_run())
    assert total_of([workload.task(task.position)]) == total_of([task]) > 0


def test_large_bricks_are_counted_by_it_on_threads_and_in_parts(tune):
    tune(alone_seconds=0, turn_seconds=0)
    puzzle = boxes("16x16", MIXED)
    for settings in ({"threads": 1}, {"threads": 3, "engine": "skyline"}):
        result = puzzle.count(**settings)
        assert (result.count, result.distinct) == (968, 121)
        assert result.method == "counter"
    assert sum(puzzle.count(part=(part, 2)).count for part in (1, 2)) == 968


def test_a_stopped_count_goes_on_from_its_checkpoint(tune, tmp_path):
    tune(turn_seconds=0, seconds_between_reports=0)
    puzzle, saved, stop = boxes("16x16", MIXED), tmp_path / "saved", threading.Event()

    def progress(report):
        if report.solutions:
            stop.set()

    early = puzzle.count(checkpoint=saved, threads=1, cancel=stop, progress=progress)
    assert not early.complete
    assert 0 < early.count < 968
    log = []
    result = puzzle.count(checkpoint=saved, log=log.append)
    assert (result.count, result.distinct) == (968, 121)
    assert f"resumed, with {early.count} solutions found" in log


def test_its_probes_foretell_its_nodes_and_solutions():
    task = task_of(boxes("16x16", {"4x4": 4, "4x8": 3, "4x6": 4}))
    sample = task.workload.sampler(new_run(), True)
    sizes = [sample(task, None) for _ in range(20)]
    step = task.advance(Turn(math.inf), lambda: None)
    assert fmean(size.nodes for size in sizes) == pytest.approx(step.nodes, rel=0.2)
    assert fmean(size.solutions for size in sizes) == pytest.approx(step.total, rel=0.2)
