"""A short search with no plan tells whether a small puzzle has just one class of solutions."""

import math
from collections.abc import Iterable

from pittari.cover.model import Choice, Job
from pittari.cover.problem import Problem
from pittari.cover.symmetry import compose
from pittari.engines.tasks import Cursor, Turn
from pittari.runtime.run import Run
from pittari.solve import checks
from pittari.solve.attempt import Attempt


def at_a_glance(problem: Problem, run: Run, symmetry: str) -> bool | None:
    """Say whether there is just one class, or give None if that takes a proper listing."""
    attempt = Attempt(problem, run)
    if problem.objective or problem.filter or run.engines.forced or run.scheduler is not None:
        return None
    if not 0 < problem.shortcuts.entries() < run.tuning.large_model or attempt.is_large:
        return None
    if checks.is_refuted(problem, run) or problem.model.costs or attempt.begins_on_lists:
        return None
    found: list[Choice] = []
    cursor: Cursor | None = Cursor()
    nodes = run.tuning.small_tree
    while cursor is not None:
        if nodes <= 0:
            return None
        turn = Turn(math.inf, max(2, len(found)), nodes)
        step = attempt.searcher.traverse(Job(), cursor, turn, run.poll)
        found += step.solutions
        cursor, nodes = step.rest, nodes - step.nodes
        if step.solutions and len(found) > 1 and not _are_images(problem, symmetry, found):
            return False
    problem.facts.refuted = not found
    return bool(found)


def _are_images(problem: Problem, symmetry: str, solutions: list[Choice]) -> bool:
    """Say whether symmetries carry the first solution to each of the others."""

    def key(options: Iterable[Iterable[int]]) -> list[list[int]]:
        return sorted(map(sorted, options))

    first, *others = (list(map(problem.model.plain_items, choice)) for choice in solutions)
    maps = problem.item_maps(symmetry)[1:]
    images = [key(compose(items, option) for option in first) for items in maps]
    return all(key(other) in images for other in others)
