"""This module gives hints for a position, and makes positions with just one completion."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import cache, partial
from itertools import combinations, islice
from random import Random

from pittari.cover.model import ANY, Bounds, Model
from pittari.cover.problem import Decision, Inventory, PlainEncoding, Problem, Reach, Series
from pittari.placements import Placement
from pittari.runtime.run import Run
from pittari.solve import checks, objective, optimise
from pittari.solve.attempt import Attempt
from pittari.solve.found import Found, one_by_one
from pittari.solve.inventories import InventorySearch
from pittari.solve.objective_bounds import ObjectiveBounds
from pittari.solve.shuffle import shuffled_solution
from pittari.solve.solutions import solutions


def keeping_most(
    problem: Problem, pieces: Sequence[Placement], run: Run, is_legal: bool
) -> Found | None:
    """Give a solution that has as many of these pieces as any.

    They may be anywhere at all, but a position that `is_legal` can do without the model.
    """
    counting = cache(partial(_counting, problem, set(pieces), run))

    def within(bounds: Bounds) -> Decision:
        model = replace(counting(), bounds=[*problem.model.bounds, bounds])
        encoding = PlainEncoding(model, problem.encoding.decoder)
        decision = Problem(lambda: encoding, filter=problem.filter)
        return Decision(decision, [len(problem.model.bounds)], len(model.options))

    bounds = ObjectiveBounds(within, 1, Reach(0, len(set(pieces))))
    if is_legal and not problem.filter and Attempt(problem, run).is_large:
        _try_subsets(problem, pieces, bounds, run)
    if not bounds.settled:
        optimise.settle(bounds, run)
    if bounds.pieces is None:
        return None
    if problem.filter and (best := bounds.best) is not None:
        return Found(problem, best, None, problem.filter(run).notes(best))
    return Found(problem, None, tuple(bounds.pieces))


def _counting(problem: Problem, wanted: Collection[Placement], run: Run) -> Model:
    """Give the options of the wanted pieces one more item, which counts them."""
    model = problem.model
    options, colours = list(model.options), list(model.colours)
    for number in _suspects(problem, wanted):
        run.poll()
        if any(piece.is_among(wanted) for piece in problem.pieces([number])):
            options[number] += (len(model.bounds),)
            if colours:
                colours[number] += (0,)
    return Model([*model.bounds, ANY], options, colours=colours)


def _suspects(problem: Problem, wanted: Collection[Placement]) -> Iterable[int]:
    """Only these options can place a wanted piece. To decode all would outlast most hints."""
    if (items_of := problem.shortcuts.items_of) is None:
        return range(len(problem.model.options))
    found, holders = set[int](), problem.model.holders
    for piece in wanted:
        with suppress(KeyError):  # The piece is unknown, or off the board.
            found |= set.intersection(*(set(holders[item]) for item in items_of(piece)))
    return found


def _try_subsets(
    problem: Problem, pieces: Sequence[Placement], bounds: ObjectiveBounds, run: Run
) -> None:
    """Give the portfolio each choice of pieces to keep, from the largest on, for a head start."""
    starting_from = problem.starting_from
    assert starting_from
    choices = (
        Inventory(size, partial(starting_from, [*problem.placed, *kept]), tuple)
        for size in range(len(pieces), -1, -1)
        for kept in combinations(pieces, size)
    )
    tuning = run.tuning
    effort = tuning.head_start_per_entry * problem.shortcuts.entries() * (1 + len(pieces))
    with closing(InventorySearch(choices, bounds, run)) as search:
        while not bounds.settled and (effort := effort - tuning.team_turn) > 0:
            search.advance(tuning.team_turn)


def challenge(problem: Problem, seed: int | None, run: Run) -> Problem | None:
    """Start from a whole solution, and take away each piece that the others imply.

    One pass is enough: a piece that is needed among more clues is needed among fewer.
    """
    checks.require(problem, run, "list")
    random, settled = Random(seed), objective.settled(problem, run)
    if settled is None or (solution := shuffled_solution(settled, random, run)) is None:
        return None
    if isinstance(problem.objective, Series):
        problem = settled  # Clues belong to one board.
    starting_from = problem.starting_from
    assert starting_from

    def completions(clues: Iterable[Placement]) -> list[Found]:
        return list(islice(one_by_one(solutions(starting_from(clues), run), run), 2))

    clues = set(solution.pieces)
    # Where pieces may be left out, a solution can be part of a larger one.
    while larger := [found for found in completions(clues) if len(found.pieces) > len(clues)]:
        clues = set(larger[0].pieces)
    order = sorted(clues.difference(problem.placed))
    random.shuffle(order)
    for piece in order:
        if len(completions(clues - {piece})) == 1:
            clues.remove(piece)
    return starting_from(clues)
