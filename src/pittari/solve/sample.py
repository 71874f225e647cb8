"""A uniform draw counts all the solutions, draws a number, and finds the one that has it."""

from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import islice
from random import Random

from pittari.cover.model import Choice
from pittari.cover.orbits import Branch, images
from pittari.cover.problem import Problem
from pittari.engines.queens import SIZES
from pittari.errors import InputError
from pittari.runtime.run import Run
from pittari.solve import checks, objective
from pittari.solve.attempt import Attempt
from pittari.solve.census import Census
from pittari.solve.found import Found
from pittari.solve.listing import Listing
from pittari.solve.plan import plan
from pittari.solve.route import Route
from pittari.solve.sweeping import HOPELESS_NODES, SweepTrial

_BATCH = 20_000
_LONG_COUNT = 1e10
_ADVICE = "for varied solutions at once, use --shuffle, or shuffle() in Python"


def sample(problem: Problem, run: Run, size: int, seed: int | None) -> Generator[Found, None, None]:
    notes = {}
    if problem.objective:
        if (best := objective.optimum(problem, run)) is None:
            return
        problem, run, notes = best.problem, checks.able_to("list", run), best.notes
    if checks.is_refuted(problem, run):
        return
    attempt = Attempt(problem, run)
    total, unrank = (_listed if attempt.filter else _counted)(attempt, seed is not None)
    random = Random(seed)
    for choice in unrank(random.randrange(total) for _ in range(size if total else 0)):
        more = attempt.filter.notes(choice) if attempt.filter else {}
        yield Found(problem, choice, None, {**notes, **more})


_Numbering = tuple[int, Callable[[Iterable[int]], Iterator[Choice]]]
"""This is the number of solutions, and a function that finds those with some numbers."""


def _counted(attempt: Attempt, repeatable: bool) -> _Numbering:
    problem, run = attempt.problem, attempt.run
    if (problem.shortcuts.queens or 0) > SIZES[-1]:
        raise _hopeless()
    trial = SweepTrial(problem.model, run, keep=True, repeatable=repeatable)
    chosen = plan(problem.model, problem.group(run.poll), run, trial, to_draw=True)
    census = Census(problem.model, run)
    for _ in census.steps(chosen):
        if HOPELESS_NODES <= chosen.nodes < float("inf"):
            raise _hopeless()
        if _LONG_COUNT <= chosen.nodes < float("inf"):
            run.monitor.warn(f"A uniform draw counts all the solutions first; {_ADVICE}.")
    if census.tables:
        return census.total, census.tables.solutions
    searcher = chosen.planner.searcher if chosen.planner else attempt.searcher
    return census.total, lambda ranks: _unranked(Route(searcher, chosen.branches, run), ranks)


def _hopeless() -> InputError:
    return InputError(
        f"a uniform draw counts all the solutions first, which would take years here; {_ADVICE}"
    )


def _listed(attempt: Attempt, _repeatable: bool) -> _Numbering:
    """Only a listing shows which solutions pass a filter."""
    route = Listing(attempt.problem, attempt.run).route_to_all(alone=False)
    total = sum(len(step.solutions) * step.job.weight for _, step in route.steps())
    return total, lambda ranks: _unranked(route, ranks)


def _unranked(route: Route, ranks: Iterable[int]) -> Iterator[Choice]:
    ranks = iter(ranks)
    while batch := list(islice(ranks, _BATCH)):
        found = _found(route, sorted(set(batch), reverse=True))
        yield from (found[rank] for rank in batch)


def _found(route: Route, falling_ranks: list[int]) -> dict[int, Choice]:
    """Run through the solutions again, and keep those with the wanted numbers."""
    found = {}
    passed = 0
    for at, step in route.steps():
        branch: Branch = route.branches[at]
        weight = branch.job.weight
        start, passed = passed, passed + weight * len(step.solutions)
        while falling_ranks and falling_ranks[-1] < passed:
            solution, image = divmod((rank := falling_ranks.pop()) - start, weight)
            found[rank] = images(branch.rounds, step.solutions[solution])[image]
        if not falling_ranks:
            break
    return found
