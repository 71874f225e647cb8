"""The cheapest solutions are found by asking again and again for some within a budget.

A search with a fixed budget has a fixed tree, so it can be paused and shared among threads like
any other, and its answer does not depend on them.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pittari.cover.model import NO_BUDGET, Choice, Job, Model
from pittari.cover.problem import Problem
from pittari.engines.search.sizing import Sizer
from pittari.engines.sweep.tables import Tables
from pittari.engines.tasks import Searcher
from pittari.runtime.run import Run
from pittari.solve.found import Found
from pittari.solve.journal import Journal
from pittari.solve.sweeping import SweepTrial


def cheapest(problem: Problem, run: Run, wanted: int) -> list[Found]:
    """Give up to so many solutions, from cheap to dear, such that no other is cheaper."""
    run.engines.require("list")
    model = problem.model
    if wanted == 1:
        found = one_cheapest(run.searcher(model), run, SweepTrial(model, run, keep=True))
    else:
        found = _several(model, run, wanted)
    if isinstance(found, Tables):
        found = list(found.solutions(range(min(wanted, found.total))))
    return [Found(problem, choice) for choice in found]


def one_cheapest(
    searcher: Searcher, run: Run, trial: SweepTrial | None, search_first: bool = False
) -> Tables | list[Choice]:
    """Give a cheapest solution if there is one, or the sweep's tables if it finishes first.

    A budget may prune nearly everything, so where no order shows it pays to `search_first`.
    """
    if trial and search_first:
        trial.postpone(_expected_nodes(searcher, run))
    elif trial and (tables := trial.start(_expected_nodes(searcher, run))):
        return tables
    search = _BudgetSearch(searcher, run, 1)
    for nodes in search.steps():
        if trial and (tables := trial.charge(nodes)):
            return tables
    return search.best


def _several(model: Model, run: Run, wanted: int) -> Tables | list[Choice]:
    searcher, by_cost = run.searcher(model), replace(model, costs=(), weights=model.costs)
    if tables := SweepTrial(by_cost, run, keep=True).start(_expected_nodes(searcher, run)):
        return tables
    search = _BudgetSearch(searcher, run, wanted)
    for _ in search.steps():
        pass
    return search.best


def _expected_nodes(searcher: Searcher, run: Run) -> float:
    return min(Sizer(searcher, run).size(Job()), run.tuning.hoped_nodes)


class _BudgetSearch:
    def __init__(self, searcher: Searcher, run: Run, wanted: int) -> None:
        self._searcher = searcher
        self._journal = Journal(run.checkpoint)
        self._saved = self._journal.search("search")
        self._state: list[Any] | None = None
        """This says where the budgets have got to, in terms of one model."""
        self._run = run.for_optimum()
        self._wanted = wanted
        self._cost = searcher.model.cost
        self.best: list[Choice] = []
        """This is set when the steps end."""

    def steps(self) -> Iterator[int]:
        """Search, and give the nodes of each step."""
        wanted, cost = self._wanted, self._cost
        name = self._searcher.model.digest if self._journal else ""
        if (saved := self._journal.saved.get("budgets")) and saved[0] == name:
            _, enough, low, stride, climbing = saved
        else:
            yield from self._within(NO_BUDGET, enough := list[Choice]())
            low, stride, climbing = 0, 1, True
        if len(enough) < wanted:
            self.best = enough
            return
        # `too_few` is every solution below `low`. A small budget is quick to rule out, so climb
        # from below until one is enough. From there, failing is dearer than succeeding, so creep
        # down.
        too_few: list[Choice] = []
        while True:
            self._state = [name, enough, low, stride, climbing]
            self._note()
            if low >= (high := cost(enough[-1])):
                break
            middle = (low + high - 1) // 2
            budget = min(low + stride - 1, middle) if climbing else max(high - stride, middle)
            yield from self._within(budget, found := list[Choice]())
            if len(found) < wanted:
                too_few, low = found, budget + 1
                stride = stride + max(1, stride // 2) if climbing else 1
            else:
                enough, stride, climbing = found, 1 if climbing else 2 * stride, False
        self.best = [*too_few, *(choice for choice in enough if cost(choice) == high)][:wanted]

    def _within(self, budget: int, found: list[Choice]) -> Iterator[int]:
        """Fill the list with the first solutions within the budget, from cheap to dear."""
        left = self._saved.begin(self._searcher, budget)
        whole = [Job(budget=budget)] if left is None else left
        for step in self._saved.steps(self._searcher, whole, self._run, self._wanted):
            self._note()
            yield step.nodes
            found += map(sorted, step.solutions)
            if len(found) >= self._wanted:
                break
        found[:] = sorted(found[: self._wanted], key=self._cost)

    def _note(self) -> None:
        """Only a search for one solution has a checkpoint, so `too_few` is always empty."""
        state = self._state
        self._journal.note(budgets=lambda: state, search=self._saved.draft)
