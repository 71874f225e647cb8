"""What a count decides before it begins, and which smaller counts give its classes."""

import pytest
from models import idle

from pittari import Chess, Packing, load
from pittari.cover.burnside import terms
from pittari.cover.model import Job
from pittari.engines import kernel
from pittari.families.chess.symmetries import Symmetries
from pittari.runtime.run import new_run
from pittari.solve.splitting import Planner
from pittari.solve.sweeping import SweepTrial

compiled = pytest.mark.skipif(not kernel.current(), reason="it needs the compiled kernel")


@compiled
@pytest.mark.parametrize("puzzle", [load("soma"), Chess("6x6", king=2, knight=3)])
def test_threads_change_no_plan(puzzle, tune):
    tune(threaded_sample=0, small_tree=0, planning_share=1, splitting_share=100, most_splits=3)
    plans = []
    for threads in (1, 3):
        run = new_run(threads=threads)
        planner = Planner(run.searcher(puzzle.problem.model), run, counting=True)
        branches = planner.branches(puzzle.problem.group(idle), Job())
        plans.append(([branch.job for branch in branches], planner.sizer.spent))
    assert plans[0] == plans[1]
    assert plans[0][0] != [Job()]


def test_single_pieces_are_told_from_cells():
    assert load("pentominoes").problem.model.pieces == 12
    assert Packing("6x6", "dominoes", copies="any").problem.model.pieces == 0
    assert Chess("8x8", knight="any").problem.model.pieces == 0


@compiled
def test_a_short_sweep_comes_before_any_plan():
    lines = []
    assert Chess("8x8", king="any").count(symmetry="none", log=lines.append).count == 1_355_115_601
    assert [line.partition(":")[0] for line in lines] == ["sweep", "chosen"]


def test_shifts_that_fix_the_same_solutions_are_counted_once():
    puzzle = Chess("7x2", king=2, wrap="x")
    shifts = puzzle.problem.symmetries("rotations", idle)
    assert len(shifts) == 14
    assert [term.share for term in terms(puzzle.problem.model, shifts)] in ([1, 6, 7], [1, 7, 6])


@pytest.mark.parametrize(
    "puzzle",
    [
        Chess("4x4", rook=1, knight=1, wrap="xy", rule="dominating"),
        Chess("2x3", queen=1, king=1, wrap="xy", rule="peaceable"),
        Chess("2x2x3", rook=2, pawn=1, wrap="z"),
        Chess("1x4", rook=1, bishop=1, rule="total-dominating"),
        Chess("..../.###/.###/.###", king=2),
    ],
)
def test_products_of_chess_symmetries_move_the_options_as_the_board_does(puzzle):
    encoding = puzzle.problem.encoding._encoding
    parts = encoding.placements, encoding.rays, encoding.openings
    assert encoding.symmetries == [
        (sum((part.image(symmetry) for part in parts), ()), symmetry.mirrors)
        for symmetry in Symmetries(puzzle.rules)
    ]


def test_a_covering_with_a_wide_front_gives_the_sweep_little_effort(native, monkeypatch):
    budgets, swept = {}, SweepTrial._swept

    def noting(trial, sweeper, program):
        budgets[program.bits] = trial._budget
        return swept(trial, sweeper, program)

    monkeypatch.setattr(SweepTrial, "_swept", noting)
    for side in (6, 13):
        model = Chess(f"{side}x{side}", queen=3, rule="dominating").problem.model
        SweepTrial(model, new_run(), keep=False).attempt(10_000)
    (narrow, ample), (wide, slight) = sorted(budgets.items())
    assert narrow <= 64 < wide
    assert slight < ample / 10
