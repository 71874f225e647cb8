"""The search by sides agrees with the engines that list cells, and finishes where they cannot."""

import math
import random
from itertools import islice, product

import pytest

import pittari
from pittari import Packing, Piece
from pittari.cover.problem import SYMMETRIES
from pittari.engines import kernel as kernels
from pittari.engines.skyline import SKYLINE
from pittari.families.packing.checker import check_solution
from pittari.runtime.run import new_run

pytestmark = pytest.mark.usefixtures("native")

MOST_LISTED = 300
SQUARED_SQUARE = [2, 4, 6, 7, 8, 9, 11, 15, 16, 17, 18, 19, 24, 25, 27, 29, 33, 35, 37, 42, 50]


def size(sides):
    return "x".join(map(str, sides))


def boxes(board, copies):
    return Packing(board, {f"B{name}": Piece(name, copies=n) for name, n in copies.items()})


def squares(board, sides):
    return boxes(board, {size([side, side]): 1 for side in sides})


def partridge(n):
    return boxes(size([n * (n + 1) // 2] * 2), {size([k, k]): k for k in range(1, n + 1)})


def finder_of(puzzle):
    return SKYLINE.find(puzzle.problem, new_run())


def found_by_sides(puzzle, effort=math.inf):
    """Give the checked solutions of a puzzle without waste, until the finder is exhausted."""
    finder = finder_of(puzzle)
    while True:
        finding = finder.advance(effort)
        if finding.solved:
            check_solution(puzzle.rules, finding.pieces)
            yield finding.pieces
        if finding.exhausted:
            return


def cut_up(rng, sides, parts):
    pieces = [list(sides)]
    for _ in range(parts - 1):
        piece = max(pieces, key=lambda piece: math.prod(piece) * rng.random())
        axis = rng.choice([axis for axis, side in enumerate(piece) if side > 1] or [None])
        if axis is not None:
            pieces.append(other := piece.copy())
            other[axis] = rng.randrange(1, piece[axis])
            piece[axis] -= other[axis]
    return pieces


def random_puzzle(seed, loose):
    """The pieces are cut from the box and then changed a little, so some puzzles are impossible."""
    rng = random.Random(seed)
    axes = rng.choice([2, 3])
    sides = [rng.randint(2, 7 if axes == 2 else 4) for _ in range(axes)]
    if rng.random() < 0.3:
        sides[1] = sides[0]
    parts = cut_up(rng, sides, rng.randint(2, 6))
    cells = list(product(*map(range, sides)))
    if rng.random() < 0.25:
        lost = min(math.prod(parts.pop()), 2) if len(parts) > 1 else 0
        cells = sorted(rng.sample(cells, len(cells) - lost))
    if loose:
        part, axis = rng.choice(parts), rng.randrange(axes)
        part[axis] = max(1, part[axis] - 1)
        rng.choice(parts)[rng.randrange(axes)] += rng.randint(0, 1)
    pieces = {}
    for number, part in enumerate(parts):
        if part not in parts[:number] or rng.random() < 0.1:
            n = parts.count(part)
            copies = rng.choice([n] * 6 + [f"0..{n + 1}", "1..", "any"])
            drawn = rng.sample(part, axes) if rng.random() < 0.3 else part
            turns = rng.choice(["free", "one-sided", "fixed"])
            shape = list(product(*map(range, drawn)))
            pieces[f"P{number}"] = Piece(shape, copies=copies, orientations=turns)
    empty = rng.choice(["any", "any", "1..3", 2, "0..1"]) if loose else 0
    puzzle = Packing(cells, pieces, empty=empty)
    if rng.random() < 0.2 and (solution := puzzle.solve()) and solution.pieces:
        return puzzle.starting_from([rng.choice(solution.pieces)])
    return puzzle


def test_without_waste_it_gives_every_solution_once():
    solvable = 0
    for seed in range(250):
        puzzle = random_puzzle(seed, loose=False)
        expected = list(islice(puzzle.solutions(engine="reference"), MOST_LISTED))
        found = list(islice(found_by_sides(puzzle), MOST_LISTED))
        assert len(set(found)) == len(found) == len(expected), seed
        if len(found) < MOST_LISTED:
            assert set(found) == {tuple(sorted(each.pieces)) for each in expected}, seed
        solvable += bool(found)
    assert 100 < solvable < 230


def test_with_waste_it_finds_a_solution_just_if_there_is_one():
    solvable = 0
    for seed in range(400):
        puzzle = random_puzzle(seed, loose=True)
        finder = finder_of(puzzle)
        finding = finder.advance(math.inf)
        assert finding.solved == (puzzle.solve(engine="reference") is not None), seed
        assert finding.solved or finding.exhausted
        if finding.solved:
            check_solution(puzzle.rules, finding.pieces)
            given = [finding.pieces]
            while puzzle.problem.shortcuts.bricks().waste.most and not finder.gave_up:
                further = finder.advance(math.inf)
                assert not further.exhausted, seed
                if further.solved:
                    assert further.pieces not in given, seed
                    check_solution(puzzle.rules, further.pieces)
                    given.append(further.pieces)
        solvable += finding.solved
    assert 100 < solvable < 330


@pytest.mark.parametrize("axes", [2, 3])
def test_tight_loose_packings_agree_with_the_search(axes):
    """Here bricks are long for their box, so the bounds and the gaps beside them decide."""
    answers = []
    for seed in range(60):
        rng = random.Random(seed)
        sides = [rng.randint(*((7, 11) if axes == 2 else (4, 6))) for _ in range(axes)]
        room, copies = math.prod(sides), {}
        for _ in range(12):
            part = [rng.randint(2, 6 if axes == 2 else 4) for _ in range(axes)]
            if n := min(rng.randint(1, 3), room // math.prod(part)):
                copies[size(part)] = copies.get(size(part), 0) + n
                room -= n * math.prod(part)
        puzzle = boxes(size(sides), copies)
        if (solution := puzzle.solve(engine="skyline")) is not None:
            puzzle.check(solution)
        answers.append(solution is not None)
        assert answers[-1] == (puzzle.solve(engine="search") is not None), seed
    assert 5 < sum(answers) < 55


def test_the_classes_and_symmetries_of_a_box_are_those_of_the_model():
    told = 0
    for seed in range(200):
        puzzle = random_puzzle(seed, loose=seed % 3 == 0)
        if (box := puzzle.problem.shortcuts.bricks().symmetry) is None:
            continue
        solutions = list(islice(puzzle.solutions(engine="search"), MOST_LISTED // 3))
        for symmetry in SYMMETRIES if 0 < len(solutions) < MOST_LISTED // 3 else ():
            classes = {box.class_of(solution.pieces, symmetry) for solution in solutions}
            assert len(classes) == puzzle.count(symmetry=symmetry, engine="search").distinct, seed
            assert box.order(symmetry) == len(puzzle.problem.item_maps(symmetry)), seed
            told += 1
    assert told > 60


@pytest.mark.parametrize("board", ["4x6x1", "1x1x24", "1x4x4"])
def test_a_thin_box_has_fewer_symmetries(board):
    problem = boxes(board, {"1x1x4": "any"}).problem
    for symmetry in SYMMETRIES:
        assert problem.shortcuts.bricks().symmetry.order(symmetry) == len(
            problem.item_maps(symmetry)
        )


def scaled(puzzle, factor):
    def amount(least, most):
        return f"{least}..{'' if most is None else most}"

    def larger(cells):
        steps = list(product(range(factor), repeat=len(cells[0])))
        return [
            tuple(factor * a + b for a, b in zip(c, s, strict=True)) for c in cells for s in steps
        ]

    pieces = {
        kind.name: Piece(
            larger(kind.shape), copies=amount(*kind.copies), orientations=kind.orientations
        )
        for kind in puzzle.rules.kinds
    }
    return Packing(larger(puzzle.rules.cells), pieces, empty=0)


def test_every_verb_agrees_on_a_puzzle_and_its_enlargement():
    """Without waste, enlarged bricks can only lie on the enlarged grid."""
    told = 0
    for seed in range(60):
        puzzle = random_puzzle(seed, loose=False)
        if puzzle.rules.placed or len(list(islice(puzzle.solutions(), 9))) == 9:
            continue
        expected = puzzle.count(engine="reference")
        large = scaled(puzzle, 4 if len(puzzle.rules.cells[0]) == 2 else 3)
        result = large.count()
        assert (result.count, result.distinct) == (expected.count, expected.distinct), seed
        assert len(list(large.solutions())) == expected.count, seed
        assert len(list(large.solutions(distinct=True))) == expected.distinct, seed
        told += bool(large.problem.shortcuts.coarse())
    assert told > 10


def test_the_smallest_simple_perfect_squared_square_is_unique():
    puzzle = squares("112x112", SQUARED_SQUARE)
    assert puzzle.symmetries() == puzzle.count().count == 8
    assert [puzzle.count(symmetry=symmetry).distinct for symmetry in SYMMETRIES] == [1, 2, 8]
    assert "encoding" not in vars(puzzle.problem)


def test_a_squared_rectangle_past_the_limits_of_a_model_is_counted():
    """This is Moron's rectangle, ten times as large."""
    puzzle = squares("320x330", [10, 40, 70, 80, 90, 100, 140, 150, 180])
    result = puzzle.count()
    assert (result.count, result.distinct) == (4, 1)
    assert len(list(puzzle.solutions(distinct=True))) == 1


@pytest.mark.parametrize(("n", "area"), [(7, 154), (10, 405), (13, 836), (15, 1265), (17, 1794)])
def test_consecutive_squares_need_the_published_area(n, area):
    puzzle = squares("smallest", range(1, n + 1))
    assert math.prod(map(len, map(set, zip(*cells_of(puzzle.solve()), strict=True)))) == area


def cells_of(solution):
    return [cell for piece in solution.pieces for cell in piece.cells]


def test_a_few_parcels_are_decided_whatever_their_size():
    cubes = {size([10 * n] * 3): 1 for n in (2, 3, 4)}
    assert boxes("40x50x70", cubes).solve() is not None
    assert boxes("49x49x89", cubes).solve() is None
    assert boxes("49x49x89", cubes).explain().kind == "search"


def test_de_bruijn_s_theorem_refutes_just_what_it_should():
    for sides, bar in product(product(range(4, 13), repeat=2), [4, 6]):
        puzzle = boxes(size(sides), {f"1x{bar}": "any"})
        if puzzle.problem.shortcuts.bricks().missing_divisor:
            assert puzzle.solve(engine="sweep") is None
        else:
            assert math.prod(sides) % bar or puzzle.solve(engine="sweep") is not None
    assert "a multiple of 16" in boxes("120x120", {"16x10": 90}).explain().text


def test_a_piece_that_is_too_long_is_named_on_a_vast_board():
    assert boxes("200x200", {"210x10": 1, "150x120": 1}).explain().kind == "piece"


def test_a_count_of_a_vast_board_with_many_solutions_is_refused():
    with pytest.raises(pittari.InputError, match="more than the limit"):
        boxes("240x240", {"30x60": "any"}).count()


def test_pieces_with_one_shape_are_searched_as_copies():
    puzzle = Packing("15x15x15", {f"B{number}": "4x5x6" for number in range(27)})
    check_solution(puzzle.rules, finder_of(puzzle).advance(1_000_000).pieces)


def test_a_loose_packing_has_further_solutions_but_no_count():
    puzzle = boxes("15x15x15", {"4x5x6": 27})
    assert len(set(islice(puzzle.solutions(engine="skyline"), 5))) == 5
    assert not boxes("5x5", {"2x2": 2}).count(engine="skyline").complete


def test_seeds_give_different_packings():
    puzzle = boxes("40x40", {"4x8": "any", "8x12": "any", "4x4": "any"})
    found = [SKYLINE.find(puzzle.problem, new_run()._replace(seed=seed)) for seed in range(1, 9)]
    packings = {finder.advance(math.inf).pieces for finder in found}
    assert len(packings) > 5
    for pieces in packings:
        check_solution(puzzle.rules, pieces)


@pytest.mark.parametrize(
    "puzzle",
    [
        lambda: partridge(9),
        lambda: squares("31x69", range(1, 19)),
        lambda: boxes("15x15x15", {"4x5x6": 27}),
        lambda: boxes("18x18x18", {"5x6x7": 27}),
        lambda: boxes("5x5x5", {"1x2x4": 13, "1x1x3": 3, "1x2x2": 1, "2x2x2": 1}),
        lambda: boxes("7x7x7", {"1x2x4": 41}),
    ],
)
def test_it_solves_known_hard_puzzles_with_little_effort(puzzle):
    puzzle = puzzle()
    check_solution(puzzle.rules, finder_of(puzzle).advance(20_000_000).pieces)


def test_lengths_beyond_the_table_of_sums_lose_nothing():
    puzzle = boxes("2x600", {"1x70": 1, "1x130": 1, "1x400": 1, "1x300": 2})
    assert len(set(found_by_sides(puzzle))) == 2 * math.factorial(3)


def test_the_order_depends_on_neither_pauses_nor_the_kernel(monkeypatch):
    puzzle = boxes("5x5x5", {"1x2x4": 6, "2x2x3": 6, "1x1x1": 5})
    orders = set()
    for name, effort in product(kernels.available().keys() - {"python"}, [1000, math.inf]):
        monkeypatch.setenv("PITTARI_KERNEL", name)
        orders.add(tuple(islice(found_by_sides(puzzle, effort), 3)))
    assert len(orders) == 1


def test_it_keeps_to_a_time_limit():
    with pytest.raises(pittari.StoppedError):
        partridge(8).solve(engine="skyline", time_limit=0.01)


@pytest.mark.parametrize(
    "keys",
    [
        {"pieces": {"L": "##/#."}},
        {"board": "##??/####"},
        {"wrap": "x"},
        {"most": "cells"},
        {"board": "2x2x2", "take_apart": True},
        {"grid": "hexagon"},
        {"forbid": "touching"},
        {"colours": "abab/baba"},
    ],
)
def test_other_rules_switch_it_off(keys):
    puzzle = Packing(**{"board": "4x2", "pieces": {"D": "2x1"}, "copies": "any", **keys})
    assert puzzle.problem.shortcuts.bricks() is None


def test_it_needs_the_compiled_kernel(monkeypatch):
    monkeypatch.setenv("PITTARI_KERNEL", "python")
    puzzle = boxes("4x2", {"2x1": 4})
    assert puzzle.count().count == 5
    with pytest.raises(pittari.InputError, match="needs the compiled kernel"):
        puzzle.solve(engine="skyline")
