"""The frontier sweep: against brute force, against the reference, and at its limits."""

import math
import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from models import brute_force, idle, models

import pittari
from pittari import Cover, Packing, Piece
from pittari.cover.model import Bounds, Model
from pittari.cover.stages import compile_sweep
from pittari.engines import kernel
from pittari.engines.sweep.native import NativeSweeper
from pittari.engines.sweep.reference import ReferenceSweeper
from pittari.engines.sweep.tables import Tables

PLENTY = 2**32


def sweepers(program):
    yield ReferenceSweeper(program, True, PLENTY)
    for native in filter(None, kernel.available().values()):
        yield NativeSweeper(program, True, PLENTY, native)


def outcomes(model, most, threads=1):
    """For each engine: its work, its counts, and some solutions spread over their numbers."""
    program = compile_sweep(model, 10**4, idle)
    for sweeper in sweepers(program):
        effort = sweeper.run(math.inf, threads, idle)
        tables = Tables(program, sweeper, idle)
        ranks = range(0, tables.total, tables.total // most + 1)
        yield effort.work, tables.by_weight, tables.least_cost, list(tables.solutions(ranks))


def dominoes(board):
    return Packing(board, {"D": Piece("2x1", copies="any")})


@settings(max_examples=500)
@given(models())
def test_sweepers_agree_with_brute_force_and_in_order(model):
    every = list(brute_force(model))
    least = min(map(model.cost, every), default=0)
    cheapest = [solution for solution in every if model.cost(solution) == least]
    reference, *others = outcomes(model, 10**6)
    assert reference[1:3] == (Counter(map(model.weight, cheapest)), least)
    assert sorted(reference[3]) == sorted(cheapest)
    assert others == [reference] * len(others)


@pytest.mark.parametrize("seed", range(4))
def test_keys_and_counts_of_several_words(seed):
    """Few states, since the first choice fixes the colours that all the later ones must have."""
    rng = random.Random(seed)
    rows, shared = 60, 30
    palettes = [[rng.randint(1, 9) for _ in range(shared)] for _ in range(3)]
    options, colours = [], []
    for row in range(rows):
        for palette in palettes * 3:
            held = rng.sample(range(shared), shared)
            counted = [rows + shared] * rng.randint(0, 2)
            options.append((row, *(rows + item for item in held), *counted))
            colours.append((0, *(palette[item] for item in held), *[0] * len(counted)))
    bounds = [Bounds(1, 1)] * rows + [Bounds(0, 1)] * shared + [Bounds(40, 70)]
    model = Model(bounds, options, colours=colours)
    if seed % 2:
        model = replace(model, costs=[0] * 500 + [1] * 40)
    assert compile_sweep(model, 10**4, idle).bits > 128
    reference, *others = outcomes(model, 5)
    assert reference[1][0] > 2**64
    assert others == [reference] * len(others)


def test_threads_change_nothing(native):
    puzzle = dominoes("18x18")
    assert puzzle.count(threads=5).count == 548943583215388338077567813208427340288  # OEIS A004003
    drawn = list(puzzle.sample(3, seed=1, threads=1))
    assert list(puzzle.sample(3, seed=1, threads=5)) == drawn
    for solution in drawn:
        puzzle.check(solution)


def test_every_engine_gives_up_at_the_same_budget():
    program = compile_sweep(dominoes("8x8").problem.model, 64, idle)
    verdicts = [[s.run(1.3**n, 1, idle).finished for s in sweepers(program)] for n in range(25, 45)]
    assert {tuple(set(verdict)) for verdict in verdicts} == {(False,), (True,)}


def test_counts_of_thousands_of_digits(kernel):
    length = 22000 if kernel == "portable" else 3000  # That passes Python's limit on digits.
    fewer, fibonacci = 1, 1
    for _ in range(length - 1):
        fewer, fibonacci = fibonacci, fewer + fibonacci
    result = dominoes(f"2x{length}").count(symmetry="none", engine="sweep")
    assert result.count == fibonacci
    assert str(result).startswith(str(fibonacci // 10 ** (length // 5)))
    assert repr(result).startswith("Result(count=")


@pytest.mark.parametrize("seed", range(3))
def test_a_shuffled_problem_is_swept_in_a_good_order(native, seed):
    rng = random.Random(seed)
    options = [list(option[:-1]) for option in dominoes("12x60").problem.model.options]
    items = list(range(720))
    for values in (options, items, *options):
        rng.shuffle(values)
    cover = Cover(options, items=items)
    assert compile_sweep(cover.problem.model, 64, idle).bits <= 14
    assert cover.count().count == dominoes("12x60").count().count


def test_without_memory_a_hopeless_count_stops(native):
    with pytest.raises(pittari.MemoryLimitError, match="more than the 200 KB of memory"):
        dominoes("30x30").count(memory="200KB")


def test_without_memory_the_search_takes_over(kernel, early_races):
    log = []
    assert dominoes("5x6").count(memory=1000, symmetry="none", log=log.append).count == 1183
    assert "chosen: sweep" not in log
    assert any("memory" in line for line in log)


def test_a_sweep_keeps_to_its_allowance(native):
    program = compile_sweep(dominoes("16x16").problem.model, 64, idle)
    peak = NativeSweeper(program, False, PLENTY, kernel.current()).run(math.inf, 1, idle).peak_bytes
    assert NativeSweeper(program, False, peak, kernel.current()).run(math.inf, 1, idle).finished
    for threads in (1, 4):
        with pytest.raises(MemoryError):
            NativeSweeper(program, False, peak // 2, kernel.current()).run(math.inf, threads, idle)


def test_a_sweep_proves_what_a_search_cannot(native):
    mutilated = "/".join(["." + "#" * 13, *["#" * 14] * 12, "#" * 13])
    assert dominoes(mutilated).solve() is None


@pytest.mark.parametrize("engine", ["search", "sweep"])
@pytest.mark.parametrize(
    "puzzle",
    [
        dominoes("4x4"),
        pittari.load("queens:7"),
        Packing(
            "3x2", {"A": Piece("2x1", copies="any"), "B": Piece("#", copies="0..2")}, empty="any"
        ),
    ],
)
def test_samples_are_uniform(as_if_large, puzzle, engine):
    every = list(puzzle.solutions())
    tally = Counter(puzzle.sample(100 * len(every), seed=7, engine=engine))
    assert tally.keys() == set(every)
    # Chi-squared, within four standard deviations of its mean.
    freedom = len(every) - 1
    statistic = sum((drawn - 100) ** 2 / 100 for drawn in tally.values())
    assert abs(statistic - freedom) < 4 * math.sqrt(2 * freedom)


def test_samples_of_a_vast_set_have_the_exact_share_of_a_placement(native):
    puzzle = dominoes("10x10")

    def watched(piece):
        return piece.cells == ((1, 0), (1, 1))

    split = puzzle.count(by=watched)
    share = split.by[1] / split.count
    hits = sum(any(map(watched, solution.pieces)) for solution in puzzle.sample(4000, seed=3))
    assert abs(hits - 4000 * share) < 4 * math.sqrt(4000 * share * (1 - share))


def test_a_longer_sample_starts_like_a_shorter_one():
    for puzzle in (dominoes("8x8"), pittari.load("queens:6")):
        assert list(puzzle.sample(30, seed=2))[:2] == list(puzzle.sample(2, seed=2))


def test_a_seed_draws_the_same_on_every_kernel(native, monkeypatch):
    draws = set()
    for name in kernel.available():
        monkeypatch.setenv("PITTARI_KERNEL", name)
        draws.add(tuple(pittari.load("queens:10").sample(3, seed=1)))
    assert len(draws) == 1
