"""Random boards, armies and rules, on every code path, against brute force."""

import functools
import json
import random
from collections import Counter
from dataclasses import replace

import pytest
from chess_brute_force import Problem, as_position, solved_problem
from listings import assert_written_alike
from pysat.formula import CNF
from pysat.solvers import Solver

import pittari
from pittari.solve import optimise

# In each of these, blocking changes the solutions.
BLOCKED = [
    Problem((3, 3), {"rook": 2, "knight": 1}, "dominating"),
    Problem((5, 1), {"rook": "fewest", "stone": 1}, "dominating"),
    Problem((3, 3), {"rook": 2, "bishop": 1}, "dominating", "y"),
    Problem((5, 1), {"nightrider": 1, "rook": 1, "stone": 1}, "dominating", "y"),
    Problem((3, 1, 2), {"rook": 2, "stone": 1}, "dominating"),
    Problem((6, 1), {"dabbaba rider": 1, "rook": 1}, "dominating"),
    Problem((5, 2), {"rook": 2, "king": 1}, "dominating", holes={(2, 0)}, barred={(2, 1)}),
    Problem((7, 1), {"rook": 2, "stone": 1}, "dominating", walls={(3, 0)}),
    Problem((4, 2), {"queen": 1, "knight": 1}, "peaceable"),
    # These armies cannot do without their shields, so a smaller number may have no solution.
    Problem((6, 1), {"rook": 1, "stone": "fewest"}, "peaceable"),
    Problem((7, 1), {"rook": 1, "king": "most"}, "peaceable"),
    Problem((6, 1), {"rook": 1, "stone": "fewest"}, "peaceable", "x"),
    Problem((5, 1), {"rook": "most", "stone": "most"}, "peaceable"),
    Problem((7, 1), {"rook": "most", "stone": 1}, "peaceable"),
    Problem(
        (6, 1),
        {"rook": 1, "stone": "1..2"},
        "peaceable",
        placed=frozenset({("white", "rook", (0, 0)), ("black", "rook", (5, 0))}),
    ),
]
FURTHER = [
    "independent with pawns",
    "own-kind",
    "total-dominating",
    "independent with pawns",
    "independent-dominating with pawns",
    "own-kind with pawns",
    "total-dominating with pawns",
]
FIRST_FURTHER = 150 + len(BLOCKED)
SEEDS = range(FIRST_FURTHER + 4 * len(FURTHER))
MIXED = SEEDS[130:]
"""These seeds give mixed armies with a rider. From 150 they stand for the problems above, and then
they have the further rules in turn."""
TOO_WIDE_TO_SWEEP = {152, 158}
"""These have so many rays that a sweep needs millions of states."""
TOO_WIDE_FOR_PYTHON = {72, 150}


@functools.cache
def known(seed):
    if 150 <= seed < FIRST_FURTHER:
        problem = BLOCKED[seed - 150]
        optimum, solutions = problem.solutions(20_000)
    else:
        mixed = ("dominating", "peaceable")[seed % 2] if seed in MIXED else ""
        mixed = FURTHER[seed % len(FURTHER)] if seed >= FIRST_FURTHER else mixed
        attacks = "through" if seed % 5 == 4 else "blocked"
        problem, optimum, solutions = solved_problem(random.Random(seed), mixed, attacks)
    classes = {}
    for group in ("all", "rotations"):
        images = list(problem.symmetries(group))
        classes[group] = {}
        for position in solutions:
            if position not in classes[group]:
                classes[group] |= {image(position): position for image in images}
    return problem, optimum, solutions, classes


def assert_right(seed, **settings):
    problem, optimum, solutions, classes = known(seed)
    puzzle = problem.puzzle()
    listed = list(puzzle.solutions(**settings))
    assert_written_alike(puzzle, listed, **settings)
    assert Counter(map(as_position, listed)) == Counter(solutions), problem
    assert puzzle.solve(**settings) == (listed[0] if listed else None), problem
    assert {as_position(drawn) for drawn in puzzle.sample(3, seed=1, **settings)} <= solutions
    for solution in listed[:5]:
        assert solution.to_json() == json.dumps(solution.to_dict())
    name = next(iter(puzzle.pieces))
    for group, class_of in classes.items():
        expected = Counter(set(class_of.values()))
        result = puzzle.count(symmetry=group, by=name if seed % 2 else None, **settings)
        got = (result.count, result.distinct, result.optimum)
        assert got == (len(solutions), len(expected), optimum), (problem, group)
        uses = Counter(sum(piece.name == name for piece in found.pieces) for found in listed)
        assert result.by == (uses if seed % 2 else None)
        leaders = puzzle.solutions(distinct=True, symmetry=group, **settings)
        assert Counter(class_of[as_position(leader)] for leader in leaders) == expected, problem


@pytest.mark.parametrize("engine", ["search", "sweep"])
def test_every_verb_is_right(kernel, engine):
    too_wide = TOO_WIDE_TO_SWEEP | (TOO_WIDE_FOR_PYTHON if kernel == "python" else set())
    for seed in SEEDS[::6] if kernel != "avx2" else SEEDS:
        if engine != "sweep" or seed not in too_wide:
            assert_right(seed, engine=engine)


