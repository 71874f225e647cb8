"""This module finds the most, the fewest or the smallest, and proves it.

No one method suits all such problems, so they take turns, with ever more effort. Effort is counted
in nodes and never timed, so the answer does not depend on the machine or the threads.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import lru_cache, partial
from itertools import chain, islice, repeat

from pittari.cover.colours_first import ColoursFirst
from pittari.cover.model import Job
from pittari.cover.problem import Decision, Extreme, Inventory, Optimum, Pieces, Problem, Series
from pittari.engines.search.task import SearchTask
from pittari.engines.tasks import Searcher, Turn
from pittari.errors import StoppedError
from pittari.runtime.run import Run
from pittari.solve import checks, first
from pittari.solve.attempt import Attempt
from pittari.solve.decision import DecisionSearch
from pittari.solve.found import Found
from pittari.solve.inventories import InventorySearch
from pittari.solve.journal import NO_JOURNAL, Journal, SavedSearch
from pittari.solve.listing import first_solution
from pittari.solve.neighbourhoods import NeighbourhoodSearch
from pittari.solve.objective_bounds import ObjectiveBounds
from pittari.solve.questions import Answerer, EngineTeam, Question, Relaxing
from pittari.solve.sweeping import SweepTrial

Method = Callable[[float], None]
"""This works on an optimum for some effort."""

_SEARCHES = ("search", "colours to beat", "colours at the bound")
"""A checkpoint has what is left of each exhaustive search under one of these names."""


def optimise(problem: Problem, run: Run) -> Optimum | None:
    """If the run is stopped, the error has the best solution so far and the bound."""
    journal, run = Journal(run.checkpoint, problem), run.for_optimum()
    if isinstance(problem.objective, Series):
        return _first_of(problem, problem.objective, checks.able_to("list", run), journal)
    assert problem.objective
    return _extreme(problem, problem.objective, run, journal)


def _extreme(problem: Problem, objective: Extreme, run: Run, journal: Journal) -> Optimum | None:
    if known := objective.known():
        return Optimum(known[0], objective.words, known[1], objective.at(known[0]))
    bounds = ObjectiveBounds(objective.within, objective.sign, objective.reach())
    if "bounds" in journal.saved:
        bounds.restore(journal.saved["bounds"])
    try:
        settle(bounds, run, objective.inventories(), journal)
    except StoppedError as stop:
        if not bounds.settled:
            best, bound = (objective.value(abs(n)) for n in (bounds.score, bounds.bound))
            raise _unproved(stop, problem, bounds.pieces, best, bound) from None
    if bounds.pieces is None:
        journal.note(bounds=bounds.draft())
        return None
    value = objective.value(abs(bounds.score))
    return Optimum(value, objective.words, bounds.pieces, objective.at(value), bounds.proved_by)


def _first_of(problem: Problem, series: Series, run: Run, journal: Journal) -> Optimum | None:
    best: Pieces | None = None
    bound, refuted = series.least, dict.fromkeys(journal.saved.get("refuted", ()))
    try:
        tries = (first.quickly(each.problem, run) for each in series.promising(run.poll))
        best = next((pieces for pieces in tries if pieces is not None), None)
        for bound, words, candidate in series.rising(run.poll):
            if (key := journal.key(candidate)) in refuted:
                continue
            if found := first_solution(candidate, run):
                return Optimum(bound, words, found.pieces, candidate)
            if journal:
                refuted[key] = None
                journal.note(refuted=partial(list, refuted))
    except StoppedError as stop:
        value = 0 if best is None else series.around(best).value
        raise _unproved(stop, problem, best, value, bound) from None
    return None


def _unproved(
    stop: StoppedError, problem: Problem, pieces: Pieces | None, best: int, bound: int
) -> StoppedError:
    stop.bound, stop.partial = bound, None
    if pieces is not None:
        stop.best = best
        stop.solution = Found(
            problem, None, pieces, {"proved": False, "best": best, "bound": bound}
        )
    return stop


def settle(
    bounds: ObjectiveBounds,
    run: Run,
    inventories: Iterator[Inventory] | None = None,
    journal: Journal = NO_JOURNAL,
) -> None:
    """Raise the best score and lower the bound until they meet, or the run is stopped."""
    if inventories is None or run.engines.forced:
        _Optimiser(bounds, run, journal).settle()
        return
    with closing(InventorySearch(inventories, bounds, run, journal)) as search:
        search.glance(run.tuning.first_effort / 2)
        if not bounds.settled:
            _Optimiser(bounds, run, journal, search).settle()


class _Optimiser:
    def __init__(
        self,
        bounds: ObjectiveBounds,
        run: Run,
        journal: Journal,
        inventories: InventorySearch | None = None,
    ) -> None:
        self._bounds = bounds
        self._run = run
        self._attempt = Attempt(bounds.widest.problem, run)
        self._searcher_of = lru_cache(maxsize=4)(self._attempt.searcher_of)
        self._hard: set[int] = set()
        self._node_cost = max(1.0, bounds.widest.problem.model.entries / run.tuning.usual_entries)
        self._open = ExitStack()
        self._inventories = inventories
        self._journal = journal
        self._searches = {name: journal.search(name) for name in _SEARCHES}
        self._place: tuple[int, int] = tuple(journal.saved.get("place", (0, 0)))
        """So many rounds of turns are over, and so many turns of the next."""

    def settle(self) -> None:
        others = [self._inventories.advance] if self._inventories else []
        try:
            with self._open:
                self._take_turns([*others, *self._resumable()], list(self._restarting()))
        finally:
            self._note()

    def _note(self) -> None:
        """A short start is not kept, so that it gives the same solution when it is done again."""
        run, journal, place = self._run, self._journal, self._place
        is_long = place[0] or run.monitor.seconds > run.tuning.seconds_between_saves
        if journal and (is_long or journal.saved or run.engines.forced):
            drafts = {name: search.draft for name, search in self._searches.items()}
            if self._inventories:
                drafts["inventories"] = self._inventories.draft()
            journal.note(bounds=self._bounds.draft(), place=lambda: place, **drafts)

    def _resumable(self) -> Iterator[Method]:
        bounds, run, forced = self._bounds, self._run, self._run.engines.forced
        widest, unfiltered = bounds.widest, not self._attempt.problem.filter
        if forced and (forced.sweep or forced.optimise):
            return
        learns = unfiltered and not widest.pricing
        if learns and forced and forced.refutes and not forced.search:
            yield self._asking(self._beating, self._team)
            return
        yield NeighbourhoodSearch(bounds, self._searcher, run).advance
        tuning, free = run.tuning, unfiltered and not forced
        coloured = free and learns and ColoursFirst(widest.problem.model).items
        # Values have too many steps to rule out one by one.
        aim = self._beating if widest.pricing else lambda: bounds.bound
        plain, to_beat, at_bound = self._searches.values()
        if coloured:
            yield self._asking(self._beating, partial(self._colours_first, to_beat))
            yield self._asking(aim, partial(self._colours_first, at_bound), tuning.lesser_share)
        yield self._asking(
            aim, partial(self._search, plain), tuning.lesser_share if coloured else 1
        )
        if free and len(widest.totals) < 2:
            yield Relaxing(bounds, run).advance
        if free and learns:
            share = tuning.lesser_share if coloured else tuning.learning_share
            yield self._asking(self._beating, self._team, share)

    def _restarting(self) -> Iterator[Method]:
        """These cannot be paused, so they start again with ever more effort."""
        forced = self._run.engines.forced
        if not self._attempt.problem.filter:
            yield from [self._sweep] * bool(not forced or forced.sweep)
            yield from [self._ask_optimisers] * bool(not forced or forced.optimise)

    def _take_turns(self, resumable: list[Method], restarting: list[Method]) -> None:
        bounds, tuning = self._bounds, self._run.tuning
        rounds, done = resumed = self._place if resumable else (0, 0)
        if len(resumable) > 1 and resumed == (0, 0):
            self._bisect()
        while not bounds.settled:
            effort = tuning.first_effort * tuning.effort_growth**rounds if resumable else math.inf
            turns = math.ceil(effort / tuning.optimum_turn) if resumable else 0
            slices = (pair for _ in range(turns) for pair in zip(resumable, repeat(effort / turns)))
            every = enumerate(chain(slices, zip(restarting, repeat(effort))))
            for turn, (method, share) in islice(every, done, None):
                if bounds.settled:
                    break
                # A turn that cannot be paused may outlast every run, so it is resumed only once.
                self._place = rounds, turn + ((rounds, turn) == resumed)
                self._poll()
                method(share)
            self._report()
            if math.isinf(effort) and not bounds.settled:
                raise StoppedError(f'the engine "{self._run.engines.name}" gave up')
            rounds, done = rounds + 1, 0

    def _beating(self) -> int:
        return self._bounds.score + 1

    def _asking(
        self, score: Callable[[], int], make: Callable[[Decision, int], Answerer], share: float = 1
    ) -> Method:
        question = self._open.enter_context(closing(Question(self._bounds, score, make, self._run)))
        return lambda effort: question.advance(effort * share)

    def _search(self, saved: SavedSearch, decision: Decision, budget: int) -> Answerer:
        group = partial(decision.problem.group, self._run.poll)
        return DecisionSearch(self._searcher(decision), group, self._run, saved, budget)

    def _colours_first(self, saved: SavedSearch, decision: Decision, _budget: int) -> Answerer:
        run, made = self._run, ColoursFirst(decision.problem.model)
        group = made.group(decision.problem.group(run.poll))
        return DecisionSearch(run.searcher(made.model), lambda: group, run, saved)

    def _team(self, decision: Decision, _budget: int) -> Answerer:
        return EngineTeam(Attempt(decision.problem, self._run))

    def _searcher(self, decision: Decision) -> Searcher:
        return self._searcher_of(decision.problem.model)

    def _poll(self) -> None:
        self._note()
        self._run.poll()
        self._run.report("optimum")

    def _report(self) -> None:
        bounds = self._bounds
        best = "none" if bounds.pieces is None else abs(bounds.score)
        self._run.log(f"optimum: best so far {best}, bound {abs(bounds.bound)}")

    def _bisect(self) -> None:
        """Take the scores that a short search can reach, and rule out those that it can."""
        bounds = self._bounds
        self._try(bounds.floor)
        self._try(bounds.bound)
        while (
            high := min([bounds.bound + 1, *(s for s in self._hard if s > bounds.score)])
        ) > bounds.score + 1:
            self._try((bounds.score + high) // 2)
        while (
            low := max([bounds.score, *(s for s in self._hard if s <= bounds.bound)])
        ) < bounds.bound:
            self._try((low + bounds.bound + 1) // 2)
        self._report()

    @property
    def _sweeps_cheaply(self) -> bool:
        """Say whether a sweep would be set up sooner than any method has had its first turn."""
        tuning, problem = self._run.tuning, self._attempt.problem
        is_small = tuning.nodes_per_sweep_entry * problem.model.entries <= tuning.first_effort
        return is_small and not (problem.filter or self._run.engines.forced)

    def _try(self, score: int) -> None:
        if not self._bounds.score < score <= self._bounds.bound:
            return
        self._poll()
        decision = self._bounds.at_least(score)
        nodes = int(self._run.tuning.bisection_nodes / self._node_cost)
        nodes = max(nodes, 2 * len(decision.problem.model.options))
        task = SearchTask(self._searcher(decision), Job(budget=self._bounds.budget(score)))
        step = task.advance(Turn(math.inf, 1, nodes), self._poll)
        if step.solutions:
            self._bounds.note(decision, step.solutions[0])
        elif step.rest:
            self._hard.add(score)
            if len(self._hard) == 1 and self._sweeps_cheaply:
                self._sweep(self._run.tuning.bisection_nodes)
        else:
            self._bounds.rule_out(score)

    def _sweep(self, effort: float) -> None:
        """Where it is of no use the sweep gives up early, so it can be allowed far more."""
        bounds, effort = self._bounds, effort * self._run.tuning.effort_growth
        while not bounds.settled:
            decision = bounds.at_least(bounds.score + 1)
            model = decision.problem.model
            if (tables := SweepTrial(model, self._run, keep=True).attempt(effort)) is None:
                return
            if tables.total:
                bounds.note(decision, next(tables.solutions([0])))
            if model.goal or model.costs or not tables.total:
                bounds.rule_out(bounds.score + 1)

    def _ask_optimisers(self, effort: float) -> None:
        """These are other programs, which take a while even to load."""
        bounds, run = self._bounds, self._run
        for engine in run.engines.offering("optimise") if effort >= run.tuning.cpsat_from else ():
            assert engine.optimise
            decision = bounds.between(bounds.score + 1, bounds.bound)
            optimiser = engine.optimise(decision.problem.model, decision.totals, bounds.sign, run)
            try:
                optimiser.improve(effort)
            finally:
                choice, bound, settled = optimiser.score
                if choice is not None:
                    bounds.note(decision, choice)
                if settled or bound is not None:
                    bounds.rule_out(bounds.score + 1 if settled or bound is None else bound + 1)
            if bounds.settled:
                run.log(f"chosen: {engine.name}")
                return
