"""This module counts a problem that has a filter. It tests one solution of each class."""

from collections.abc import Generator, Sequence
from typing import TYPE_CHECKING

from pittari.cover.problem import Problem
from pittari.cover.symmetry import Symmetry, total_group
from pittari.engines.search.task import SearchTask
from pittari.runtime.gauge import Gauge
from pittari.runtime.run import Run
from pittari.solve.listing import Listing
from pittari.solve.result import Result
from pittari.solve.route import Place, leaders

if TYPE_CHECKING:
    from pittari.solve.bookmark import Bookmark


class FilteredCensus:
    def __init__(self, problem: Problem, run: Run) -> None:
        self._problem = problem
        self._run = run
        self._bookmark: Bookmark | None = None
        self.total = 0
        """This is the number of solutions, whether they pass or not."""
        self.passed = 0
        """This is the number of classes that pass."""
        self.gauge: Gauge | None = None
        if run.checkpoint:
            from pittari.solve import bookmark

            self._bookmark = bookmark.Bookmark(run.checkpoint)
            self.total, self.passed = self._bookmark.state.met, self._bookmark.state.given

    def so_far(self) -> Result:
        return Result(count=self.total, distinct=None, complete=False, come_apart=self.passed)

    def steps(self, symmetries: Sequence[Symmetry]) -> Generator[None, None, None]:
        """Count, with a pause after each turn of the search."""
        model, bookmark = self._problem.model, self._bookmark
        listing = Listing(self._problem, self._run, bookmark)
        assert listing.attempt.filter
        sieve = listing.attempt.filter.sieve(total_group(model, symmetries))
        if bookmark:
            if bookmark.state.finished:
                return
            bookmark.begin(lambda: model)
        if bookmark and isinstance(saved := bookmark.state.place, dict):
            route = listing.restored_route(saved, sieve)
        else:
            route = listing.route_to_leaders(symmetries, sieve)
        self.gauge, leading, current = route.gauge, leaders(model, symmetries), -1

        def reach(place: Place | None) -> None:
            if bookmark:
                from pittari.solve.bookmark import State

                nodes = route.gauge.nodes
                bookmark.move(State(self.passed, (), place, nodes, self.total, place is None))

        for at, step in route.steps():
            if at != current:
                reach(Place(route, current := at))
            self.passed += len(leading(route.branches[at], step.solutions))
            self.total += step.total
            if isinstance(step.rest, SearchTask):
                reach(Place(route, at, step.rest.cursor.path))
            yield
        reach(None)
