"""Random packings, on every code path, against brute force."""

import functools
import json
import random
from collections import Counter

import pytest
from brute_force import as_set, solved_case
from listings import assert_written_alike

from pittari.cover.model import Job
from pittari.cover.orbits import Branch, Splitter, images
from pittari.cover.symmetry import keeps, with_options
from pittari.engines.tasks import Cursor, Turn
from pittari.runtime.run import new_run

SEEDS = range(150)


def seeds_for(kernel):
    """The fastest kernel gets them all, and the others a share each."""
    return {"python": SEEDS[::5], "portable": SEEDS[1::3], "avx512": SEEDS[2::6]}.get(kernel, SEEDS)


@functools.cache
def known(seed):
    case, solutions = solved_case(random.Random(seed))
    classes = {group: case.classes(solutions, group) for group in ("all", "rotations", "none")}
    return case, solutions, classes


def assert_right(seed, **settings):
    case, solutions, classes = known(seed)
    puzzle = case.puzzle()
    listed = list(puzzle.solutions(**settings))
    assert_written_alike(puzzle, listed, **settings)
    assert len(listed) == len(solutions), case
    assert set(map(as_set, listed)) == solutions, case
    assert puzzle.solve(**settings) == (listed[0] if listed else None), case
    for solution in listed[:20]:
        puzzle.check(solution)
        assert solution.to_json() == json.dumps(solution.to_dict())
    for symmetry, class_of in classes.items():
        expected = set(class_of.values())
        result = puzzle.count(symmetry=symmetry, **settings)
        assert (result.count, result.distinct) == (len(solutions), len(expected)), (case, symmetry)
        leaders = list(puzzle.solutions(distinct=True, symmetry=symmetry, **settings))
        assert len(leaders) == len(expected), (case, symmetry)
        assert {class_of[as_set(leader)] for leader in leaders} == expected, (case, symmetry)


def test_counts_lists_and_classes_are_right(kernel):
    for seed in seeds_for(kernel):
        assert_right(seed)


def test_they_stay_right_with_plans_and_threads(kernel, as_if_large):
    for seed in seeds_for(kernel):
        assert_right(seed, threads=3)


def test_they_stay_right_on_the_sweep(kernel):
    for seed in seeds_for(kernel):
        assert_right(seed, engine="sweep")


@pytest.mark.parametrize("winner", ["sweep", "sat"])
def test_they_stay_right_when_another_engine_overtakes_the_search(early_races, tune, winner):
    if winner == "sweep":  # On puzzles this small it needs a larger share to get there first.
        tune(sweep_steps_per_node=100, sweep_steps_per_bitsliced_node=100)
    log = []
    for seed in SEEDS[winner == "sat" :: 2]:
        assert_right(seed, log=log.append)
    assert sum("not finished" in line for line in log) > 20
    assert log.count(f"chosen: {winner}") > 20


@pytest.mark.parametrize("engine", ["search", "sweep"])
def test_counts_split_by_a_number(as_if_large, engine):
    for seed in SEEDS[engine == "sweep" :: 2]:
        case, solutions, classes = known(seed)
        area, puzzle = len(case.board), case.puzzle()
        splits = {
            "A": lambda s: sum(name == "A" for name, _ in s),
            "empty": lambda s, area=area: area - sum(len(cells) for _, cells in s),
            (lambda piece: min(piece.cells)[0]): lambda s: sum(min(cells)[0] for _, cells in s),
        }
        for by, number in splits.items():
            result = puzzle.count(by=by, engine=engine)
            assert list(result.by.items()) == sorted(Counter(map(number, solutions)).items())
            assert result.distinct == len(set(classes["all"].values()))


@pytest.mark.parametrize("distinct", [False, True])
def test_the_order_is_the_same_for_any_threads_and_engine(as_if_large, distinct):
    for seed in SEEDS[::4]:
        puzzle = known(seed)[0].puzzle()
        expected = list(puzzle.solutions(distinct=distinct, engine="reference"))
        for threads in (1, 4):
            assert list(puzzle.solutions(distinct=distinct, threads=threads)) == expected


def test_every_possible_split_stands_for_every_solution_once():
    for seed in SEEDS:
        puzzle = known(seed)[0].puzzle()
        model = puzzle.problem.model
        group = [
            s
            for s in with_options(model, puzzle.problem.item_maps("all"), lambda: None)
            if keeps(s, model.bounds)
        ]
        searcher = new_run().searcher(model)

        def listed(job, searcher=searcher):
            found = searcher.traverse(job, Cursor(), Turn(1e9, 10**6), lambda: None).solutions
            return [sorted([*job.forced, *solution]) for solution in found]

        expected = sorted(listed(Job()))
        splitter = Splitter(model, Branch(group))
        for item in splitter.candidates():
            if (split := splitter.split(item, 300)) is not None:
                found = [(branch, solution) for branch in split for solution in listed(branch.job)]
                assert sum(branch.job.weight for branch, _ in found) == len(expected)
                assert sorted(i for b, s in found for i in images(b.rounds, s)) == expected


def test_the_cases_include_the_hard_kinds():
    """Symmetric solutions, and mirror images that only some solutions have."""
    symmetric = partial = 0
    for seed in SEEDS:
        case, solutions, classes = known(seed)
        puzzle = case.puzzle()
        model = puzzle.problem.model
        symmetric += len({len(members) for members in classes["rotations"].values()}) > 1
        maps = with_options(model, puzzle.problem.item_maps("all"), lambda: None)
        partial += bool(solutions) and not all(keeps(s, model.bounds) for s in maps)
    assert symmetric > 15
    assert partial > 15
