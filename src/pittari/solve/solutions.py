"""These verbs give one solution or all of them, for any problem."""

from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING

from pittari.cover.problem import Problem
from pittari.errors import StoppedError
from pittari.runtime.run import Run
from pittari.solve import checks, objective
from pittari.solve.found import Batch, Found
from pittari.solve.listing import Listing, first_solution

if TYPE_CHECKING:
    from pittari.solve.bookmark import Bookmark


def solve(problem: Problem, run: Run) -> Found | None:
    checks.require(problem, run, "find")
    if problem.objective is None:
        found = first_solution(problem, run)
    elif best := objective.optimum(problem, run):
        found = Found(best.problem, None, best.pieces, best.notes)
    else:
        found = None
    problem.facts.refuted = found is None
    return found


def solutions(
    problem: Problem, run: Run, symmetry: str | None = None, in_bulk: bool = False
) -> Generator[Found | Batch, None, None]:
    """With a symmetry, give one solution of each class. With a checkpoint, go on from there.

    Then the solutions come one by one, unless the caller deals with each batch `in_bulk`.
    """
    checks.require(problem, run, "list")
    bookmark = None
    if run.checkpoint:
        from pittari.solve.bookmark import Bookmark

        bookmark = Bookmark(run.checkpoint, in_bulk and not problem.filter)
    met = bool(bookmark and bookmark.state.given)
    if not (bookmark and bookmark.state.finished):
        for part in _listed(problem, run, symmetry, bookmark):
            met = met or isinstance(part, Found) or bool(part.choices)
            yield part
    if bookmark:
        bookmark.finish()
    problem.facts.refuted = not met


def _listed(
    problem: Problem, run: Run, symmetry: str | None, bookmark: "Bookmark | None"
) -> Iterator[Found | Batch]:
    if problem.objective is None:
        listing, met = Listing(problem, run, bookmark), False
        try:
            for part in listing.solutions(symmetry):
                met = met or isinstance(part, Found) or bool(part.choices)
                yield part
        except StoppedError as stop:
            stop.partial = None if met else listing.attempt.partial or None
            raise
    elif best := objective.optimum(problem, run):
        listing = Listing(best.problem, checks.able_to("list", run), bookmark)
        for part in listing.solutions(symmetry, best.pieces):
            yield part._replace(notes={**best.notes, **part.notes})