def test_they_stay_right_with_plans_and_threads(native, as_if_large):
    for seed in SEEDS[1::2]:  # The next test has plans and threads too, and takes the other seeds.
        assert_right(seed, threads=3)


@pytest.fixture
def no_bisection(monkeypatch, tune):
    """No glance settles anything, so the methods must take turns."""
    monkeypatch.setattr(optimise._Optimiser, "_bisect", lambda _optimiser: None)
    tune(first_effort=1, cpsat_from=64)


def test_they_stay_right_when_the_methods_take_turns(native, early_races, no_bisection):
    for seed in SEEDS[::2]:
        assert_right(seed, threads=2)


def test_cpsat_finds_the_same_optimum_or_a_solution():
    for seed in SEEDS[::2]:
        problem, optimum, solutions, _ = known(seed)
        found = problem.puzzle().solve(engine="cpsat")
        assert as_position(found) in solutions if solutions else found is None, problem
        assert (found and found.notes.get("optimum")) == optimum


def test_the_other_convention_is_right_too():
    for number, problem in enumerate(BLOCKED):
        through = replace(problem, attacks="through", placed=frozenset())
        listed = Counter(map(as_position, through.puzzle().solutions()))
        assert listed == Counter(through.solutions()[1]) != Counter(known(150 + number)[2]), problem


def test_the_line_names_the_convention_wherever_it_matters():
    words = {"blocked": "block attacks", "through": "attacks pass through"}
    for seed in SEEDS[::2]:
        problem, _, solutions, _ = known(seed)
        if words[problem.attacks] not in problem.puzzle().describe():
            other = replace(problem, attacks=min(words.keys() - {problem.attacks}))
            assert set(map(as_position, other.puzzle().solutions())) == solutions, problem


def test_any_part_of_a_solution_may_be_placed_and_is_completed(native):
    for seed in MIXED:
        problem, _, solutions, _ = known(seed)
        rng = random.Random(seed)
        for solution in sorted(map(sorted, solutions))[:3]:
            part = problem.placed.union(rng.sample(solution, (len(solution) + 1) // 2))
            listed = replace(problem, placed=part).puzzle().solutions()
            expected = Counter(other for other in solutions if part <= other)
            assert Counter(map(as_position, listed)) == expected, (problem, part)


def test_a_challenge_with_blocking_has_one_solution(native):
    for seed in MIXED:
        problem, _, solutions, _ = known(seed)
        if solutions:
            challenge = pittari.loads(pittari.dumps(problem.puzzle().challenge(seed=seed)))
            (only,) = challenge.solutions()
            assert problem.legal(as_position(only)), problem


def test_a_hint_with_blocking_takes_back_the_fewest(native):
    taken_back = 0
    for seed in MIXED:
        problem, rng = replace(known(seed)[0], placed=frozenset()), random.Random(seed)
        positions = problem.positions(50_000)
        legal = list(filter(problem.legal, positions))
        for start in rng.sample(positions, min(6, len(positions))) if legal else ():
            try:
                puzzle = replace(problem, placed=start).puzzle()
            except pittari.InputError:
                assert not any(start <= position for position in legal), (problem, start)
                continue
            fewest = min(len(start - position) for position in legal)
            assert len(puzzle.hint().take_back) == fewest, (problem, start)
            taken_back += fewest
    assert taken_back > 10


def test_dlx_and_cnf_files_with_blocking_have_the_same_count(native, tmp_path):
    for seed in MIXED:
        problem, _, solutions, _ = known(seed)
        pittari.save(problem.puzzle(), path := tmp_path / f"{seed}.dlx")
        assert pittari.load(path).count().count == len(solutions), problem
        pittari.save(problem.puzzle(), path := tmp_path / f"{seed}.cnf")
        with Solver(bootstrap_with=CNF(from_file=str(path)).clauses) as solver:
            assert sum(1 for _ in solver.enum_models()) == len(solutions), problem


def test_the_rules_line_counts_the_symmetries():
    for seed in SEEDS[::3]:
        problem, *_ = known(seed)
        probe = [frozenset({(problem.armies[0], "", cell)}) for cell in problem.box]
        for group in ("all", "rotations"):
            size = len({tuple(map(image, probe)) for image in problem.symmetries(group)})
            ending = f" {size} symmetries" if size > 1 else " no symmetry"
            assert problem.puzzle().describe(symmetry=group).endswith(ending), problem


def test_the_checker_accepts_just_the_legal_positions():
    verdicts = Counter()
    for seed in SEEDS:
        problem, _, solutions, _ = known(seed)
        puzzle, rng = problem.puzzle(), random.Random(seed)
        for start in sorted(map(sorted, solutions))[:8]:
            extra = (
                rng.choice(problem.armies),
                rng.choice(list(problem.army)),
                rng.choice(problem.squares),
            )
            for position in (start, start[1:], [*start[1:], extra], [*start, extra]):
                pieces = [{"name": f"{s} {k}".strip(), "cells": [cell]} for s, k, cell in position]
                legal = len(set(position)) == len(position) and problem.legal(frozenset(position))
                verdicts[legal] += 1
                if legal:
                    puzzle.check({"pieces": pieces})
                else:
                    with pytest.raises(pittari.InvalidSolutionError):
                        puzzle.check({"pieces": pieces})
    assert min(verdicts[True], verdicts[False]) > 300
