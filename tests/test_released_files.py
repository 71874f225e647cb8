"""Files of earlier releases still open. The fixtures are never to be edited."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest
from released_runs import PUZZLES, tally

import pittari

FIXTURES = Path(__file__).parent / "fixtures"


# The packing's L lies on the same cells in two colourings, and its saved solution names neither.
@pytest.mark.parametrize(("name", "count", "optimum"), [("packing-0.1", 2, 6), ("chess-0.1", 1, 3)])
def test_puzzles_and_their_solutions(command, name, count, optimum):
    puzzle, solutions = FIXTURES / f"{name}.toml", FIXTURES / f"{name}.jsonl"
    result = pittari.load(puzzle).count()
    assert (result.count, result.distinct, result.optimum) == (count, count, optimum)
    assert command("check", puzzle, solutions).stdout == "1 solution checked, none invalid\n"
    saved, written = json.loads(solutions.read_bytes()), pittari.load(puzzle).solve().to_dict()
    pieces = [{"name": piece["name"], "cells": piece["cells"]} for piece in written["pieces"]]
    assert sorted(saved.pop("pieces"), key=str) == sorted(pieces, key=str)
    assert saved.items() <= written.items()


@pytest.mark.parametrize(
    ("name", "puzzle", "found", "answer"),
    [
        ("search", "pentominoes:3x4x5", 15244, (31520, 3940)),
        ("queens", "queens:16", 7844100, (14772512, 1846955)),
    ],
)
@pytest.mark.parametrize("release", ["0.1", "0.2"])
def test_a_count_goes_on_from_its_checkpoint(
    native, tmp_path, release, name, puzzle, found, answer
):
    saved, lines = shutil.copy(FIXTURES / f"{name}-checkpoint-{release}.json", tmp_path), []
    result = pittari.load(puzzle).count(checkpoint=saved, log=lines.append)
    assert f"resumed, with {found} solutions found" in lines
    assert (result.count, result.distinct) == answer


@pytest.mark.parametrize("release", ["0.1", "0.2"])
def test_a_listing_goes_on_with_just_the_solutions_that_were_left(native, tmp_path, release):
    saved = shutil.copy(FIXTURES / f"listing-checkpoint-{release}.json", tmp_path)
    rest = [sorted(s.pieces) for s in pittari.load("pentominoes:4x15").solutions(checkpoint=saved)]
    assert len(rest) == 1472 - 999
    cells = json.dumps([[piece.cells for piece in pieces] for pieces in rest])
    assert hashlib.sha256(cells.encode()).hexdigest()[:16] == "22a3eabb377c01de"


RUNS = json.loads((FIXTURES / "runs-0.1.json").read_bytes())


def written(folder, text):
    (folder / "saved").write_text(text)
    return folder / "saved"


@pytest.mark.parametrize(
    "run", RUNS["listings"], ids=lambda run: f"{run['puzzle']} {run['given'][0]}"
)
def test_each_kind_of_listing_ends_with_each_solution_once(native, tmp_path, run):
    make, distinct = PUZZLES[run["puzzle"]], run["distinct"]
    rest = tally(make().solutions(distinct=distinct, checkpoint=written(tmp_path, run["file"])))
    whole = tally(make().solutions(distinct=distinct))
    assert [before + after for before, after in zip(run["given"], rest, strict=True)] == whole


@pytest.mark.parametrize("run", RUNS["counts"], ids=lambda run: run["puzzle"])
def test_each_kind_of_count_ends_with_the_exact_answer(native, tmp_path, run):
    make, lines = PUZZLES[run["puzzle"]], []
    saved = written(tmp_path, run["file"])
    assert make().count(by=run["by"], checkpoint=saved, log=lines.append) == make().count(
        by=run["by"]
    )
    assert any(line.startswith("resumed") for line in lines)


@pytest.mark.parametrize("run", RUNS["parts"], ids=lambda run: run["puzzle"])
def test_finished_begun_and_new_parts_merge(native, tmp_path, run):
    puzzle = PUZZLES[run["puzzle"]]()
    second = puzzle.count(part=(2, 3), checkpoint=written(tmp_path, run["second"]))
    assert pittari.merge([run["first"], second, puzzle.count(part=(3, 3))]) == puzzle.count()
