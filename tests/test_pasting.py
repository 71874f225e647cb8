"""Whatever is printed of a solution can be pasted back as a position."""

import json
import random
import re
from dataclasses import replace
from itertools import islice, product
from textwrap import indent

import pytest
from chess_brute_force import solved_problem
from grid_brute_force import solved_tray

import pittari
from pittari import Chess, Packing, Piece, Placement
from pittari.geometry.grids import GRIDS

NAMES = [
    "A",
    "B",
    "b",
    "0",
    "01",
    "red",
    "rose",
    "Apple",
    "縦",
    "横長",
    "a=b",
    "x/y z",
    "z",
    "\x1b[",
]
LABELS = [".", "A", "B", "r", "1", "Monday", "A*", "縦", "月曜日", "a/b", "é", "x=y", "#"]
OWN = {"red": Piece("##", copies="any"), "blue": Piece("##", copies=2)}


def printed(picture, rng):
    """Yield it as a pipe and a terminal get it, and as it may be after copying."""
    coloured = picture.to_text(colour=True, width=rng.choice([12, 30, 200]))
    yield str(picture)
    yield rng.choice([coloured, re.sub(r"\x1b\[[\d;]*m", "", coloured)])
    yield indent(picture.to_text(width=12) + "\n", "   ").replace("\n", "\r\n")


def assert_pastes_back(puzzle, solution, rng):
    for text in [*printed(solution, rng), solution.to_json()]:
        assert set(puzzle.starting_from(text).placed) == set(solution.pieces), text


def random_packing(rng):
    """Return a puzzle on any grid, with awkward names, labels and colours, and twin kinds."""
    grid = GRIDS[rng.choice(list(GRIDS))]
    sides = [rng.randint(1, 2 if grid.width > 3 else 4) for _ in range(grid.dimensions)]
    box = product(*map(range, sides), *[range(len(grid.centres))] * bool(grid.centres))
    board = sorted(cell for cell in box if rng.random() < 0.9 or not any(cell))
    colours = rng.choice([[], [], ["R", "B"], ["red", "rose", "赤", "0"]])
    pieces = {}
    for name in rng.sample(NAMES, rng.randint(1, 4)):
        cells = {rng.choice(board)}
        for _ in range(rng.randint(0, 2)):
            near = set(grid.neighbours(max(cells))) & set(board)
            cells.add(rng.choice(sorted(near) if near and rng.random() < 0.9 else board))
        painted = {}
        for cell in sorted(cells) if colours else ():
            painted.setdefault(rng.choice(colours), []).append(cell)
        pieces[name] = Piece(sorted(cells), copies=rng.choice([1, "0..2", "any"]), colours=painted)
    return pieces, {
        "board": board,
        "grid": grid.name,
        "empty": "any",
        "wrap": rng.choice(["", "", "x"]),
        "labels": rng.choice([None, [rng.choice(LABELS) for _ in board]]),
        "barred": rng.sample(board, min(len(board) - 1, rng.choice([0, 1, 3]))),
    }


def test_any_packing_pastes_back():
    grids = set()
    for seed in range(70):
        rng = random.Random(seed)
        pieces, keys = random_packing(rng)
        puzzle = Packing(pieces=pieces, **keys)
        if listed := list(islice(puzzle.solutions(engine="search", threads=1), 30)):
            grids.add(keys["grid"])
            solution = rng.choice(listed)
            assert_pastes_back(puzzle, solution, rng)
            again = Packing(pieces=pieces, placed=str(solution), **keys)
            assert set(again.placed) == set(solution.pieces)
            assert pittari.loads(pittari.dumps(again)) == again
    assert grids == GRIDS.keys()


def test_a_pasted_solution_is_the_only_one_left_and_a_pasted_hint_is_followed():
    for seed in range(25):
        rng = random.Random(seed)
        tray, _, _ = solved_tray(rng, solvable=1, twins=seed % 2)
        puzzle = replace(tray, most=None).puzzle()
        if (solution := puzzle.solve()) and solution.pieces:
            left = puzzle.starting_from(str(solution)).solutions()
            assert [set(s.pieces) for s in left if len(s.pieces) <= len(solution.pieces)] == [
                set(solution.pieces)
            ]
            if (hint := puzzle.hint()).place:
                for text in printed(hint.picture, rng):
                    placed = puzzle.starting_from(f"{hint}\n{text}").placed
                    assert set(placed) == {*puzzle.placed, hint.place}, text


