"""Chess problems as users meet them: published answers, positions, pictures and large boards."""

import json
import random
import re
from array import array
from xml.etree import ElementTree

import pytest
from models import idle
from test_studio_answers import ask

import pittari
from pittari import Chess
from pittari.engines import kernel as kernels
from pittari.engines.queens.repair import repair_queens
from pittari.formats import solution_file

LEVEL = "ACCCCGG/ABBCDGG/AABDDDD/BBBDFDD/EDDDFFD/EFFFFFF/EEEEEFF"
EIGHT = pittari.load("queens:8")
FACING = "white-rook@a1 black-rook@d1"
ARMY = Chess("8x8", queen=1, knight=2)


@pytest.mark.parametrize(
    ("puzzle", "expected"),
    [
        (Chess("11x11", amazon=11), {"count": 44, "distinct": 6}),  # OEIS A051223, A051224
        (Chess("7x7", king=2, queen=2, bishop=2, knight=1), {"count": 3063828}),
        (Chess("8x8", bishop="most"), {"count": 256, "optimum": 14}),
        (Chess("12x12", king="most"), {"count": 5109144543, "optimum": 36}),  # A018807
        (Chess("8x8", knight="any"), {"count": 101693175442}),  # A141243
        (Chess("8x8", knight="fewest", rule="dominating"), {"count": 2, "optimum": 12}),  # A103315
        (Chess("8x8", queen="fewest", rule="dominating"), {"count": 4860, "distinct": 638}),
        (Chess("8x8", queen="fewest", rule="independent-dominating"), {"distinct": 91}),  # A002567
        (Chess("6x6", queen="most", rule="peaceable"), {"distinct": 35, "optimum": 5}),  # A260680
        (Chess("11x11", queen=11, wrap="xy"), {"count": 88, "distinct": 2}),  # A051906, A053994
        (Chess("4x4x4", queen="most"), {"optimum": 7}),
        (Chess("10x10", rook=10), {"count": 3628800, "distinct": 456454}),  # A000903
        (Chess(regions=LEVEL), {"count": 4}),
        (EIGHT.starting_from("b4 d5"), {"count": 2}),
    ],
)
def test_published_answers(native, puzzle, expected):
    result = puzzle.count()
    assert {key: getattr(result, key) for key in expected} == expected
    puzzle.check(puzzle.solve())


def test_a_wall_makes_room_for_a_ninth_queen(native):
    walls = ([(x, y)] for x in range(8) for y in range(8))
    assert sum(Chess("8x8", queen=9, walls=wall).count().count for wall in walls) == 128


