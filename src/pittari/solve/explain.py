"""The reason for no solution is a short proof if there is one, or else the search's word."""

from contextlib import closing, suppress
from dataclasses import replace

from pittari.cover.problem import Problem, Proof
from pittari.errors import StoppedError
from pittari.runtime.run import Run
from pittari.solve import first
from pittari.solve.solutions import solve


def explain(problem: Problem, run: Run) -> Proof | None:
    """Give None if there is a solution."""
    shortcuts, refuted = problem.shortcuts, problem.facts.refuted
    try:
        if proof := shortcuts.explain and shortcuts.explain():
            return proof
    except StoppedError:
        if not refuted:
            raise
    if not refuted and solve(problem, run):
        return None
    # The answer is known by now, and a stop only costs a better reason.
    reason = Proof("search", "the search was exhaustive")
    try:
        if problem.filter and solve(replace(problem, filter=None), run):
            return problem.unpassed
    except StoppedError:
        if problem.unpassed.is_certain:
            return reason
        raise
    with suppress(StoppedError):
        if proof := _by_regions(problem, run):
            return proof
        for proof, looser in shortcuts.relaxations():
            if (pieces := first.quickly(looser, run)) is not None:
                return proof._replace(pieces=pieces)
    return reason


def _by_regions(problem: Problem, run: Run) -> Proof | None:
    if not (regions := problem.shortcuts.regions()):
        return None
    from pittari.solve.regions import RegionSearch

    free = run.with_any_engine() if run.kernel else run
    with closing(RegionSearch(regions, first.Decider, free)) as search:
        search.advance(run.tuning.region_reason_effort // (1 if run.kernel else 20))
        return search.proof
