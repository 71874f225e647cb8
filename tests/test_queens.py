import itertools
import math
import subprocess
import sys

import pytest
import queens_slices
from models import idle

import pittari
from pittari.engines import kernel as kernels
from pittari.engines.queens import SIZES
from pittari.engines.queens import counter as counters
from pittari.runtime.run import new_run

# OEIS A000170 and A002562, from n = 1.
COUNTS = [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596]
CLASSES = [1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752]


def lines(solutions):
    return [str(solution).split("\n")[0] for solution in solutions]


def test_published_counts(kernel):
    for n in range(1, 10 if kernel == "python" else 15):
        result = pittari.load(f"queens:{n}").count()
        assert (result.count, result.distinct) == (COUNTS[n - 1], CLASSES[n - 1])


@pytest.fixture(params=kernels.NAMES[1:])
def compiled(request, monkeypatch):
    if request.param not in kernels.available():
        pytest.skip(f"the {request.param} kernel does not run here")
    monkeypatch.setenv("PITTARI_KERNEL", request.param)
    return kernels.current()


def total(counter):
    return counter.count(0, 1, counter.slice_count, math.inf, idle)[0]


def test_boards_whose_lists_are_split_many_times(compiled):
    assert total(compiled.QueensJoin(15, 1, 2**24, 2**24)) == 2279184
    assert total(compiled.QueensJoin(16, 1, 2**24, 2**24)) == 14772512


@pytest.mark.parametrize("sliced_rows", [0, 3])
def test_backtracking_from_the_borders(compiled, sliced_rows):
    for n in range(7, 11) if sliced_rows else range(2, 14):
        assert total(compiled.QueensBorders(n, sliced_rows)) == COUNTS[n - 1]


@pytest.mark.parametrize(
    ("largest", "hands", "shared", "per_thread"),
    [(11, 1, 0, 0), (12, 3, 5000, 500), (12, 7, 2**20, 2**20), (14, 1, 100_000, 12_000)],
)
def test_the_join_in_any_memory(compiled, largest, hands, shared, per_thread):
    for n in range(4, largest + 1):
        assert total(compiled.QueensJoin(n, hands, shared, per_thread)) == COUNTS[n - 1]


@pytest.mark.parametrize("n", [17, 20, 21, 22, 24, 25])
def test_slices_of_large_boards_against_backtracking(compiled, n):
    """This also fixes their numbers, which checkpoints hold."""
    join = compiled.QueensJoin(n, queens_slices.HANDS, 0, 2**20)
    pairs, samples = queens_slices.samples(n)
    assert join.slice_count == pairs * queens_slices.HANDS**2
    for number, expected in samples.items():
        assert join.count(number, 1, 1, math.inf, idle) == (expected, 1)


def test_each_size_starts_and_only_those(native):
    for n in SIZES:
        task = counters.Slices.of(n, new_run(threads=1)).whole()
        assert len(task.position) == task.workload.counter.slice_count > 0
    for n in (counters.JOINED.start - 1, counters.JOINED.stop):
        with pytest.raises(ValueError, match="4 to 25"):
            kernels.current().QueensJoin(n, 1, 0, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_the_join_keeps_within_the_memory_limit(native):
    """Unlimited, the quarters of this much work take 100 MB."""
    script = """
import pittari, threading
cancel = threading.Event()
def watch(progress):
    if progress.solutions > 10**7:
        cancel.set()
pittari.load("queens:21").count(memory="45MB", threads=2, progress=watch, cancel=cancel)
print(next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1])
"""
    peak = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert int(peak) < 45 * 1024


@pytest.mark.parametrize("engine", ["search", "queens"])
def test_each_native_engine_on_threads(native, as_if_large, engine):
    for n in range(2, 12):
        result = pittari.load(f"queens:{n}").count(engine=engine, threads=3)
        assert (result.count, result.distinct) == (COUNTS[n - 1], CLASSES[n - 1])


def test_solutions_come_in_lexicographic_order(kernel, as_if_large):
    assert lines(pittari.load("queens:4").solutions()) == ["2413", "3142"]
    puzzle = pittari.load("queens:8")
    every = lines(puzzle.solutions(threads=3))
    assert every[:3] == ["15863724", "16837425", "17468253"]
    assert every == sorted(set(every))
    assert len(every) == 92
    leaders = lines(puzzle.solutions(distinct=True))
    assert leaders == sorted(leaders)
    assert len(leaders) == 12


@pytest.mark.parametrize("barred", [[], [(0, 0), (6, 6)], [(0, 3), (3, 0), (6, 3), (3, 6)]])
def test_the_first_of_each_class_is_listed_in_order(kernel, barred):
    def images(rows):
        for _ in range(4):
            rows = tuple(6 - rows.index(y) for y in range(7))
            yield from (rows, rows[::-1])

    def rows_of(solutions):
        return [tuple(piece.cells[0][1] for piece in each.pieces) for each in solutions]

    puzzle = pittari.load("queens:7").starting_from(barred=barred)
    leaders = rows_of(puzzle.solutions(distinct=True))
    assert len(leaders) == puzzle.count().distinct > 1
    assert leaders == sorted(set(leaders))
    if len(barred) != 2:  # Those two leave only some of the symmetries.
        assert leaders == sorted({min(images(rows)) for rows in rows_of(puzzle.solutions())})


def test_x_is_the_column_and_y_the_row():
    solution = pittari.load("queens:4").solve()
    assert str(solution) == "2413\n. . Q .\nQ . . .\n. . . Q\n. Q . ."
    assert [piece.cells for piece in solution.pieces] == [
        ((0, 1),),
        ((1, 3),),
        ((2, 0),),
        ((3, 2),),
    ]


def test_large_boards_get_one_solution_at_once():
    for n in [*range(25, 62), 20000]:
        puzzle = pittari.load(f"queens:{n}")
        solution = puzzle.solve()
        puzzle.check(solution)
        assert len(solution.pieces) == n


@pytest.mark.parametrize(("width", "height"), [(1, 1), (1, 3), (2, 3), (4, 3), (3, 5), (4, 4)])
def test_any_number_on_any_rectangle(kernel, as_if_large, width, height):
    squares = list(itertools.product(range(width), range(height)))
    peaceful = [
        frozenset(queens)
        for size in range(5)
        for queens in itertools.combinations(squares, size)
        if all(
            x != u and y != v and abs(x - u) != abs(y - v)
            for (x, y), (u, v) in itertools.combinations(queens, 2)
        )
    ]

    def images(queens):
        for _ in range(2):
            for _ in range(2):
                yield (queens := frozenset((width - 1 - x, y) for x, y in queens))
                yield (queens := frozenset((x, height - 1 - y) for x, y in queens))
            if width == height:
                queens = frozenset((y, x) for x, y in queens)

    for least, most in [(0, 0), (1, 1), (2, 2), (3, 3), (4, 4), (5, 5), (0, 9), (1, 2), (2, 9)]:
        expected = [queens for queens in peaceful if least <= len(queens) <= most]
        classes = len({frozenset(images(queens)) for queens in expected})
        puzzle = pittari.Chess(f"{width}x{height}", queen=f"{least}..{most}")
        assert puzzle.count() == pittari.Result(count=len(expected), distinct=classes)
        assert len(set(puzzle.solutions())) == len(expected)
        assert len(list(puzzle.solutions(distinct=True))) == classes
