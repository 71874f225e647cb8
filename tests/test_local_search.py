"""The local search finds covers by a few options, and only true ones."""

import random

import pytest
from models import brute_force

from pittari import Chess, InputError
from pittari.cover.model import AT_LEAST_ONCE, Bounds, Model
from pittari.engines import kernel
from pittari.engines.local import LocalSearch
from pittari.runtime.run import new_run

pytestmark = pytest.mark.skipif(not kernel.current(), reason="it needs the compiled kernel")


def covering(rng):
    most = rng.randint(2, 4)
    others = [Bounds(*rng.choice([(0, 1), (1, 1), (0, 2), (2, 3)])) for _ in range(2)]
    bounds = [Bounds(rng.choice([0, most]), most), *[AT_LEAST_ONCE] * 6, *others]
    options = [
        (0, *rng.sample(range(1, 7), rng.randint(1, 3)), *rng.choices([7, 8], k=rng.randint(0, 2)))
        for _ in range(8)
    ]
    return Model(bounds, options)


def test_it_finds_a_solution_just_where_there_is_one():
    solved = 0
    for seed in range(150):
        model = covering(random.Random(seed))
        solutions = list(brute_force(model))
        finding = LocalSearch(model, new_run()).advance(5000)
        assert finding.choice in (solutions or [None])
        assert not finding.exhausted
        solved += finding.solved
    assert 10 < solved < 140


def test_its_turns_change_nothing():
    model = Chess("13x13", queen=7, rule="dominating").problem.model
    finder = LocalSearch(model, new_run())
    while not (finding := finder.advance(10)).solved:
        pass
    assert finding == LocalSearch(model, new_run()).advance(1e9)


@pytest.mark.parametrize(("board", "army"), [("14x14", {"queen": 8}), ("11x11", {"knight": 21})])
def test_it_dominates_boards_that_defeat_the_search(board, army):
    puzzle, lines = Chess(board, army, rule="dominating"), []
    solution = puzzle.solve(threads=1, log=lines.append)
    assert lines[-1] == "chosen: local"
    assert not puzzle.check(solution)
    assert solution == puzzle.solve(threads=2)


def test_it_refuses_other_problems():
    with pytest.raises(InputError, match="at least once"):
        Chess("5x5", knight=3).solve(engine="local")
