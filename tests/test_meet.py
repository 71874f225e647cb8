"""Meeting in the middle counts what the plain search counts, and is chosen only where it pays."""

import random
import threading

import pytest
from hypothesis import given, settings
from models import FOREVER, brute_force, idle, models

import pittari
from pittari.cover.model import AT_MOST_ONCE, ONCE, Bounds, Job, Model
from pittari.engines.meet import MEET
from pittari.engines.search.reference import ReferenceSearcher
from pittari.engines.tasks import Cursor, Turn
from pittari.runtime.run import new_run

pytestmark = pytest.mark.usefixtures("native")

HEXOMINOES_IN_6X6 = {"board": "6x6", "pieces": "hexominoes", "copies": "any"}  # OEIS A172477


@pytest.fixture
def compiled(kernel):
    if kernel == "python":
        pytest.skip("this engine is only in the kernel")


def met(model, threads=1):
    tabulator = MEET.tabulate(model, [], new_run(threads=threads))
    return tabulator.count(FOREVER, lambda _share: None).total if tabulator.can_count else None


def cuttings(rng):
    """Several cuttings of a row of cells, whose parts also take pieces and counted items."""
    cells, pieces = rng.choice([4, 9, 14, 70, 130]), rng.choice([0, 2, 3, 5])
    counted = [
        Bounds(*rng.choice([(0, 2), (1, 3), (2, 2), (1, 99)])) for _ in range(rng.randrange(3))
    ]
    options = []
    for _ in range(rng.randint(2, 6)):
        order = sorted(range(cells), key=lambda cell: cell + rng.gauss(0, 0.6))
        while order:
            size = rng.choice([1, 2, 3] if cells < 20 else [cells // 10, cells // 5])
            counters = [cells + n for n in range(len(counted)) if rng.random() < 0.3]
            for piece in rng.sample(range(-2, pieces), 2):
                held = [cells + len(counted) + piece] * (piece >= 0)
                options.append((*order[:size], *counters, *held))
            del order[:size]
    own = [AT_MOST_ONCE if rng.random() < 1 / cells else ONCE for _ in range(cells)]
    return Model(own + counted + [ONCE] * pieces, options)


@settings(max_examples=150)
@given(models())
def test_any_small_model_is_counted_rightly_or_declined(model):
    plain = Model(model.bounds, model.options, colours=model.colours)
    assert met(plain) in (None, len(list(brute_force(plain))))


@pytest.mark.parametrize("short_list", [0, 30, 10**6])
def test_it_agrees_with_the_reference(compiled, tune, short_list):
    tune(short_list_of_halves=short_list)
    rng, solvable = random.Random(short_list), 0
    for _ in range(25):
        model = cuttings(rng)
        turn = Turn(FOREVER, nodes=3000)
        expected = ReferenceSearcher(model).traverse(Job(), Cursor(), turn, idle)
        if expected.rest is None and (total := met(model)) is not None:
            assert total == expected.found
            solvable += total > 0
    assert solvable >= 5


@pytest.mark.parametrize(
    "keys",
    [
        {"board": "5x5", "pieces": "pentominoes:LPTUY"},
        {"board": "5x5", "pieces": "tetrominoes", "empty": 5},
        {"board": "5x8", "pieces": "tetrominoes", "copies": 2},
        {"board": "5x6", "pieces": "tetrominoes", "orientations": "one-sided", "empty": 2},
        {"board": "5x5", "pieces": "pentominoes", "copies": "any"},
        {"board": "4x6", "pieces": "tetrominoes", "copies": "any", "wrap": "xy"},
        {"board": "4x5", "pieces": "tetrominoes", "copies": "0..1", "empty": "any"},
        {"board": "6x6", "pieces": "pentominoes:FILPTUX", "empty": 1},
        {"board": "3x10", "pieces": "pentominoes:LNPUVY", "wrap": "y"},
        {"board": "2x3x5", "pieces": "pentominoes:FLPTUV"},
    ],
)
def test_packings_and_their_classes_agree_with_the_search(keys):
    puzzle = pittari.Packing(**keys)
    found, expected = (puzzle.count(engine=engine) for engine in ("meet", "search"))
    assert (found.count, found.distinct) == (expected.count, expected.distinct)


@pytest.mark.parametrize("threads", [1, 3])
def test_published_counts(compiled, threads):
    assert pittari.load("pentominoes:6x10").count(engine="meet", threads=threads).distinct == 2339
    assert (
        pittari.Packing(**HEXOMINOES_IN_6X6).count(engine="meet", threads=threads).count == 451206
    )


def test_a_set_with_very_many_ways_is_split_over_several_entries():
    """Each of 22 pieces has two cells to itself, and the first few have many like options."""
    copies = [7] * 5 + [1] * 12 + [7] * 5
    options = [(2 * n, 2 * n + 1, 44 + n) for n, many in enumerate(copies) for _ in range(many)]
    assert met(Model([ONCE] * 66, options)) == 7**10


def test_a_count_with_pieces_that_passes_64_bits_is_given_up():
    def row(middle):
        options = [(n, 21 + n) for n in range(21) for _ in range(middle if n == 10 else 8)]
        return Model([ONCE] * 42, options)

    assert met(row(15)) == 15 * 8**20
    assert met(row(16)) is None


def test_it_refuses_what_it_cannot_count():
    with pytest.raises(pittari.InputError, match="only counts plain packings"):
        pittari.Packing("6x6", "pentominoes", copies="any", empty=1).count(engine="meet", by="X")
    dominoes = {"D": pittari.Piece("2x1", copies="any")}
    with pytest.raises(pittari.InputError, match="so many solutions"):
        pittari.Packing("2x93", dominoes).count(engine="meet")
    # This Fibonacci number is the last below 2**64.
    assert pittari.Packing("2x92", dominoes).count(engine="meet").count == 12200160415121876738


def test_it_is_chosen_for_a_long_search_and_not_for_a_short_one():
    long, short = [], []
    assert pittari.load("iq-puzzler-pro").count(log=long.append).complete
    pittari.load("pentominoes:6x10").count(log=short.append)
    assert "chosen: meet" in long
    assert not any("meet" in line for line in short)


def test_with_no_single_pieces_it_comes_before_the_sweep_only_on_wide_fronts(compiled):
    wide, narrow = [], []
    y_pentominoes = pittari.Packing("15x15", "pentominoes:Y", copies=45)
    assert y_pentominoes.count(log=wide.append).distinct == 212
    pittari.Packing("5x12", "tetrominoes", copies="any").count(symmetry="none", log=narrow.append)
    assert "chosen: meet" in wide
    assert sum("sweep" in line for line in wide) == 1  # That is its short try, before any plan.
    assert narrow[-1] == "chosen: sweep"


def test_a_graph_of_many_pages_takes_the_same_effort_on_any_threads(compiled):
    model = pittari.load("pentominoes:6x10").problem.model
    alone, shared = (
        MEET.tabulate(model, [], new_run(threads=n)).count(FOREVER, lambda _share: None)
        for n in (1, 3)
    )
    assert alone.total == shared.total == 4 * 2339
    assert alone.effort == shared.effort


def test_with_a_checkpoint_only_a_short_try_is_made(tune, tmp_path):
    puzzle, short, long = pittari.load("pentominoes:6x10"), [], []
    tune(tabulating_effort_per_entry=0, bitsliced_node_cost=100)
    assert puzzle.count(checkpoint=tmp_path / "short.json", log=short.append).distinct == 2339
    assert puzzle.count(checkpoint=tmp_path / "short.json", log=short.append).distinct == 2339
    assert short.count("chosen: meet") == 1
    tune(unsaved_effort=100)
    assert puzzle.count(checkpoint=tmp_path / "long.json", log=long.append).distinct == 2339
    assert "chosen: meet" not in long


def test_without_the_memory_another_engine_counts(tune, monkeypatch):
    tune(tabulating_effort_per_entry=0)
    monkeypatch.setattr("pittari.runtime.run.Run.spare_memory", lambda _run: 2**20)
    puzzle, log = pittari.load("pentominoes:6x10"), []
    assert puzzle.count(log=log.append).distinct == 2339
    assert any(line.startswith("meet: given up") for line in log)
    with pytest.raises(pittari.MemoryLimitError):
        puzzle.count(engine="meet")


@pytest.mark.parametrize("threads", [1, 2])
def test_it_reports_progress_and_can_be_stopped(threads):
    cancel, shares = threading.Event(), []

    def progress(seen):
        if seen.stage == "sweep":
            shares.append(seen.share)
            cancel.set()

    puzzle = pittari.Packing("8x8", "pentominoes", empty=4)
    result = puzzle.count(engine="meet", threads=threads, cancel=cancel, progress=progress)
    assert not result.complete
    assert 0 < shares[0] < 1
