"""A recount shares as little as can be with the first count of a model.

The items and the options are taken in reverse order, which keeps neighbours together but changes
every tie. No symmetry is used, and no option is dropped beforehand. Another engine does the work
if one can in a time like the search's, and else the same engine does.
"""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from copy import copy
from typing import NamedTuple

from pittari import limits
from pittari.cover.model import NO_BUDGET, Job, Model
from pittari.cover.problem import Pieces, PlainEncoding, Problem
from pittari.engines.engine import Finder
from pittari.engines.search.sizing import Sizer
from pittari.engines.search.task import SearchTask
from pittari.errors import MemoryLimitError
from pittari.runtime.gauge import Gauge
from pittari.runtime.run import Run
from pittari.runtime.scheduler import steps
from pittari.solve.sweeping import SweepTrial
from pittari.solve.tabulating import TableTrial


class Recount(NamedTuple):
    by_weight: Counter[int]
    route: str
    """This names the engine, in words."""

    @property
    def total(self) -> int:
        return self.by_weight.total()


def recount(model: Model, run: Run, first: str, expected: int, budget: int = NO_BUDGET) -> Recount:
    """Count the solutions within a budget, of which none may cost less than another.

    `first` is the method of the first count, and `expected` only helps to choose another.
    """
    recounter = _Recounter(backwards(model), run, budget)
    found = (
        recounter.after_sweep(expected) if first == "sweep" else recounter.after(first, expected)
    )
    return found._replace(by_weight=+found.by_weight)


def backwards(model: Model) -> Model:
    """Make the same model in reverse order, as far as the rising order of costs allows."""
    last, order = len(model.bounds) - 1, list(reversed(range(len(model.options))))
    order.sort(key=lambda option: model.cost([option]))
    return Model(
        model.bounds[::-1],
        [tuple([last - item for item in model.options[n][::-1]]) for n in limits.polled(order)],
        colours=[model.colours[n][::-1] for n in order] if model.colours else (),
        costs=[model.costs[n] for n in order] if model.costs else (),
        weights=[model.weights[n] for n in order] if model.weights else (),
    )


class _Recounter:
    def __init__(self, model: Model, run: Run, budget: int) -> None:
        self._model = model
        self._run = run
        self._job = Job(budget=budget)
        self._nodes = Sizer(run.searcher(model), run).size(self._job)
        self._in_python = run._replace(engines=copy(run.engines), threads=1, scheduler=None)
        self._in_python.engines.kernel = None

    def after_sweep(self, expected: int) -> Recount:
        tuning = self._run.tuning
        if max(self._nodes, expected) <= tuning.recount_nodes:
            return self._searched(self._run, "the search")
        wide = self._run._replace(tuning=tuning._replace(sweep_bits=tuning.forced_sweep_bits))
        return (
            self._swept(self._in_python, tuning.python_recount_nodes, "the sweep in plain Python")
            or self._swept(wide, math.inf, "the sweep again")
            or self._searched(self._run, "the search")
        )

    def after(self, first: str, expected: int) -> Recount:
        """The sweep and the finders take turns. If finders made the first count, they wait."""
        run, tuning = self._run, self._run.tuning
        if first == "tabulate" and self._nodes > tuning.recount_nodes:
            trial = TableTrial(self._model, [], tuning.recount_patience * self._nodes, run)
            if (total := trial.count()) is not None:
                return Recount(Counter({0: total}), "meeting in the middle again")
        most = max(
            tuning.recount_patience * self._nodes, tuning.recount_nodes * (first == "search")
        )
        with ExitStack() as opened:
            is_few = expected <= tuning.too_many_to_enumerate
            finders = [
                (name, opened.enter_context(closing(finder)), Counter[int]())
                for name, finder in (self._finders() if is_few else ())
            ]
            for effort in _efforts(tuning.first_effort, tuning.effort_growth, most):
                with suppress(MemoryLimitError):
                    if found := self._swept(run, effort, "the sweep"):
                        return found
                may_repeat = first == "find"
                for name, finder, met in finders * (effort > tuning.recount_nodes * may_repeat):
                    if self._is_exhausted(finder, effort, met, expected):
                        return Recount(met, f'the engine "{name}"' + ", perhaps again" * may_repeat)
        if first == "search" and self._nodes <= tuning.python_recount_nodes:
            return self._searched(self._in_python, "the search in plain Python")
        return self._searched(run, "the search again" if first == "search" else "the search")

    def _finders(self) -> Iterator[tuple[str, Finder]]:
        problem = Problem(lambda: PlainEncoding(self._model, self))
        for engine in self._run.engines.offering("find"):
            is_apt = engine.enumerates and engine.needs_model and not self._model.costs
            if is_apt and engine.find and (finder := engine.find(problem, self._run)):
                yield engine.name, finder

    def pieces(self, choice: object) -> Pieces:
        """As the decoder of a model that is only counted, this has no pieces to give."""
        return ()

    def _is_exhausted(self, finder: Finder, effort: float, met: Counter[int], most: int) -> bool:
        """One solution more than `most` is enough to disagree."""
        effort *= finder.share
        while met.total() <= most and (finding := finder.advance(effort)).choice is not None:
            met[self._model.weight(finding.choice)] += 1
            if finding.exhausted:
                break
        return met.total() > most or finding.exhausted

    def _swept(self, run: Run, nodes: float, route: str) -> Recount | None:
        if (tables := SweepTrial(self._model, run, keep=False).attempt(nodes)) is None:
            return None
        is_within = tables.least_cost <= self._job.budget
        return Recount(Counter(tables.by_weight if is_within else {}), route)

    def _searched(self, run: Run, route: str) -> Recount:
        tasks, found = [SearchTask(run.searcher(self._model), self._job)], Counter[int]()
        gauge = Gauge(tasks, 0, run, counting=True)
        for step in steps(tasks, run):
            found.update(step.by_weight or {0: step.total})
            gauge.nodes += step.nodes
            run.report("search", found.total(), gauge.reading)
        return Recount(found, route)


def _efforts(effort: float, growth: float, most: float) -> Iterator[float]:
    while effort < most:
        yield effort
        effort *= growth
    yield most