@pytest.mark.parametrize(
    ("board", "pieces", "keys"),
    [
        ("53x1", {"dot": Piece("#", copies="any")}, {}),
        ("62x3", {"D": Piece("##", copies="any")}, {"wrap": "xy"}),
        ("16x12", {"red": Piece("##", copies=48), "blue": Piece("##", copies="any")}, {}),
        ("20x8", {"gap": Piece("#.#", copies="any")}, {}),
        ("9x9", {f"n{number}": "#" for number in range(81)}, {}),
    ],
)
def test_more_pieces_than_letters_paste_back(board, pieces, keys):
    puzzle = Packing(board, pieces, **keys)
    assert_pastes_back(puzzle, puzzle.solve(), random.Random(0))


def test_any_chess_position_pastes_back():
    puzzles = [solved_problem(random.Random(seed))[0].puzzle() for seed in range(40)]
    puzzles += map(pittari.load, ["queens:8", "queens:11", "queens:27", "queens:201"])
    puzzles += [
        Chess("8x8", queen=2, rook=1, rule="peaceable"),
        Chess("201x2", king=2),
        Chess(regions="1122/1122/3344/3344"),
    ]
    for puzzle in puzzles:
        if solution := puzzle.solve():
            assert_pastes_back(puzzle, solution, random.Random(0))


def test_the_parts_of_a_chess_picture_stand_alone_and_must_agree():
    puzzle = pittari.load("queens:8")
    caption, *board, fen = str(solution := puzzle.solve()).split("\n")
    for text in (caption, "\n".join(board), fen):
        assert list(puzzle.starting_from(text).solutions()) == [solution]
    assert len(puzzle.starting_from("\n".join(board).replace("Q", ".", 3)).placed) == 5
    with pytest.raises(pittari.InputError, match="do not agree"):
        puzzle.starting_from(str(solution).replace("Q", ".", 1))


def test_the_command_takes_back_all_that_it_prints(command):
    for puzzle, flags in (
        (["--board", "3x3", "--pieces", "##", "--copies", "4", "--bar", "a3"], []),
        (["soma"], ["--take-apart"]),
    ):
        run = command("solve", *puzzle, *flags)
        again = command("count", *puzzle, "--place", run.stderr + run.stdout, "--json")
        assert json.loads(again.stdout)["count"] == "1"


def test_a_position_may_be_a_file_of_json_but_not_any_file(command, tmp_path):
    for name in ("one.json", "one.dat"):
        (tmp_path / name).write_text(pittari.load("soma").solve().to_json())
    assert command("count", "soma", "--place", "one.json").stdout.startswith("1 solution")
    refused = command("count", "soma", "--place", "one.dat")
    assert (refused.returncode, '--place "$(cat one.dat)"' in refused.stderr) == (2, True)


def test_a_letter_is_known_by_the_numbers_of_copies_or_is_refused():
    assert Packing("4x1", OWN, placed="A A B B").solve() == Packing("4x1", OWN).solve()
    assert Packing("4x1", OWN).starting_from("AABB").count().count == 1
    for text in ("AA", "A A . . . .", "rr"):
        with pytest.raises(pittari.InputError, match=r'last row, "\w=red" or "\w=blue"'):
            Packing("6x1", OWN).starting_from(text)
    for name, count in (("red", 1), ("blue", 2)):
        assert Packing("6x1", OWN).starting_from(f"AA/A={name}").count().count == count
    with pytest.raises(pittari.InputError, match='did you mean "blue"'):
        Packing("6x1", OWN).starting_from("AA/A=bleu")


def test_a_saved_drawing_keeps_its_meaning():
    reds = (Placement("red", ((0, 0), (1, 0))), Placement("red", ((2, 0), (3, 0))))
    text = pittari.dumps(Packing("8x1", OWN, placed=reds))
    assert 'placed = "AABB...."' in text
    assert pittari.loads(text).placed == reds


def test_solutions_that_differ_only_in_colours_look_different():
    # These two names get spots of one colour.
    piece = Piece("##", colours={"ab": [(0, 0)], "ba": [(1, 0)]})
    first, second = Packing("2x1", {"D": piece}).solutions()
    assert (str(first), str(second)) == tuple(
        f"D D\ncolours: a=ab  b=ba\n{row}" for row in ("a b", "b a")
    )
    assert first.to_svg() != second.to_svg()
