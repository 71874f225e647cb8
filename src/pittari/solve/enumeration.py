"""A puzzle that the search finds hard, and that has few solutions, is counted by meeting each.

It is tried before a large model is built, before a long search, and during a search that runs far
past its estimate. The finders that take part give each solution once and know when they are done,
so their count is exact.
"""

from collections import deque
from collections.abc import Generator
from contextlib import closing
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from pittari import limits
from pittari.cover.model import Job
from pittari.cover.problem import Problem
from pittari.runtime.run import Run
from pittari.solve import first
from pittari.solve.attempt import Attempt
from pittari.solve.plan import Plan
from pittari.solve.splitting import Planner
from pittari.solve.sweeping import SweepTrial

if TYPE_CHECKING:
    from pittari.solve.team import Team

_End = TypeVar("_End")


class Enumeration:
    """This is the `Rival` of a census. It holds the solutions that its finders have met."""

    def __init__(self, problem: Problem, run: Run) -> None:
        self._attempt = Attempt(problem, run)
        self._run = run
        self._expected = run.tuning.long_count
        self._node_cost = 1.0
        self._nodes = self._owed = 0.0
        self._is_idle = bool(run.engines.forced)
        self._all_invited = self.is_complete = False

    @property
    def total(self) -> int:
        return len(self._attempt.given)

    def classes(self, symmetry: str) -> int:
        if self.total <= 1:
            return self.total
        from pittari.solve.classes import Classes

        return sum(map(Classes(self._attempt, symmetry).is_new, self._attempt.given.values()))

    def before_model(self) -> None:
        attempt, forced = self._attempt, self._run.engines.forced
        tuning, has_counter = self._run.tuning, self._has_counter()
        if forced and forced.enumerates and not has_counter:
            from pittari.solve.team import Team

            if self._run.checkpoint:
                self._run.monitor.warn(f'The engine "{forced.name}" neither saves nor resumes.')
            with closing(Team(attempt)) as team:
                deque(team.forced(), 0)
            self.is_complete = True
        elif has_counter or attempt.is_large:
            effort = (
                tuning.head_start_before_counter
                if has_counter
                else tuning.later_head_start_per_entry
            )
            self.is_complete = bool(
                _end_of(first.head_start(attempt, self._team, effort, to_count=True))
            )

    def _has_counter(self) -> bool:
        """Say whether an engine that enumerates can also count without meeting each solution."""
        problem, run = self._attempt.problem, self._run
        return any(
            engine.enumerates and engine.counter and engine.counter(problem, run)
            for engine in run.engines.offering("counter")
        ) and (problem.shortcuts.entries() <= limits.PLACEMENT_CELLS)

    def before_search(self, planner: Planner, symmetries: int, trial: SweepTrial) -> Plan | None:
        """Take turns with the sweep, for a small share of what the search would take."""
        tuning, sizer = self._run.tuning, planner.sizer
        self._expected, self._node_cost = sizer.size(Job()), sizer.node_cost
        nodes = self._expected * self._node_cost / max(1, symmetries)
        if self._is_idle or nodes < tuning.long_count:
            return None
        self._is_idle = self._attempt.finds_plenty(planner.searcher)
        effort = tuning.first_effort
        while not self._is_idle and self._team.spent < tuning.enumerating_share * nodes:
            if self._advance(effort):
                return Plan(enumerated=self.total)
            # Where it is of no use the sweep gives up early, so it can be allowed far more.
            effort *= tuning.effort_growth
            if not self._is_idle and (tables := trial.attempt(effort * tuning.effort_growth)):
                return Plan(tables=tables)
        return None

    def charge(self, nodes: int, found: int) -> int | None:
        """Note the search's progress. The farther it runs past its estimate, the more work the
        finders get. If they finish, give the count."""
        tuning, self._nodes = self._run.tuning, self._nodes + nodes
        if self._is_idle or found > self.total + tuning.too_many_to_enumerate:
            return None
        if not (share := self._share(found)):
            return None
        self._owed += share * nodes * self._node_cost * self._attempt.node_cost
        return self.total if self._advance(self._owed - self._team.spent) else None

    def _share(self, found: int) -> float:
        """A doubted search that finds next to nothing is joined before its estimate runs out."""
        tuning, attempt = self._run.tuning, self._attempt
        overrun = self._nodes / max(self._expected, tuning.first_probe_nodes)
        is_late = overrun >= tuning.least_overrun and self._nodes >= tuning.first_try_nodes / 2
        is_barren = found < tuning.plenty and self._is_doubted
        if not (is_late or (is_barren and self._nodes >= attempt.short_nodes)):
            return 0
        if self._team.spent >= tuning.patience:
            return min(overrun / tuning.even_overrun, 1) * is_late
        share = min(overrun / tuning.even_overrun, 1 / tuning.search_share)
        return max(share, tuning.barren_share * is_barren)

    @cached_property
    def _is_doubted(self) -> bool:
        """Estimates run far too low where many items each take several options."""
        several = sum(least > 1 for least, _ in self._attempt.problem.model.bounds)
        return self._attempt.begins_on_lists and several >= self._run.tuning.many_multiplicities

    def _advance(self, effort: float) -> bool:
        team, attempt = self._team, self._attempt
        if not self._all_invited:
            self._all_invited = True
            team.invite(lambda engine: engine.enumerates and engine.needs_model)
        end = team.spent + effort
        while not self.is_complete and (finding := team.advance(end - team.spent)) != first.UNKNOWN:
            deque(attempt.if_new(finding), 0)
            self.is_complete = finding.exhausted
        self._is_idle = team.is_empty or self.total >= self._run.tuning.most_enumerated
        return self.is_complete

    @cached_property
    def _team(self) -> "Team":
        from pittari.solve.team import Team

        return Team(
            self._attempt,
            lambda engine: engine.enumerates and not engine.needs_model,
            self._run.tuning.least_share_to_count,
        )

    def close(self) -> None:
        if "_team" in vars(self):
            self._team.close()


def _end_of(steps: Generator[object, None, _End]) -> _End:
    while True:
        try:
            next(steps)
        except StopIteration as end:
            value: _End = end.value
            return value
