"""A plan says how to count a model. A count, an estimate, a part and a draw all start from one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from pittari.cover.model import Job, Model
from pittari.cover.orbits import Branch
from pittari.cover.problem import Problem
from pittari.cover.symmetry import Symmetry
from pittari.engines.search.task import Jobs, SearchTask
from pittari.engines.sweep.tables import Tables
from pittari.engines.tasks import Task, Workload
from pittari.runtime.run import Run
from pittari.solve import sweeping
from pittari.solve.splitting import Planner
from pittari.solve.sweeping import SweepTrial
from pittari.solve.tabulating import TableTrial
from pittari.words import counted


@dataclass(eq=False, repr=False)
class Plan:
    """With no counter, tables or planner, the count is known to be `enumerated`."""

    counter: Task | None = None
    """This is the whole count, on an engine that is made for the problem."""
    tables: Tables | None = None
    """These have the count already, as they were made while planning."""
    enumerated: int = 0
    """Finders have met so many solutions, and shown that there are no more."""
    trial: SweepTrial | None = None
    """If there is one, the sweep is tried before the search, and again if that runs long."""
    tabulating: TableTrial | None = None
    """If there is one, it is tried once, before or after the sweep."""
    planner: Planner | None = None
    group: Sequence[Symmetry] = ()
    job: Job = Job()  # noqa: RUF009 (it is immutable)
    """With costs, its budget is the least cost."""
    nodes: float = math.inf
    """The search is expected to take about so many."""

    @cached_property
    def branches(self) -> list[Branch]:
        """Splitting by symmetry takes time, so it waits until the sweep has had its chance."""
        if (planner := self.planner) is None:
            return []
        group, run = self.group, planner.run
        if not planner.searcher.model.costs:
            group = planner.or_automorphisms(group, run.tuning.automorphism_steps_after_sweep)
        branches = planner.branches(group, self.job)
        if len(group) > 1:
            run.log(f"search: {len(group)} symmetries, {counted(len(branches), 'job')}")
        return branches

    @property
    def nodes_once_split(self) -> float:
        """A split often saves less than the group's order. This is what it surely leaves."""
        if (planner := self.planner) is None or planner.searcher.model.costs:
            return 0
        sizer, jobs = planner.sizer, [branch.job for branch in self.branches]
        gain = max((job.weight for job in jobs), default=math.inf)
        return max(sizer.known_nodes(jobs), sizer.size(Job()) / gain)

    @property
    def workload(self) -> Workload | None:
        if self.planner:
            return Jobs(self.planner.searcher)
        return self.counter.workload if self.counter else None

    @property
    def tasks(self) -> list[Task]:
        if self.planner:
            return [SearchTask(self.planner.searcher, branch.job) for branch in self.branches]
        return [self.counter] if self.counter else []


class Rival(Protocol):
    """This is another way to the same count, which takes turns with the search."""

    def before_search(
        self, planner: Planner, symmetries: int, trial: SweepTrial
    ) -> Plan | None: ...

    def charge(self, nodes: int, found: int) -> int | None: ...


def special_counter(problem: Problem, run: Run, weighted: bool = False) -> Task | None:
    """Give the whole count as a task, if some engine is made for counting this problem."""
    for engine in () if weighted else run.engines.offering("counter"):
        if engine.counter and (task := engine.counter(problem, run)):
            run.log(f"chosen: {engine.name}, a counter that is made for this puzzle")
            return task
    if (forced := run.engines.forced) and not (forced.search or forced.sweep or forced.tabulate):
        raise run.engines.refusal(forced.scope or "cannot count this puzzle")
    return None


def plan(
    model: Model,
    group: Sequence[Symmetry],
    run: Run,
    trial: SweepTrial | None,
    to_draw: bool = False,
    rival: Rival | None = None,
) -> Plan:
    """Choose how to count. A plan `to_draw` from numbers the solutions alike on every kernel."""
    if trial and sweeping.is_forced(run):
        return Plan(trial=trial)
    planner = Planner(run.searcher(model), run, counting=not to_draw)
    if model.costs:
        from pittari.solve.cheapest import one_cheapest

        search_first = not (to_draw or run.checkpoint or run.engines.forced)
        found = one_cheapest(planner.searcher, run, trial, search_first)
        if isinstance(found, Tables):
            return Plan(tables=found)
        if not found:
            return Plan()
        return Plan(planner=planner, group=group, job=Job(budget=model.cost(found[0])), trial=trial)
    sizer = planner.sizer
    if trial and not to_draw:
        guess = sizer.first_guess / max(1, len(group))
        if tables := trial.glance(guess, sizer):
            return Plan(tables=tables)
    if not (trial and run.stage == "symmetry"):  # Those models are many, and mostly swept at once.
        group = planner.or_automorphisms(group, run.tuning.automorphism_steps_before_sweep)
    if rival and trial and (answer := rival.before_search(planner, len(group), trial)):
        return answer
    planner = planner.reduced(run.searcher, len(group))
    size, order = planner.sizer.size(Job()), max(1, len(group))
    nodes = min(size, size / order + run.tuning.splitting_nodes_per_symmetry * (order - 1))
    effort = nodes * planner.sizer.node_cost
    tabulating = TableTrial(planner.searcher.model, group, effort, run) if trial else None
    return Plan(planner=planner, group=group, nodes=nodes, trial=trial, tabulating=tabulating)
