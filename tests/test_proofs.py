"""A checker that is not ours accepts what `prove` writes, and nothing that was tampered with."""

import json
import os
import shutil
import threading
import zlib

import drat
import pytest
from test_long_runs import After

import pittari
from pittari import Chess, Cover, InputError, InvalidSolutionError, Packing
from pittari.api.cases import Case

TETROMINOES = Packing("5x4", "tetrominoes")
MUTILATED = Packing("30x30", "##", copies="any").starting_from(barred=[(0, 0), (29, 29)])


def four_queens(**changes):
    return Chess("8x8", **{"queen": 4, "rule": "dominating"} | changes)


def formula_of(puzzle):
    return "\n".join(Case("", puzzle.problem).formula().lines())


def without_last_clause(formula):
    head, *clauses, _ = formula.splitlines()
    return "\n".join([f"{head.rpartition(' ')[0]} {len(clauses)}", *clauses])


@pytest.mark.parametrize(
    ("puzzle", "words", "falsified"),
    [
        # The false claims are that there are only 15, that L may be left out for a second T, and
        # that five queens do not dominate.
        (pittari.load("nine-questions"), "there are exactly 16 solutions", without_last_clause),
        (
            TETROMINOES,
            "there is no solution",
            lambda _: formula_of(TETROMINOES.replace(copies="0..2", empty=0)),
        ),
        (four_queens(), "there is no solution", lambda _: formula_of(four_queens(queen=5))),
    ],
    ids=["nine-questions", "tetrominoes", "four queens"],
)
def test_another_checker_accepts_a_proof_but_not_for_a_false_claim(
    native, tmp_path, puzzle, words, falsified
):
    claim = pittari.prove(puzzle, tmp_path)
    assert (str(claim), pittari.check_proof(puzzle, tmp_path)) == (words, claim)
    formula, proof = drat.texts(tmp_path)
    assert drat.accepts(formula, proof, "native")

    assert not drat.accepts(falsified(formula), proof, "native")
    (tmp_path / "formula.cnf").write_text(falsified(formula))
    with pytest.raises(InvalidSolutionError, match="not the formula for this puzzle"):
        pittari.check_proof(puzzle, tmp_path)


