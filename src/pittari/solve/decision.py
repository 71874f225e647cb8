"""An exhaustive search for one solution takes turns with other methods."""

import math
from collections.abc import Callable, Generator, Sequence

from pittari.cover.model import NO_BUDGET, Job
from pittari.cover.symmetry import Symmetry
from pittari.engines.engine import Finding
from pittari.engines.search.task import SearchTask
from pittari.engines.tasks import Searcher, Step, Task, Turn
from pittari.runtime.run import Run
from pittari.solve.journal import SavedSearch
from pittari.solve.splitting import Planner


class DecisionSearch:
    def __init__(
        self,
        searcher: Searcher,
        group: Callable[[], Sequence[Symmetry]],
        run: Run,
        saved: SavedSearch,
        budget: int = NO_BUDGET,
    ) -> None:
        self._nodes = 0.0
        self._node_cost = max(1.0, searcher.model.entries / run.tuning.usual_entries)
        self._saved = saved
        self._steps = self._search(searcher, group, run, Job(budget=budget))
        self._step: Step | None = Step(0, None)

    def _search(
        self, searcher: Searcher, group: Callable[[], Sequence[Symmetry]], run: Run, job: Job
    ) -> Generator[Step, None, None]:
        """Planning a split by symmetry takes a while, so a plain search is tried first.

        That is not saved, since what it left could no longer be split.
        """
        if (left := self._saved.begin(searcher, job.budget)) is not None:
            yield from self._saved.steps(searcher, left, run)
            return
        tuning, planner = run.tuning, Planner(searcher, run)
        task: Task | None = SearchTask(searcher, job)
        nodes, due = 0, tuning.unplanned_nodes / self._node_cost
        while task:
            if nodes >= due and planner.sizer.size(job) < nodes * tuning.planned_from:
                break
            step = task.advance(Turn(math.inf, 1, math.ceil(due / 10) + 1), run.poll)
            task, nodes = step.rest, nodes + step.nodes
            yield step
        else:
            return
        branches = planner.branches(group(), job)
        yield Step(0, None)._replace(nodes=int(planner.sizer.spent))
        yield from self._saved.steps(searcher, [branch.job for branch in branches], run)

    def advance(self, effort: float) -> Finding:
        """A step counts only once it is paid for, since where steps end depends on the clock."""
        self._nodes += effort / self._node_cost
        while self._nodes >= 0:
            if self._step is None:
                return Finding(exhausted=True)
            if self._step.solutions:
                return Finding(sorted(self._step.solutions[0]))
            self._step = next(self._steps, None)
            self._nodes -= self._step.nodes if self._step else 0
        return Finding()

    def close(self) -> None:
        self._steps.close()
