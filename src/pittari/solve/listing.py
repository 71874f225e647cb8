"""This module lists the solutions of a problem with no objective, lazily and in a fixed order."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain
from typing import TYPE_CHECKING, Any

from pittari.cover.model import Choice, Job
from pittari.cover.orbits import Branch, by_least_option
from pittari.cover.problem import Pieces, Problem, Sieve
from pittari.cover.symmetry import Symmetry, total_group
from pittari.engines.search.task import SearchTask
from pittari.engines.sweep.tables import Tables
from pittari.engines.tasks import Step
from pittari.errors import StoppedError
from pittari.runtime.run import Run
from pittari.solve import first, route, sweeping
from pittari.solve.attempt import Attempt
from pittari.solve.found import Batch, Found, one_by_one
from pittari.solve.route import Leaders, Place, Route
from pittari.solve.splitting import Planner
from pittari.solve.sweeping import SweepTrial

if TYPE_CHECKING:
    from pittari.solve.bookmark import Bookmark

Listed = Iterator[Found | Batch]

_FEW_LEFT_OUT = 32
_VAST_LISTING = 1e9
_OPTIONS_PER_SAVED_BATCH = 6000


class Listing:
    """This gives what the portfolio finds, and then the rest from a search or a sweep."""

    def __init__(self, problem: Problem, run: Run, bookmark: "Bookmark | None" = None) -> None:
        self.attempt = Attempt(problem, run)
        self._problem = problem
        self._run = run
        self._bookmark = bookmark
        self._left_out: list[Choice] = list(bookmark.state.left_out) if bookmark else []
        """The search will meet these again, and they were given before it began."""
        self._leaders: Leaders | None = None
        self._whole = Branch([])

    def solutions(self, symmetry: str | None = None, known: Pieces | None = None) -> Listed:
        """Give every solution, a `known` one first. With a symmetry, give one of each class."""
        if self._bookmark:
            self._bookmark.begin(lambda: self._problem.model)
        listed = self._listed(symmetry, known)
        if (test := self.attempt.filter) is None:
            return listed
        return (
            Found(self._problem, choice, None, test.notes(choice))
            for part in listed
            for choice in (part.expanded(self._run) if isinstance(part, Batch) else [part.choice])
            if choice is not None
        )

    def _listed(self, symmetry: str | None, known: Pieces | None) -> Listed:
        problem, run = self._problem, self._run
        classes = symmetry if symmetry and problem.number_of_symmetries(symmetry) > 1 else None
        place = self._bookmark and self._bookmark.state.place
        rest = first.Rest() if place else (yield from self._opening(classes, known))
        if rest.nothing:
            return
        if classes:
            symmetries = problem.symmetries(classes, run.poll)
            self._leaders = route.leaders(problem.model, symmetries, run.kernel)
            self._whole = Branch(total_group(problem.model, symmetries))
        if isinstance(place, dict):
            yield from self._resumed(place)
        elif rest.tables:
            yield from self._swept(rest.tables)
        elif classes:
            yield from self._searched(self.route_to_leaders(symmetries, hasty=True))
        elif problem.model.costs:
            yield from self._cheapest()
        elif rest.branches is None:
            yield from self._searched(self.route_to_all(alone=bool(symmetry)))
        else:
            yield from self._searched(Route(self.attempt.searcher, rest.branches, run))

    def _opening(self, symmetry: str | None, known: Pieces | None) -> first.Portfolio:
        """Give what the portfolio finds, and note it as left out of what remains."""
        attempt = self.attempt
        if symmetry is None:
            portfolio = first.portfolio(attempt, known)
            return (yield from self._noted(portfolio, lambda found: [attempt.choice_of(found)]))
        if first.short_proof(attempt).exhausted:
            return first.Rest(nothing=True)
        if attempt.may_search and not attempt.needs_help:
            return first.Rest()
        from pittari.solve.classes import Classes

        classes = Classes(attempt, symmetry)
        portfolio = first.portfolio(attempt, known)
        return (yield from self._noted(portfolio, classes.members, classes.is_new))

    def _noted(
        self,
        portfolio: first.Portfolio,
        stands_for: Callable[[Found], Iterable[Choice]],
        is_wanted: Callable[[Found], bool] = bool,
    ) -> first.Portfolio:
        """Hand on the portfolio's solutions, and leave what they stand for out of the rest.

        Without a checkpoint, whoever wants just a few solutions does not wait for the model.
        """
        earlier, unnoted = set(map(tuple, self._left_out)), []
        with closing(portfolio):
            while True:
                try:
                    found = next(portfolio)
                except StopIteration as end:
                    rest: first.Rest = end.value
                    break
                if not is_wanted(found):
                    continue
                if self._bookmark is None:
                    unnoted.append(found)
                    yield found
                elif earlier.isdisjoint(map(tuple, choices := list(stands_for(found)))):
                    yield found
                    self._left_out += choices
                    self._bookmark.gave(self._left_out, None)
        if not rest.nothing:
            self._left_out += chain.from_iterable(map(stands_for, unnoted))
        return rest

    def _cheapest(self) -> Listed:
        from pittari.solve.cheapest import one_cheapest

        model, searcher = self._problem.model, self.attempt.searcher
        found = one_cheapest(searcher, self._run, SweepTrial(model, self._run, keep=True))
        if isinstance(found, Tables):
            yield from self._swept(found)
        elif found:
            yield from self._noted(_just(Found(self._problem, found[0])), lambda _: found[:1])
            tied = Branch([], Job(budget=model.cost(found[0])))
            yield from self._searched(Route(searcher, [tied], self._run))

    def route_to_all(self, alone: bool) -> Route:
        """Unless each solution is to be `alone` in its class, a job's stand for their images."""
        branches = [Branch([])] if alone else self.attempt.branches_to_all
        return Route(self.attempt.searcher, branches, self._run)

    def route_to_leaders(
        self, symmetries: Sequence[Symmetry], sieve: Sieve | None = None, hasty: bool = False
    ) -> Route:
        """Each class of solutions lies within one job, so the job's own symmetries can judge.

        A vast listing is seldom read to its end, so a `hasty` route to it has a shorter plan.
        In order, it leaves out solutions that cannot lead their class.
        """
        attempt, run, model = self.attempt, self._run, self._problem.model
        searcher, group = attempt.searcher_of(model, sieve), total_group(model, symmetries)
        if model.in_order:
            return Route(searcher, by_least_option(model, group) if hasty else [Branch(group)], run)
        run.log("chosen: search, with each class of solutions in one job")
        planner = Planner(searcher, run, whole_classes=True)
        planner = planner.reduced(lambda smaller: attempt.searcher_of(smaller, sieve), len(group))
        if hasty and planner.sizer.size(Job()) > _VAST_LISTING:
            return Route(planner.searcher, planner.branches_to_list(group), run)
        return Route(planner.searcher, planner.branches(group, Job()), run)

    def restored_route(self, place: dict[str, Any], sieve: Sieve | None = None) -> Route:
        assert self._bookmark
        run, model = self._run, self._problem.model
        searcher = self.attempt.searcher_of(replace(model, blocked=place["blocked"]), sieve)
        return Route(searcher, route.restored(place, model, run), run, self._bookmark.state.nodes)

    def _resumed(self, place: dict[str, Any]) -> Listed:
        assert self._bookmark
        run, refusal = self._run, self._bookmark.checkpoint.refusal
        if "sweep" not in place:
            if sweeping.is_forced(run):
                raise refusal('a search began this listing, and only one can finish it; use "auto"')
            yield from self._searched(self.restored_route(place))
            return
        trial = SweepTrial(self._problem.model, run._replace(checkpoint=None), keep=True)
        if not (tables := trial.attempt(math.inf)) or tables.digest != place["sweep"]:
            raise refusal(
                "a sweep began this listing, and only the same can finish it; use the engine"
                ' "auto", and the version of pittari that began it'
            )
        yield from self._swept(tables, place["rank"])

    def _batch(self, branch: Branch, found: Sequence[Choice]) -> Batch:
        """The kernel sorts images far more quickly than Python can, even those by the identity."""
        rounds = branch.rounds
        if self._leaders:
            found, rounds = self._leaders(branch, found), [[s.options] for s in branch.group[:1]]
        batch = Batch(self._problem, found if rounds else list(map(sorted, found)), rounds)
        if len(self._left_out) <= _FEW_LEFT_OUT:
            return batch._replace(left_out=self._left_out)
        choices = batch.expanded(self._run)
        return Batch(self._problem, [c for c in choices if tuple(c) not in self._many_left_out])

    @cached_property
    def _many_left_out(self) -> set[tuple[int, ...]]:
        return set(map(tuple, self._left_out))

    def _swept(self, tables: Tables, rank: int = 0) -> Listed:
        for found in tables.batches(range(rank, tables.total)):
            if self._bookmark is None:
                yield self._batch(self._whole, found)
                continue
            for some in [found] if self._bookmark.in_bulk else ([one] for one in found):
                place = {"sweep": tables.digest, "rank": (rank := rank + len(some))}
                batch = self._batch(self._whole, some)
                gave = partial(self._bookmark.gave, self._left_out, place)
                if self._bookmark.in_bulk:
                    yield batch._replace(dealt_with=gave)
                    continue
                for choice in batch.expanded(self._run):
                    yield Found(self._problem, choice)
                    gave()

    def _searched(self, route: Route) -> Listed:
        if (bookmark := self._bookmark) is None:
            for at, step in route.steps():
                yield self._batch(route.branches[at], step.solutions)
            return
        left_out, current = tuple(self._left_out), -1

        def reach(place: Place) -> None:
            nodes = route.gauge.nodes
            bookmark.move(bookmark.state._replace(left_out=left_out, place=place, nodes=nodes))

        reach(Place(route, 0))
        for at, step in route.steps(bookmark.state.given):
            if at != current:
                reach(Place(route, current := at))
            give = self._in_bulk if bookmark.in_bulk else self._one_by_one
            yield from give(route, at, step, bookmark)
            if isinstance(step.rest, SearchTask):
                reach(Place(route, at, step.rest.cursor.path))

    def _one_by_one(self, route: Route, at: int, step: Step, bookmark: "Bookmark") -> Listed:
        """A solution's own path is a place, so only the images of that one need to be noted."""
        for solution in step.solutions:
            place = Place(route, at, solution[len(step.job.forced) :])
            given = list(self._left_out)
            for choice in self._batch(route.branches[at], [solution]).expanded(self._run):
                yield Found(self._problem, choice)
                given.append(choice)
                bookmark.gave(given, place)

    def _in_bulk(self, route: Route, at: int, step: Step, bookmark: "Bookmark") -> Listed:
        """After each batch, the place is that of its last solution."""
        branch, found = route.branches[at], step.solutions
        each = (1 if self._leaders else branch.job.weight) * (1 + max(map(len, found), default=0))
        for start in range(0, len(found), size := 1 + _OPTIONS_PER_SAVED_BATCH // each):
            some = found[start : start + size]
            place = Place(route, at, some[-1][len(step.job.forced) :])
            given = [*self._left_out, *self._batch(branch, some[-1:]).expanded(self._run)]
            yield self._batch(branch, some)._replace(
                dealt_with=partial(bookmark.gave, given, place)
            )


def _just(found: Found) -> first.Portfolio:
    yield found
    return first.Rest()


def first_solution(problem: Problem, run: Run) -> Found | None:
    """If the run is stopped, the error has the most pieces that fitted together."""
    listing = Listing(problem, run)
    try:
        return next(one_by_one(listing.solutions(), run), None)
    except StoppedError as stop:
        stop.partial = listing.attempt.partial or None
        raise
