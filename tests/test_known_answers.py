"""Counts that others have published, and small ones that can be worked out by hand."""

import csv
from pathlib import Path

import pytest

import pittari
from pittari import Packing, Piece

CASES = Path(__file__).parents[2] / "shared" / "cases"
SLOW = {
    "one-sided-pentominoes-6x15",
    "one-sided-pentominoes-9x10",
    "one-sided-hexiamonds-obeirne",
    "polyhexes-1-to-4-4x10",
    "iq-puzzler-pro",
    "iq-puzzler-pro-5x11",
    "partridge-8",
    "tetris-cube",
    "y-pentomino-15x15",
}
IN_THE_CATALOG = {"bedlam-cube", "flat-pentacubes-3x4x5", "kanoodle-5x11", "y-pentacube-5x5x5"}


def answer(puzzle, **settings):
    result = puzzle.count(**settings)
    return result.count, result.distinct


def test_nine_questions(kernel):
    puzzle = pittari.load("nine-questions")
    placements = [option for option in puzzle.problem.model.options if len(option) == 8]
    assert len(placements) == 208
    assert answer(puzzle) == (16, 4)


def test_nine_questions_are_listed(native):
    puzzle = pittari.load("nine-questions")
    assert len(set(puzzle.solutions())) == 16
    assert len(list(puzzle.solutions(distinct=True))) == 4


def catalog_answers():
    with (Path(pittari.__file__).parent / "catalog" / "answers.tsv").open() as table:
        rows = csv.DictReader(table, delimiter="\t")
        return [pytest.param(row, id=row["puzzle"]) for row in rows if row["puzzle"] not in SLOW]


def assert_answers(puzzle, row):
    result = puzzle.count(symmetry=row["symmetry"])
    for key in ("count", "distinct", "optimum"):
        assert row.get(key, "") in ("", str(getattr(result, key)))
    if result.count:
        puzzle.check(puzzle.solve())


@pytest.mark.parametrize("row", catalog_answers())
def test_catalog(native, row):
    assert_answers(pittari.load(row["puzzle"]), row)


def test_soma_lists_each_solution_once_in_one_order(native):
    soma = pittari.load("soma")
    every = list(soma.solutions(threads=1))
    assert len(set(every)) == len(every) == 11520
    assert list(soma.solutions(threads=4)) == every
    assert len(list(soma.solutions(distinct=True))) == 240


L, J = "###/#..", "###/..#"


@pytest.mark.parametrize(
    ("puzzle", "expected"),
    [
        (Packing("2x1", {"A": "#", "B": "#"}), (2, 1)),
        (Packing("3x1", {"A": "#", "B": "#", "C": "#"}), (6, 3)),
        (Packing("3x1", {"A": Piece("#", copies=3)}), (1, 1)),
        (Packing("5x2", {"T": "###/.#.", "Z": "##./.##"}), (4, 1)),
        (Packing("5x2", {"T": "###/.#.", "Z": "##./.##"}, orientations="one-sided"), (2, 1)),
        (Packing("4x4", {"C": Piece("###/#../###", copies=2)}), (4, 1)),
        (Packing("3x1", {"A": Piece("#", copies="any")}, empty="any"), (8, 6)),
        (Packing("#?#?", {"A": Piece("#", copies="any")}), (4, 4)),
        (Packing("4x2", {"L": Piece(L, copies=2)}, orientations="fixed"), (0, 0)),
        (Packing("7x7", {"A": Piece("2x1", copies="any"), "B": Piece(L, copies="any")}), (0, 0)),
        (Packing("2x2", {"A": Piece("#", copies=10**12)}), (0, 0)),
        (Packing([[0, 0], [10**9, 10**9]], {"A": "#"}), (2, 1)),
    ],
)
def test_small_puzzles(kernel, puzzle, expected):
    assert answer(puzzle) == expected


def test_of_two_possible_partners_the_one_with_equal_copies_is_taken():
    pieces = {"spare": Piece(L, copies="0..1"), "L": Piece(L, copies=2), "J": Piece(J, copies=2)}
    with_spare = Packing("4x4", pieces, orientations="one-sided")
    del pieces["spare"]
    assert answer(with_spare) == answer(Packing("4x4", pieces, orientations="one-sided"))


def published():
    if not CASES.is_dir():
        return
    with (CASES / "expected.tsv").open() as table:
        for row in csv.DictReader(table, delimiter="\t"):
            if row["case"] not in SLOW | IN_THE_CATALOG:
                yield pytest.param(row, id=row["case"])


@pytest.mark.parametrize("row", list(published()))
def test_published_cases(native, row):
    assert_answers(pittari.load(CASES / f"{row['case']}.toml"), row)