@pytest.mark.parametrize(
    "placed",
    [
        "B4,D5",
        ["b4", [3, 3]],
        "Qb4; Qd5",
        "queen@b4 Q@d5",
        {"Queen": ["b4", "d5"]},
        "8/8/8/3Q4/1q6/8/8/8 w - - 0 1",
    ],
)
def test_ways_to_write_a_position(placed):
    assert EIGHT.starting_from(placed) == EIGHT.starting_from("b4").starting_from("d5")
    assert ((1, 4),) in [piece.cells for piece in EIGHT.starting_from(placed).solve().pieces]


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: EIGHT.starting_from("b4 d6"), "the queens at b4 and d6 attack each other"),
        (lambda: EIGHT.starting_from("b9"), "b9 is off the 8x8 board"),
        (lambda: EIGHT.starting_from(barred="i1"), "barred: i1 is off the 8x8 board"),
        (lambda: EIGHT.starting_from("b4", barred="b4"), "b4 is on a barred square"),
        (lambda: EIGHT.starting_from("4b"), '"4b" is not a square'),
        (lambda: EIGHT.starting_from("Nb4"), 'there is no piece "knight"'),
        (lambda: EIGHT.starting_from("8/8/8"), "the FEN has 3 ranks"),
        (lambda: ARMY.starting_from("b4"), "say which piece"),
        (lambda: ARMY.starting_from("Qb4 Nb4"), "two pieces stand on b4"),
        (lambda: ARMY.starting_from("Qb4 Nc6"), "the knight at c6 attacks the queen at b4"),
        (lambda: ARMY.starting_from("Na1 Na2 Na3"), "3 knights, but the puzzle has 2"),
        (lambda: Chess("3x3", rook=2, walls="b2", placed="b2"), "b2 is on a wall"),
        (lambda: Chess("#.#", rook=1, placed="b1"), "b1 is off the board"),
        (lambda: Chess("3x3x3", rook=1, placed="b1"), 'like "b4z0"'),
        (lambda: Chess(regions=LEVEL, placed="a7 a5"), "file a has 2 pieces"),
        (lambda: Chess(regions="AAB/AB"), "row 2 has 2 squares"),
        (lambda: Chess("8x8", regions=LEVEL), "just the squares of the board"),
        (lambda: Chess("8x8", quen=8), 'did you mean "queen"'),
        (lambda: Chess("8x8", queen="mots"), 'did you mean "most"'),
        (lambda: Chess("8x8", queen="most", rook="fewest"), "cannot go together"),
        (lambda: Chess("8x8", queen=8, wrap="z"), "does not name axes"),
        (lambda: Chess("8x8", queen=8, each=2), "needs regions"),
        (lambda: Chess("8x8", a=1, moves={"a": {"leaps": [0, 0]}}), "is not a step"),
        (lambda: Chess("8x8", a=1, moves={"a": {"leap": [0, 1]}}), 'did you mean "leaps"'),
        (lambda: Chess("8x8"), "there are no pieces"),
        (lambda: pittari.loads('board = "8x8"\n[chess]\nqueen = 8\nwrap = "x"'), "move it above"),
    ],
)
def test_a_bad_set_up_is_named(build, message):
    with pytest.raises(pittari.InputError, match=re.escape(message)):
        build()


@pytest.mark.parametrize(
    ("attacks", "count", "words"),
    [("", 4, "pieces block attacks"), ('attacks = "through"', 6, "attacks pass through pieces")],
)
def test_a_knight_blocks_a_rook_unless_attacks_pass_through(attacks, count, words):
    puzzle = pittari.loads(
        f'board = "3x1"\nrule = "dominating"\n{attacks}\nchess = {{ rook = 1, knight = 1 }}'
    )
    assert puzzle.count().count == count
    assert words in puzzle.describe()
    assert "attacks" not in Chess("3x3", rook=1, queen=0, rule="dominating").describe()


def test_placed_enemies_may_face_each_other_while_there_is_room_for_a_blocker():
    def armies(placed, **keys):
        return Chess("4x1", rook=1, knight=1, rule="peaceable", placed=placed, **keys)

    (solution,) = armies(FACING).solutions()
    assert str(solution).split() == list("RNnr")
    assert str(armies(FACING).hint()) == "Place white knight on b1."
    for placed, keys in [
        (FACING, {"attacks": "through"}),
        (FACING, {"barred": "b1 c1"}),
        ("white-rook@b1 black-rook@c1", {}),
        ("white-knight@a1 white-rook@b1 black-rook@d1", {}),
    ]:
        with pytest.raises(pittari.InputError, match="attacks the black rook"):
            armies(placed, **keys)
    unshielded = Chess("4x1", rook=1, knight="any", rule="peaceable", placed=FACING)
    with pytest.raises(pittari.InvalidSolutionError, match="attacks the black rook"):
        unshielded.check(
            {"pieces": [{"name": name, "cells": cells} for name, cells in unshielded.placed]}
        )


def test_the_studio_stops_attacks_at_a_blocker_and_waits_for_one():
    def told(*moves):
        text = 'board = "5x1"\nrule = "peaceable"\nchess = { rook = 1, knight = 1 }'
        pieces = [{"name": name, "cells": [[x, 0]]} for name, x in moves]
        return ask("verdict", text=text, moves=pieces, foresee=False)

    assert list(map(tuple, told(("white rook", 0), ("white knight", 2))["attacked"])) == [
        (1, 0),
        (2, 0),
    ]
    assert told(("white rook", 0), ("black rook", 4))["verdict"]["state"] == "legal"
    verdict = told(("white knight", 0), ("white rook", 1), ("black rook", 4))["verdict"]
    assert (verdict["state"], list(map(tuple, verdict["cells"]))) == ("illegal", [(4, 0)])


