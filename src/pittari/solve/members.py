"""The search, its restarts and the sweep become members of a team of finders."""

import math
from collections.abc import Iterator
from random import Random

from pittari.cover.model import Choice, Job
from pittari.cover.orbits import Branch, images
from pittari.engines.engine import Finder, Finding
from pittari.engines.search.task import SearchTask
from pittari.engines.sweep.tables import Tables
from pittari.engines.tasks import Searcher, Step, Turn
from pittari.runtime.monitor import Reading
from pittari.runtime.run import Run
from pittari.solve.attempt import Attempt
from pittari.solve.route import Place, Route
from pittari.solve.sweeping import SweepTrial

_BARRED_SHARES = (0.3, 0.1, 0.5, 0.03)


class Search(Finder):
    """This is the listing's own search, on all threads, one solution at a time.

    Its share is small at first. It leads once the others have had a fair part of the time that it
    expects to take, and falls back if it runs far past that. A good estimate and a split by
    symmetry can take long, so it begins with a rough estimate, and splits only when it leads.
    """

    def __init__(self, attempt: Attempt, run: Run) -> None:
        self._attempt = attempt
        # A step that is not yet paid for is work done ahead, so the steps are short.
        seconds = min(run.tuning.turn_seconds, run.tuning.shared_turn_seconds)
        self._run = run._replace(tuning=run.tuning._replace(turn_seconds=seconds))
        self._size = attempt.rough_size
        self._elapsed = 0.0
        """A finder with a share of 1 has had this much effort."""
        self._done: float = attempt.short_nodes
        self._waiting: list[Choice] = []
        self._is_split = False
        self._begin([Branch([])])
        self.share = self._share()

    def _begin(self, branches: list[Branch]) -> None:
        self._route = Route(self._attempt.searcher, branches, self._run)
        self._steps = self._route.steps(batch=1)
        self._step: tuple[int, Step] | None = (0, Step(0, None))
        self._place = Place(self._route, 0)
        self._paid = 0.0

    def advance(self, effort: float) -> Finding:
        """A step counts only once it is paid for, since where steps end depends on the clock."""
        if self._leads and not (self._is_split or self._waiting):
            self._split()
        gauge, paid = self._route.gauge, self._paid + effort / self._attempt.node_cost
        while not self._waiting and self._step and gauge.nodes <= paid:
            at, step = self._step
            for solution in step.solutions:
                self._place = Place(self._route, at, solution[len(step.job.forced) :])
                self._waiting = images(self._route.branches[at].rounds, solution)[::-1]
            self._step = (at, Step(0, None)) if self._waiting else next(self._steps, None)
        paid = min(paid, max(self._paid, gauge.nodes)) if self._waiting else paid
        self._elapsed += (paid - self._paid) * self._attempt.node_cost / self.share
        self._done, self._paid = self._done + paid - self._paid, paid
        self.share = self._share()
        if self._waiting:
            return Finding(self._waiting.pop())
        return Finding(exhausted=self._step is None)

    def _split(self) -> None:
        self._size = self._attempt.size
        if self._done >= self._run.tuning.leading_from * self._size:
            self._is_split = True
            if (branches := self._attempt.branches_to_all) != self._route.branches:
                self._size /= max((branch.job.weight for branch in branches), default=1)
                self.close()
                self._begin(branches)

    def _share(self) -> float:
        tuning, overrun = self._run.tuning, self._done / max(self._size, 1)
        if overrun < tuning.leading_from:
            return tuning.search_share
        fresh = self._elapsed < tuning.patience
        least = tuning.search_share if fresh else 1
        most = tuning.doubted_share if fresh and self._attempt.is_sparse else tuning.leading_share
        return min(most, max(least, tuning.even_overrun / overrun))

    @property
    def _leads(self) -> bool:
        return self.share >= 1

    def left(self) -> list[Branch] | None:
        """Give what comes from its latest solution on, unless it is better to start afresh."""
        return self._place.left() if self._is_split else None

    def reading(self) -> Reading:
        """While others are the likelier to end the run, the search's own progress says little."""
        return self._route.gauge.reading() if self.share > 1 else (None, None)

    def close(self) -> None:
        self._steps.close()


def restarts(searcher: Searcher, run: Run) -> Iterator[tuple[Choice | None, int]]:
    """Make randomised restarts for ever. Give what each finds, and the nodes that it cost.

    An early choice can doom a search for years where solutions are plentiful. Each of these short
    searches does without a random share of the options, which sends it down other paths. Their
    lengths follow the ruler sequence, a relative of Luby's: most are short, and a few are long.
    """
    model, random, shortest = searcher.model, Random(0), run.tuning.restart_nodes
    options = range(len(model.options))
    for attempt in range(1, 2**62):
        run.poll()
        share = _BARRED_SHARES[attempt % len(_BARRED_SHARES)]
        barred = random.sample(options, int(len(options) * share))
        lap = attempt // len(_BARRED_SHARES) + 1
        length = (shortest + 2 * len(model.bounds)) * (lap & -lap)
        task = SearchTask(searcher, Job(barred=tuple(barred)))
        step = task.advance(Turn(math.inf, 1, length), run.poll)
        yield next(map(sorted, step.solutions), None), step.nodes + len(options) + shortest


class Restarts(Finder):
    def __init__(self, attempt: Attempt, run: Run) -> None:
        self.share = run.tuning.restarts_share
        self._tries = restarts(attempt.searcher, run)
        self._node_cost = attempt.node_cost
        self._nodes = 0.0

    def advance(self, effort: float) -> Finding:
        self._nodes += effort / self._node_cost
        while self._nodes > 0:
            choice, nodes = next(self._tries)
            self._nodes -= nodes
            if choice is not None:
                return Finding(choice)
        return Finding()


class Sweep(Finder):
    """A sweep cannot be paused, so it saves up its effort, and starts again with ever more.

    It gives no solution itself. Once it is exhausted, its `tables` hold them all.
    """

    def __init__(self, attempt: Attempt, run: Run) -> None:
        self.share = run.tuning.first_sweep_share
        self._trial = SweepTrial(attempt.problem.model, run, keep=True)
        self._tuning = run.tuning
        self._saved = 0.0
        self._due = float(run.tuning.sweep_effort_per_entry * attempt.problem.model.entries)
        self.tables: Tables | None = None

    def advance(self, effort: float) -> Finding:
        self._saved += effort
        if self._saved >= self._due + self._trial.work:
            # Where it is of no use it gives up early, so it can be allowed more than it saved.
            self.tables = self._trial.attempt(self._tuning.sweep_retry_growth * self._saved)
            self.share = self._tuning.sweep_share
            self._due = self._tuning.effort_growth * self._saved
        return Finding(exhausted=self.tables is not None)