def test_that_checker_refuses_a_proof_whose_steps_are_tampered_with(native, tmp_path):
    pittari.prove(TETROMINOES, tmp_path)
    formula, proof = drat.texts(tmp_path)
    first, *steps = proof.splitlines(keepends=True)
    for tampered in (steps[len(steps) // 2 :], [first, "0\n"], [first.replace("-", ""), *steps]):
        assert not drat.accepts(formula, "".join(tampered), "native")


def rewritten(path, change):
    lines = path.read_text().splitlines()
    path.write_text("".join(line + "\n" for line in change(lines)))


def with_keys(**keys):
    return lambda lines: [json.dumps(json.loads("".join(lines)) | keys)]


@pytest.mark.parametrize(
    ("file", "change", "fault"),
    [
        ("solutions.jsonl", lambda lines: lines[1:], "not the formula"),
        ("solutions.jsonl", lambda lines: [*lines, lines[0]], "same solution as line 1"),
        ("solutions.jsonl", lambda lines: ['{"pieces": []}', *lines], "line 1: it has 0 queens"),
        ("claim.json", with_keys(solutions=5), "the evidence is that there are exactly 4"),
        ("claim.json", with_keys(claim="there is no solution"), "the evidence is"),
        ("claim.json", with_keys(complete=False), "the evidence is"),
        ("formula.cnf", lambda lines: [*lines, "1 0"], "differs"),
        ("formula.cnf", lambda lines: lines[:-1], "ends too soon"),
        ("proof.drat", None, r"proof\.drat is missing"),
    ],
)
def test_check_refuses_a_folder_that_was_changed(tmp_path, file, change, fault):
    pittari.prove(puzzle := Chess("6x6", queen=6), tmp_path)
    rewritten(tmp_path / file, change) if change else (tmp_path / file).unlink()
    with pytest.raises(InvalidSolutionError, match=fault):
        pittari.check_proof(puzzle, tmp_path)


def test_an_optimum_cannot_be_claimed_from_a_lesser_solution(tmp_path):
    puzzle = Packing("5x3", "##/##", copies="any", most="pieces")
    claim = pittari.prove(puzzle, tmp_path)
    assert (claim.optimum, claim.arguments, claim.unchecked) == (2, ("argument.json",), [])
    (solution,) = [
        record for _, record in pittari.read_solutions(str(tmp_path / "solutions.jsonl"))
    ]
    rewritten(tmp_path / "solutions.jsonl", with_keys(pieces=solution["pieces"][:1]))
    with pytest.raises(InvalidSolutionError, match="only of solutions that reach 3"):
        pittari.check_proof(puzzle, tmp_path)
    rewritten(tmp_path / "argument.json", with_keys(at_least=2))
    with pytest.raises(InvalidSolutionError, match="does not hold"):
        pittari.check_proof(puzzle, tmp_path)
    (tmp_path / "argument.json").unlink()
    with pytest.raises(InvalidSolutionError, match="not the formula"):
        pittari.check_proof(puzzle, tmp_path)


@pytest.mark.parametrize(
    ("puzzle", "kind", "words"),
    [
        (MUTILATED, "colouring", "weighs 449"),
        (Packing("10x10", "####", copies=25), "colouring", "weighs"),
        (Packing("15x16", "10x1", copies=24), "colouring", "weighs"),
        (Packing("6x6x6", "4x2x1", copies=27), "colouring", "weighs"),
        (Packing("7x7", "##", copies="any"), "area", "at most 48"),
        (Packing("7x1", {"A": "###", "B": "#####"}, copies="any"), "area", "no choice"),
    ],
)
def test_an_argument_needs_no_search(tmp_path, tune, puzzle, kind, words):
    tune(effort_beside_argument=0)
    claim = pittari.prove(puzzle, tmp_path)
    assert (claim.solutions, claim.proofs, claim.arguments) == (0, (), ("argument.json",))
    assert pittari.check_proof(puzzle, tmp_path) == claim
    argument = json.loads((tmp_path / "argument.json").read_text())
    assert argument["argument"] == kind
    assert words in pittari.check_argument(puzzle, argument)


def test_a_users_own_argument_is_checked(command, tmp_path):
    dark = [[x, y] for x in range(5) for y in range(4) if (x + y) % 2]
    for cells, status, words in ((dark, 0, "plus 2"), (dark[1:], 1, "does not hold")):
        colours = [{"weight": 1, "cells": cells}]
        argument = json.dumps({"argument": "colouring", "colours": colours, "other_cells": -1})
        run = command("check", "--board", "5x4", "--pieces", "tetrominoes", "-", stdin=argument)
        assert (run.returncode, words in run.stdout) == (status, True), run.stdout


@pytest.mark.parametrize(
    "argument",
    [
        [],
        {"argument": "magic"},
        {"argument": "colouring", "colours": [{"weight": 0.5, "cells": [[0, 0]]}]},
        {"argument": "colouring", "colours": [{"weight": 1, "cells": [[0, 0], [0, 0]]}]},
        {"argument": "colouring", "colours": [{"weight": 1, "cells": [3]}]},
        {"argument": "colouring", "colours": "red"},
        {"argument": "area", "at_least": "3"},
    ],
)
def test_a_malformed_argument_is_bad_input(argument):
    with pytest.raises(InputError, match="argument"):
        pittari.check_argument(TETROMINOES, argument)


def test_every_smaller_box_is_refuted(tmp_path):
    puzzle = Packing("smallest", {"X": ".#./###/.#.", "U": "#.#/###", "O": "##/##"})
    claim = pittari.prove(puzzle, tmp_path, every=True)
    assert (claim.optimum, claim.solutions) == (puzzle.count().optimum, puzzle.count().count)
    boxes = {
        f"{w}x{h}" for w in range(3, 9) for h in range(3, w + 1) if 14 <= w * h < claim.optimum
    }
    folders = {path.name for path in tmp_path.iterdir() if path.is_dir()}
    assert (len(boxes) > 1, len(folders - boxes), boxes - folders) == (True, 1, set())
    assert all(drat.accepts(*drat.texts(tmp_path, paths)) for paths in claim.proofs)
    assert pittari.check_proof(puzzle, tmp_path) == claim
    shutil.rmtree(tmp_path / min(boxes))
    with pytest.raises(InvalidSolutionError, match="is missing"):
        pittari.check_proof(puzzle, tmp_path)


def test_a_fixed_optimum_and_options_with_any_names(tmp_path):
    most = Chess("4x4", bishop="most")
    for n, puzzle in enumerate([most.at_optimum(), most.to_cover()]):
        claim = pittari.prove(puzzle, tmp_path / str(n))
        assert (claim.solutions, pittari.check_proof(puzzle, tmp_path / str(n))) == (16, claim)


def test_the_formulas_of_version_1_do_not_change():
    """A stored folder is checked by making its formula again."""
    puzzles = [
        TETROMINOES.replace(copies="0..2", forbid="alike-touching"),
        Chess("4x4", rook=1, knight=2, rule="dominating"),
        Cover([{"a": None, "c": 1}, {"b": None, "c": 2}, "ab"], optional="c"),
    ]
    assert [zlib.crc32(formula_of(puzzle).encode()) for puzzle in puzzles] == [
        3737733462,
        3773818219,
        2387566510,
    ]


def test_users_text_stays_text(tmp_path):
    name = "a\n1 0\x1b[2J"
    pittari.prove(Cover({name: [name], "b": [name]}, title=name), tmp_path)
    assert drat.accepts(*drat.texts(tmp_path))
    for text in drat.texts(tmp_path, ["README.txt", "legend.txt"]):
        assert "\x1b" not in text
        assert "\n1 0" not in text


def test_the_commands_agree_whatever_the_hash_seed(command, tmp_path):
    (tmp_path / "p.toml").write_text('board = "4x3"\nforbid = "alike-touching"\n[pieces]\n'
        'A = { shape = "##", copies = "any" }\nB = { shape = "#", copies = "any" }\n')  # fmt: skip
    seeded = [os.environ | {"PYTHONHASHSEED": seed} for seed in "12"]
    made = command("prove", "p.toml", "-o", "d", "--json", env=seeded[0])
    assert (
        json.loads(made.stdout).items()
        <= json.loads(drat.texts(tmp_path, ["d/claim.json"])[0]).items()
    )
    checked = command("check", "d/puzzle.toml", "d", env=seeded[1])
    assert (made.returncode, checked.returncode, "drat-trim" in checked.stderr) == (0, 0, True)
    other = command("check", "p.toml", "d", "--board", "3x4")
    assert (other.returncode, other.stdout[:8]) == (1, "invalid:")


def test_nothing_is_overwritten_and_a_stop_leaves_nothing(tmp_path):
    (tmp_path / "formula.cnf").write_text("mine")
    for path, words in ((".", "not empty"), ("formula.cnf", "cannot be"), ("a/b", "cannot be")):
        with pytest.raises(InputError, match=words):
            pittari.prove(TETROMINOES, tmp_path / path)
    stops = 0
    while not (tmp_path / "new").exists():
        assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("formula.cnf", "mine")]
        try:
            pittari.prove(Chess("5x5", queen=5), tmp_path / "new", cancel=After(int(1.3**stops)))
        except pittari.StoppedError:
            stops += 1
    assert (stops > 10, pittari.check_proof(Chess("5x5", queen=5), tmp_path / "new").solutions) == (
        True,
        10,
    )


@pytest.mark.parametrize("engine", ["search", "sat"])
def test_a_hopeless_proof_can_be_cancelled(native, tmp_path, engine):
    stop = threading.Event()
    with pytest.raises(pittari.StoppedError):
        pittari.prove(
            Chess("30x30", queen="most"),
            tmp_path / "d",
            engine=engine,
            cancel=stop,
            progress=lambda progress: progress.stage == "proof" and stop.set(),
        )
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("puzzle", "settings", "words"),
    [
        (Packing("10x10", "##", copies="any"), {}, "pieces in all the solutions"),
        (Packing("3x2x2", "##/#.", copies=4, take_apart=True), {}, "slide apart"),
        (TETROMINOES, {"engine": "sweep"}, 'only "search" and "sat"'),
    ],
)
def test_what_cannot_be_proved_is_refused(native, tmp_path, puzzle, settings, words):
    with pytest.raises(InputError, match=words):
        pittari.prove(puzzle, tmp_path / "d", **settings)
    assert not list(tmp_path.iterdir())