def test_holes_let_attacks_pass_unless_they_are_walls():
    assert Chess("#.#", rook="most").count().optimum == 1
    assert Chess("#.#", rook="most", walls="holes").count().optimum == 2


@pytest.mark.parametrize("engine", ["auto", "cpsat"])
def test_a_time_limit_gives_the_best_so_far_and_a_bound(native, command, tmp_path, engine):
    (tmp_path / "p.toml").write_text('board = "8x8x8"\nchess.queen = "most"')
    for seconds in (0.5, 1.5, 4, 12):  # A run that is stopped before its search has no bound.
        counted = command("count", "p.toml", "--json", "--time-limit", seconds, "--engine", engine)
        if "bound" in (answer := json.loads(counted.stdout)):
            break
    assert (counted.returncode, answer["complete"], answer["proved"]) == (3, False, False)
    assert "optimum" not in answer
    assert (answer["best"] or 0) <= 48 <= answer["bound"] <= 64  # 48 is the best known


def test_a_stopped_solve_shows_its_best(monkeypatch, tune):
    def stop(_optimiser, _effort):
        raise pittari.TimeLimitError("stopped")

    tune(bisection_nodes=1)
    monkeypatch.setattr("pittari.solve.neighbourhoods.NeighbourhoodSearch.advance", stop)
    puzzle = Chess("5x5x5", queen="most")
    with pytest.raises(pittari.TimeLimitError) as stopped:
        puzzle.solve()
    solution = stopped.value.solution
    puzzle.check(solution)
    assert len(solution.pieces) == stopped.value.best <= 13 < stopped.value.bound
    assert solution.to_dict()["proved"] is False


def test_every_kernel_repairs_alike():
    outcomes = set()
    for seed in range(60):
        rng = random.Random(seed)
        n = rng.choice([3, 6, 30, 200])
        barred = array("q", sorted(rng.sample(range(1, n * n), n)))
        start = array("i", [0] + [-1] * (n - 1))
        expected = start[:]
        done = repair_queens(expected, barred, seed, 300, idle)
        outcomes.add(done)
        for native in filter(None, kernels.available().values()):
            rows = start[:]
            assert (native.repair_queens(rows, barred, seed, 300, idle), rows) == (done, expected)
        if done:
            puzzle = Chess(
                f"{n}x{n}", queen=n, placed=[(0, 0)], barred=[divmod(b, n) for b in barred]
            )
            puzzle.check({"pieces": [{"name": "queen", "cells": [c]} for c in enumerate(expected)]})
    assert outcomes == {True, False}


def test_random_large_boards_are_legal_and_repeatable(kernel):
    puzzle = pittari.load("queens:3000")
    first, second = puzzle.shuffle(2, seed=5)
    assert next(puzzle.shuffle(seed=5)) == first != second
    assert json.loads(first.to_json()) == first.to_dict()
    with pytest.raises(pittari.InputError, match="use --shuffle"):
        next(puzzle.sample(seed=5))
    half = puzzle.starting_from([piece.cells[0] for piece in first.pieces[::2]])
    half.check(half.solve())
    with pytest.raises(pittari.InvalidSolutionError, match="is gone"):
        half.check(second)


def test_only_an_exhaustive_method_says_that_there_is_no_completion(native, tune):
    solution = next(pittari.load("queens:40").shuffle(seed=1))
    tune(fewest_swaps=0, swaps_per_column=0)
    squares = [piece.cells[0] for piece in solution.pieces]
    verdicts = set()
    for seed in range(30):
        random.Random(seed).shuffle(squares)
        puzzle = Chess("40x40", queen=40, placed=squares[:24], barred=squares[24:28])
        found = puzzle.solve()
        verdicts.add(found is None)
        assert (found is None) == (puzzle.count().count == 0)
    assert verdicts == {True, False}
    assert Chess("5000x5000", queen=5000, barred=[(7, y) for y in range(5000)]).solve() is None


