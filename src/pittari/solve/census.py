"""A census carries out the plan of one count, and keeps a checkpoint of it."""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pittari.cover import jobs
from pittari.cover.model import Model
from pittari.cover.problem import Problem
from pittari.cover.symmetry import Symmetry
from pittari.engines.registry import Engines
from pittari.engines.search.task import Jobs, SearchTask
from pittari.engines.sweep.tables import Tables
from pittari.engines.tasks import Task, Workload
from pittari.runtime.gauge import Gauge
from pittari.runtime.run import Run
from pittari.runtime.scheduler import Work
from pittari.solve import sweeping
from pittari.solve.plan import Plan, Rival, plan, special_counter
from pittari.solve.result import Result
from pittari.solve.sweeping import SweepTrial
from pittari.solve.tabulating import TableTrial
from pittari.words import counted, digits, whole

Share = tuple[int, int]
"""This is one part of a count, from 1, and the number of parts."""


class Census:
    """This is the count of one model, which can be read while it is still a lower bound."""

    def __init__(
        self, model: Model, run: Run, share: Share | None = None, rival: Rival | None = None
    ) -> None:
        self.model = model
        self._run = run
        self._share = share
        self._rival = None if model.costs else rival
        self._blocked: Sequence[int] = ()
        self.by_weight: Counter[int] = Counter()
        self.least_cost: int | None = None
        self.key = ""
        """If only a share is counted, this is a digest of what was divided."""
        self.tables: Tables | None = None
        """These are set if the sweep counted."""
        self.is_tabulated = False
        self.gauge: Gauge | None = None
        """This is set once the tasks have begun."""

    @property
    def total(self) -> int:
        return self.by_weight.total()

    def so_far(self) -> Result:
        model, least = self.model, self.least_cost
        optimum = model.base_cost + least if model.costs and least is not None else None
        return Result(count=self.total, distinct=None, complete=False, optimum=optimum)

    def take(self, group: Sequence[Symmetry], problem: Problem | None = None) -> "Census":
        """Count, or go on from the checkpoint. The `problem`, if any, is the model's own."""
        checkpoint = self._run.checkpoint
        saved = checkpoint and checkpoint.get(self._name)
        if checkpoint and not saved:
            checkpoint.begin_afresh()
        sweep = SweepTrial(self.model, self._run, keep=False)
        if (not saved or "left" in saved) and (tables := sweep.resume()):
            steps: Iterator[None] = self.steps(Plan(tables=tables))
        elif saved:
            steps = self._resumed(saved, problem)
        else:
            steps = self.steps(self.plan(group, problem))
        for _ in steps:
            pass
        sweep.forget()
        return self

    def plan(self, group: Sequence[Symmetry], problem: Problem | None) -> Plan:
        run, model = self._run, self.model
        if problem and (counter := special_counter(problem, run, bool(model.weights))):
            self._rival = None
            return Plan(counter=counter)
        if self._share:  # Every process must divide the same jobs, whatever engine then does them.
            return plan(model, group, run.with_any_engine(), None)
        made = plan(model, group, run, SweepTrial(model, run, keep=False), rival=self._rival)
        forced, tabulating = run.engines.forced, made.tabulating
        if problem and forced and forced.tabulate and not (tabulating and tabulating.is_possible):
            raise run.engines.refusal(forced.scope)
        return made

    def steps(self, plan: Plan) -> Generator[None, None, None]:
        """Count, with a pause after each turn of a search."""
        tables, trial, other = plan.tables, plan.trial, plan.tabulating
        if other and other.comes_first and self._tabulated(other):
            return
        if plan.planner and self.model.costs:
            self.least_cost = plan.job.budget
        elif trial:
            sizer = plan.planner.sizer if plan.planner else None
            tables = trial.start(plan.nodes, sizer, not other or other.is_over)
        if tables:
            self._adopt(tables)
            return
        if other and not other.is_over:
            if self._tabulated(other):
                return
            self._run.log("chosen: search")
        if trial and (tables := trial.revise(plan.nodes_once_split)):
            self._adopt(tables)
            return
        tasks = plan.tasks
        self.by_weight[0] += plan.enumerated
        if plan.planner:
            self._blocked = plan.planner.searcher.model.blocked
        if self._share and (workload := plan.workload):
            self.key = workload.share_key(self.model, tasks)
            tasks = workload.share(tasks, *self._share, self._run.poll)
            if plan.planner and self._run.engines.forced:
                tasks = self._workload(workload.kind, None).restored(workload.recorded(tasks))
        yield from self._work(tasks, tasks, 0, trial)

    def _work(
        self, tasks: list[Task], pending: list[Task], nodes: int, trial: SweepTrial | None
    ) -> Iterator[None]:
        run = self._run
        self._note(tasks, pending, nodes)
        if sweeping.is_forced(run):
            self._sweep_each(tasks, pending, nodes)
            return
        work = Work(pending, run)
        self.gauge = gauge = Gauge(tasks, nodes, run, counting=True)
        for step in work.steps():
            self.by_weight.update(step.by_weight or {0: step.total})
            gauge.nodes += step.nodes
            if run.checkpoint:
                self._note(tasks, work.pending(), gauge.nodes)
            run.report("search", self.total, gauge.reading)
            if trial and (tables := trial.charge(step.nodes)):
                self._adopt(tables)
                return
            if self._rival and (total := self._rival.charge(step.nodes, self.total)) is not None:
                self.by_weight = Counter({0: total})
                self._note([], [], 0)
                return
            yield

    def _sweep_each(self, tasks: list[Task], pending: list[Task], nodes: int) -> None:
        for done, task in enumerate(pending, 1):
            assert isinstance(task, SearchTask)
            job, run = task.job, self._run._replace(checkpoint=None)
            tables = SweepTrial(jobs.restricted(self.model, job), run, keep=False).start(0)
            if tables and not (self.model.costs and tables.least_cost > job.budget):
                self.by_weight.update({w: job.weight * n for w, n in tables.by_weight.items()})
            self._note(tasks, pending[done:], nodes)

    def _tabulated(self, trial: TableTrial) -> bool:
        if (total := trial.count()) is not None:
            self.by_weight, self.is_tabulated = Counter({0: total}), True
            self._note([], [], 0)
        return self.is_tabulated

    def _adopt(self, tables: Tables) -> None:
        self.tables, self.by_weight = tables, Counter(tables.by_weight)
        self.least_cost = tables.least_cost if tables.total else None
        self._note([], [], 0)

    @property
    def _name(self) -> str:
        return f"count {self.model.digest}"

    def _note(self, tasks: list[Task], pending: list[Task], nodes: int) -> None:
        """Tell any checkpoint what is left.

        An interrupt may come at any point, so what is saved is a copy from between two steps.
        """
        if self._run.checkpoint:
            state = (tasks, pending, nodes, self.by_weight.copy())
            self._run.checkpoint.note(self._name, partial(self._entry, *state))

    def _entry(
        self, tasks: list[Task], pending: list[Task], nodes: int, found: Counter[int]
    ) -> Any:
        return {
            "found": [[weight, digits(ways)] for weight, ways in found.items()],
            "least_cost": self.least_cost,
            "plan": self.key,
        } | work_left(tasks, pending, nodes, self._blocked)

    def _resumed(self, saved: dict[str, Any], problem: Problem | None) -> Iterator[None]:
        self.by_weight = Counter({weight: whole(ways) for weight, ways in saved["found"]})
        self.least_cost, self.key = saved["least_cost"], saved["plan"]
        self._run.log(f"resumed, with {counted(self.total, 'solution')} found")
        if "left" in saved:
            self._blocked = tuple(saved["blocked"])
            restored = self._workload(saved["kind"], problem).restored
            tasks, pending = restored(saved["whole"]), restored(saved["left"])
            yield from self._work(tasks, pending, saved["nodes"], None)

    def _workload(self, kind: str, problem: Problem | None) -> Workload:
        run = self._run
        if kind == "jobs":
            return Jobs(run.searcher(replace(self.model, blocked=self._blocked)))
        assert run.checkpoint
        self._rival = None
        if problem and run.engines.name in ("auto", kind):
            counter = special_counter(problem, run._replace(engines=Engines(kind)))
            assert counter
            return counter.workload
        raise run.checkpoint.refusal(f'only the engine "{kind}" can finish this count; use "auto"')


def work_left(
    tasks: Sequence[Task], pending: Sequence[Task], nodes: int, blocked: Sequence[int]
) -> dict[str, Any]:
    """Write the tasks that are left. The whole work and its nodes only serve to show progress."""
    if not pending:
        return {}
    workload = pending[0].workload
    left, whole_work = workload.recorded(pending), workload.recorded(tasks)
    return {
        "kind": workload.kind,
        "left": left,
        "blocked": blocked,
        "whole": whole_work,
        "nodes": nodes,
    }