def test_a_long_line_of_a_solution_file_is_judged_like_a_short_one(tune, tmp_path):
    tune(long_line=0)
    good = EIGHT.solve().to_json()
    lines = [
        good,
        good.replace("[[0, 0]]", "[[0, 1]]"),
        good.replace("[[0, 0]]", "[[0, 0], [1, 1]]"),
    ]
    (tmp_path / "s").write_text("\n".join(lines))
    first, *others = (found for _, found in solution_file.read_solutions(str(tmp_path / "s")))
    assert first["pieces"] == EIGHT.solve().pieces
    EIGHT.check(first)
    for other in others:
        with pytest.raises(pittari.InvalidSolutionError):
            EIGHT.check(other)


def test_pictures_show_every_piece_and_keep_names_as_text():
    name = "<z>\x1b&"
    puzzle = Chess(
        "4x3",
        {"rook": 1, name: 1},
        moves={name: {}},
        rule="peaceable",
        walls="d1",
        barred="d2",
        placed="white-rook@a3",
    )
    solution = puzzle.solve()
    board = str(solution).rsplit("\n", 1)[0]
    assert sorted(re.sub(r"[ .\n]", "", board)) == sorted("RrZz#x")
    coloured = solution.to_text(colour=True)
    assert {"♖", "♜"} <= set(coloured)
    assert "<z>\\x1b&" in coloured
    texts = [node.text for node in ElementTree.fromstring(solution.to_svg()).iter()]
    assert texts.count("Z") == 2


def test_fen_is_given_where_it_applies_and_reads_back():
    solution = Chess("8x8", queen=2, rook=1, rule="peaceable").solve()
    fen = solution.to_dict()["fen"]
    assert list(Chess("8x8", queen=2, rook=1, rule="peaceable", placed=fen).solutions()) == [
        solution
    ]
    assert EIGHT.solve().to_dict()["fen"] == "Q7/6Q1/4Q3/7Q/1Q6/3Q4/5Q2/2Q5 w - - 0 1"
    assert "fen" not in Chess("8x8", amazon=2).solve().to_dict()


@pytest.mark.parametrize(
    ("n", "count", "distinct"), [(5, 0, 0), (6, 16, 2), (7, 20, 3), (8, 128, 16), (9, 396, 52)]
)
def test_a_pawn_makes_room_for_one_more_queen(native, n, count, distinct):
    """These are OEIS A103330 and A103331."""
    result = Chess(f"{n}x{n}", queen=n + 1, pawn=1).count(threads=1)
    assert (result.count, result.distinct) == (count, distinct)


def test_a_position_with_a_pawn_is_drawn_and_pasted_back(native):
    puzzle = Chess("8x8", queen=9, pawn="fewest")
    solution = puzzle.solve(threads=1)
    assert solution.notes["optimum"] == 1
    for text in (str(solution), solution.to_text(colour=True), solution.to_dict()["fen"]):
        assert set(puzzle.starting_from(text).placed) == set(solution.pieces)
    assert puzzle.starting_from("Qa1 Qc1").placed
    with pytest.raises(pittari.InputError, match="attack each other"):
        puzzle.starting_from("Qa1 Qb1")


def test_a_pawn_with_moves_of_its_own_is_an_ordinary_piece():
    puzzle = Chess("3x1", rook=1, pawn=1, moves={"pawn": {}})
    assert (puzzle.count().count, Chess("3x1", rook=1, pawn=1).count().count) == (0, 6)
    assert pittari.loads(pittari.dumps(puzzle)) == puzzle != Chess("3x1", rook=1, pawn=1)
    with pytest.raises(pittari.InputError, match="cannot be in a peaceable army"):
        Chess("4x4", rook=1, pawn=1, rule="peaceable")


def test_pieces_that_attack_only_their_own_kind():
    assert Chess("4x4", queen=4, rook=4, bishop=4, rule="own-kind").count().count == 168


def test_total_domination_guards_the_pieces_too():
    assert Chess("3x3", queen="fewest", rule="dominating").count().optimum == 1
    assert Chess("3x3", queen="fewest", rule="total-dominating").count().optimum == 2
    assert Chess("1x1", queen=1, rule="total-dominating", wrap="xy").solve() is None
